/** Splits `provider/model`. The model's own name may hold further slashes. */
export function splitModel(name: string | null): { provider: string; model: string } {
  const slash = name?.indexOf("/") ?? -1;
  if (!name || slash < 0) return { provider: "", model: name ?? "" };
  return { provider: name.slice(0, slash), model: name.slice(slash + 1) };
}
