import { expect, test } from "vitest";
import { exportUrl, readFilter } from "./auditFilter";

test("an export has the filled fields, and a date is the start of the user's day", () => {
  const form = new FormData();
  for (const pair of Object.entries({ text: "a&b", kind: "", since: "2026-03-04" })) form.set(...pair);
  const midnight = new Date(2026, 2, 4).getTime() / 1000;
  expect(exportUrl(readFilter(form), "csv")).toBe(
    `/api/audit/export?text=a%26b&since=${midnight}&format=csv`,
  );
});
