import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  answer,
  button,
  chooseFolder,
  expect,
  expectAccessible,
  lastRequest,
  message,
  send,
  test,
  transcript,
} from "./support/browser.ts";
import { openSettings } from "./support/settings.ts";

function putSkill(root: string, name: string, body: string) {
  mkdirSync(join(root, name), { recursive: true });
  const head = `name: ${name}\ndescription: Use when: <img src=x> is due`;
  writeFileSync(join(root, name, "SKILL.md"), `---\n${head}\n---\n${body}`);
}

test("a folder's skill is a command, and the transcript shows what was typed", async ({
  page,
  open,
  scratch,
}) => {
  const skills = join(scratch.workspace, ".claude/skills");
  putSkill(skills, "ops-ship.v2", "Polish $ARGUMENTS twice");
  const { model } = await open([{ text: "Shipped" }]);
  await chooseFolder(page, scratch.workspace);
  await message(page).fill("/ops-");
  await expect(page.getByRole("option")).toContainText("/ops-ship.v2");
  await send(page, "/ops-ship.v2 the hull");
  await expect(answer(page)).toContainText("Shipped");
  await expect(transcript(page)).toContainText("/ops-ship.v2 the hull");
  await expect(transcript(page)).not.toContainText("Polish");
  expect(await lastRequest(model)).toContain("Polish the hull twice");

  putSkill(skills, "ops-later", "Wait");
  await message(page).fill("/ops-l");
  await expect(page.getByRole("option")).toContainText("/ops-later");
});

test("a skill is looked over, installed, edited, switched off and removed", async ({
  page,
  open,
  scratch,
}) => {
  putSkill(scratch.workspace, "tidy", "<!-- unseen --> Sweep");
  await open([]);
  await openSettings(page, "Skills");
  const yours = page.getByRole("region", { name: "Yours" });
  const row = yours.getByRole("button", { name: /^tidy/ });
  const dialog = page.getByRole("dialog");
  await button(page, "Install…").click();
  await page.getByRole("radio", { name: "Folder" }).click();
  await page.getByLabel("Path").fill(scratch.workspace);
  await button(page, "Show contents").click();
  await expect(dialog).toContainText("<!-- unseen --> Sweep");
  await expectAccessible(page);
  await button(page, "Install (1)").click();
  await expect(row).toContainText("<img src=x>");

  await row.click();
  await button(page, "Edit").click();
  await page.getByRole("textbox", { name: "Text" }).fill("---\nname: tidy\n---\nMop");
  await button(page, "Save").click();
  await expect(dialog.getByRole("alert")).toContainText("no description");
  await page.getByRole("textbox", { name: "Text" }).fill("---\ndescription: For floors\n---\nMop");
  await button(page, "Save").click();
  await expect(row).toContainText("For floors");
  await page.getByRole("searchbox", { name: "Search skills" }).fill("floors");
  await yours.getByRole("checkbox", { name: "Use tidy" }).uncheck();
  await expect(row).toContainText("Off");
  await expectAccessible(page);

  await row.click();
  await button(page, "Remove").click();
  await page.getByRole("dialog", { name: "Remove tidy?" }).getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("No skill matches")).toBeVisible();
});
