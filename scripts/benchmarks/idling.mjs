// Leaves the app open on a conversation and its file tree until its input closes. screen.py runs it.

import { once } from "node:events";
import { given, link, report, startOn } from "./chromium.mjs";

await report(async (page) => {
  await startOn(page, given[0]);
  await page.goto(link);
  await page.getByRole("button", { name: "Workspace panel" }).click();
  await page.getByRole("treeitem").first().waitFor();
  console.log("open");
  await once(process.stdin.resume(), "end");
  return null;
});
