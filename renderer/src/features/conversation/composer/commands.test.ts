import { expect, test } from "vitest";
import { commandIn, completing } from "./commands";

test.each([
  ["/fork", { name: "fork", argument: "" }],
  ["/export  json\n", { name: "export", argument: "json" }],
  ["/etc/hosts", undefined],
  ["/docs:build-v1.2 now", { name: "docs:build-v1.2", argument: "now" }],
  ["/周报", { name: "周报", argument: "" }],
  ["use /fork", undefined],
])("%j is the command %j", (text, command) => {
  expect(commandIn(text)).toEqual(command);
});

test.each([
  ["/", ["clear", "go", "goal"]],
  ["/Go", ["go", "goal"]],
  ["/goal ", []],
  ["/etc/hosts", []],
  ["go", []],
])("%j could become %j", (text, names) => {
  const offers = ["goal", "go", "clear"].map((name) => ({ name, argument: "", help: "" }));
  expect(completing(text, offers).map(({ name }) => name)).toEqual(names);
});
