import type { Schemas } from "../../../api/types";

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text || "{}");
    return value && typeof value === "object" && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function plain(value: unknown, separator = "\n"): string {
  if (Array.isArray(value)) return value.map((item) => plain(item, ", ")).join(separator);
  if (value === null || typeof value !== "object") return String(value);
  return Object.entries(value)
    .map(([name, inner]) => `${name}: ${plain(inner, ", ")}`)
    .join(separator);
}

/** The call that one of `use_tool` stands for. */
export function meant(call: Schemas["ToolCall"]): Schemas["ToolCall"] {
  const { name, arguments: inner = "" } = (call.name === "use_tool" && parseObject(call.arguments)) || {};
  if (typeof name !== "string") return call;
  return { ...call, name, arguments: typeof inner === "string" ? inner : JSON.stringify(inner) };
}

/** A call's arguments as text, by name. Malformed ones are shown as the model wrote them. */
export function callArguments(call: Schemas["ToolCall"]): Map<string, string> {
  const values = parseObject(call.arguments) ?? { arguments: call.arguments };
  return new Map(Object.entries(values).map(([name, value]) => [name, plain(value)]));
}
