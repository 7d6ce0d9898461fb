import { expect, test } from "vitest";
import { isSendKey } from "./keys";

test.each([
  [{}, true],
  [{ shiftKey: true }, false],
  [{ isComposing: true }, false],
  [{ keyCode: 229 }, false],
])("Enter with %j sends: %s", (state, sends) => {
  expect(isSendKey({ key: "Enter", keyCode: 13, shiftKey: false, isComposing: false, ...state })).toBe(sends);
});
