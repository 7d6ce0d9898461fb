import type { Schemas } from "../../../api/types";

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text || "{}");
    return value && typeof value === "object" && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A call's arguments as text, by name. Malformed ones are shown as the model wrote them. */
export function callArguments(call: Schemas["ToolCall"]): Map<string, string> {
  const values = parseObject(call.arguments) ?? { arguments: call.arguments };
  return new Map(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
}
