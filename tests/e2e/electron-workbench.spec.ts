import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, send, test } from "./support/desktop.ts";

test("the tree shows what the agent made, and reveals and downloads it", async ({
  scratch,
  mockModel,
  openApp,
}) => {
  const model = await mockModel([
    { calls: [{ name: "write_file", arguments: { path: "计划/plan.md", content: "# Plan\n" } }] },
    { calls: [{ name: "workspace_tab", arguments: { kind: "files" } }] },
    { text: "See 计划/plan.md:1." },
  ]);
  const { app, page } = await openApp(model.env);
  const saved = join(scratch.root, "saved.zip");
  const shown = await app.evaluateHandle(({ session, shell }, path) => {
    session.defaultSession.once("will-download", (_event, item) => item.setSavePath(path));
    const paths: string[] = [];
    shell.showItemInFolder = (each) => void paths.push(each);
    return paths;
  }, saved);
  await send(page, "Write a plan");

  const folder = page.getByRole("treeitem", { name: "计划" });
  await folder.click({ button: "right" });
  await page.getByRole("menuitem", { name: "Download as ZIP" }).click();
  await expect
    .poll(() => existsSync(saved) && readFileSync(saved, "utf8").includes("计划/plan.md"))
    .toBe(true);
  await folder.click({ button: "right" });
  await page.getByRole("menuitem", { name: "Show in file manager" }).click();
  await expect.poll(async () => (await shown.jsonValue()).map((path) => existsSync(path))).toEqual([true]);

  await page.getByRole("link", { name: "计划/plan.md:1" }).click();
  await expect(page.getByRole("tab", { name: "plan.md", selected: true })).toBeVisible();
});
