import { expect, test } from "vitest";
import { terminalText } from "./terminalText";

test("colours go, and a progress bar keeps only its last state", () => {
  expect(terminalText("\x1b[32mok\x1b[0m\r\n10%\r50%\r100%\r\ndone\n")).toBe("ok\n100%\ndone");
});
