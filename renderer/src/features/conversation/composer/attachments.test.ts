import { expect, test } from "vitest";
import { overLimit } from "./attachments";

const files = (...megabytes: number[]) =>
  megabytes.map((mb) => ({ name: `${mb}.bin`, size: mb * 1024 * 1024 }));

test("files up to the limits pass, and each limit is named when it is passed", () => {
  expect(overLimit(files(20, 20, 10))).toBeNull();
  expect(overLimit(files(...Array(11).fill(1)))?.message).toContain("10 files");
  expect(overLimit(files(1, 21))?.message).toContain("21.bin is over 20 MB");
  expect(overLimit(files(20, 20, 11))?.problem.zh).toContain("50 MB");
});
