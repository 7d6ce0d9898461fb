import { expect, test } from "vitest";
import { money, roughly } from "./figures";

test("a cost below a cent does not read as nothing", () => {
  expect([0, 0.00123, 1.239].map((amount) => money("en", amount, "USD"))).toEqual([
    "$0.00",
    "$0.0012",
    "$1.24",
  ]);
  expect(money("en", 0.007, "CNY")).toBe("¥0.007");
});

test("large counts are shortened as each language does", () => {
  expect([roughly("en", 12_340), roughly("zh", 12_340)]).toEqual(["12.3K", "1.2万"]);
});
