import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  answer,
  button,
  call,
  chooseFolder,
  expect,
  expectAccessible,
  send,
  test,
} from "./support/browser.ts";
import type { Scratch } from "./support/scratch.ts";

function tools({ workspace, env, root }: Scratch) {
  const git = (...words: string[]) =>
    execFileSync("git", words, { cwd: workspace, env, encoding: "utf8" }).trim();
  git("config", "--global", "user.name", "Ada");
  git("config", "--global", "user.email", "ada@example.com");
  git("config", "--global", "init.defaultBranch", "main");
  const remote = join(root, "remote.git");
  git("init", "--bare", remote);
  return { git, remote, write: (name: string, text: string) => writeFileSync(join(workspace, name), text) };
}

async function start(page: Page, scratch: Scratch) {
  await chooseFolder(page, scratch.workspace);
  await send(page, "Go");
}

test("the Changes tab starts a repository, stages, discards, drafts, commits and pushes", async ({
  page,
  open,
  scratch,
}) => {
  const { git, remote, write } = tools(scratch);
  await open([{ text: "Ready." }]);
  await start(page, scratch);
  await expect(answer(page)).toContainText("Ready.");
  await page.keyboard.press("ControlOrMeta+Shift+G");
  await button(page, "Start a repository").click();
  await expect(page.getByText("Nothing to commit")).toBeVisible();

  const hostile = "<img src=x onerror=alert(1)>.txt";
  write("totals.py", "def total(a, b):\n    return a + b\n");
  write(hostile, "scrap\n");
  await button(page, "Stage totals.py").click();
  await page
    .getByRole("region", { name: "Staged", exact: true })
    .getByTitle("totals.py", { exact: true })
    .click();
  await expect(page.getByText("return a + b")).toBeVisible();
  await expectAccessible(page);

  await button(page, `Discard changes to ${hostile}`).click();
  await expect(page.getByRole("dialog")).toContainText("Will be deleted");
  await button(page, "Discard").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(existsSync(join(scratch.workspace, hostile))).toBe(false);

  const message = page.getByRole("textbox", { name: "Commit message" });
  await message.fill("My own words");
  await button(page, "Draft").click();
  await button(page, "Cancel").click();
  await expect(message).toHaveValue("My own words");
  await button(page, "Draft").click();
  await button(page, "Replace").click();
  await expect(message).not.toHaveValue("My own words");
  await expect(message).not.toBeEmpty();
  await message.fill("Add totals");
  await button(page, "Commit").click();
  await expect(page.getByText("Nothing to commit")).toBeVisible();

  git("remote", "add", "origin", remote);
  await expect(page.getByText("1 commit to push")).toBeVisible();
  await button(page, "Push").click();
  await expect(page.getByText("All pushed")).toBeVisible();
  expect(git("-C", remote, "log", "--format=%an: %s")).toBe("Ada: Add totals");
});

test("the agent commits only its fix, and its push asks with the commits", async ({
  page,
  open,
  scratch,
}) => {
  const { git, remote, write } = tools(scratch);
  git("init");
  git("remote", "add", "origin", remote);
  write("notes.txt", "unrelated\n");
  await open([
    call("write_file", { path: "fix.txt", content: "fixed\n" }),
    call("git_commit", { message: "Fix the total", paths: ["fix.txt"] }),
    call("git_push", {}),
    { text: "Pushed." },
  ]);
  await start(page, scratch);
  await expect(page.getByText(/^1 commit to main at .*Fix the total/s)).toBeVisible();
  await button(page, "Allow once").click();
  await expect(answer(page)).toContainText("Pushed.");
  expect(git("-C", remote, "ls-tree", "--name-only", "main")).toBe("fix.txt");
  expect(readFileSync(join(scratch.workspace, "notes.txt"), "utf8")).toBe("unrelated\n");
});
