import stripAnsi from "strip-ansi";

/** Output as a terminal would leave it: no escape codes, and a progress bar only in its last state. */
export function terminalText(output: string): string {
  return stripAnsi(output)
    .split("\n")
    .map((line) => line.split("\r").findLast(Boolean) ?? "")
    .join("\n")
    .trimEnd();
}
