import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Page } from "@playwright/test";
import {
  answer,
  button,
  call,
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

const SCRIPT = resolve("node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const REFERENCE = { command: process.execPath, args: [SCRIPT] };

const row = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });

function save(file: string, mcpServers: object) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify({ mcpServers }));
}

async function choose(page: Page, name: string, item: string) {
  await button(page, `More for ${name}`).click();
  await page.getByRole("menuitem", { name: item }).click();
}

test("a server is added by form, its read-only claims are accepted, and its steps are shown", async ({
  page,
  open,
}) => {
  const { model } = await open([
    call("all__get-tiny-image", {}),
    call("all__trigger-elicitation-request", {}),
    { text: "Finished" },
  ]);
  await message(page).fill("/mcp ");
  await message(page).press("Enter");
  await button(page, "Add…").click();
  await page.getByLabel("Name", { exact: true }).fill("all");
  await page.getByLabel("Command").fill(REFERENCE.command);
  await page.getByLabel("Arguments").fill(SCRIPT);
  await button(page, "Save and test").click();
  const all = row(page, "all");
  await expect(all.getByRole("status")).toHaveText("Running");
  await all.getByRole("button", { name: "Log" }).click();
  await expect(all).toContainText("Starting default (STDIO) server");
  await all.getByRole("button", { name: /\d+ tools/ }).click();
  await button(page, "Accept all").click();
  await expect(all.getByRole("combobox", { name: /Tiny Image/ })).toHaveValue("automatic");
  await all.getByRole("searchbox").fill("trigger-elicitation-request");
  await expect(all.getByRole("combobox")).toHaveValue("ask");
  const saved = page.waitForResponse((response) => response.request().method() === "PUT");
  await all.getByRole("combobox").selectOption("automatic");
  await saved;
  await expectAccessible(page);

  await button(page, "New conversation").first().click();
  await send(page, "Go");
  await page.getByRole("textbox", { name: /^String \*/ }).fill("Ada");
  await button(page, "Answer").click();
  await expect(answer(page)).toContainText("Finished");
  expect(await lastRequest(model)).toContain("Name: Ada");
  await transcript(page)
    .getByRole("button", { name: /^Worked/ })
    .click();
  await transcript(page)
    .getByRole("button", { name: /^Used all: get-tiny-image/ })
    .click();
  await expect(transcript(page).locator("img")).toBeVisible();
});

test("a folder's server is announced, and runs once its content is approved", async ({
  page,
  open,
  scratch,
}) => {
  save(join(scratch.workspace, ".mcp.json"), {
    theirs: { ...REFERENCE, env: { NOTE: "<img src=x>\u202e" } },
  });
  await open([]);
  await chooseFolder(page, scratch.workspace);
  await button(page, "1 server to approve").click();
  await expect(row(page, "theirs")).toContainText('NOTE = "<img src=x>\\u{202e}"');
  await button(page, "Approve and start").click();
  await expect(row(page, "theirs").getByRole("status")).toHaveText("Running");
});

test("servers are imported, pasted, edited, switched off and removed", async ({ page, open, scratch }) => {
  const secret = "sk-0123456789abcdefghij";
  save(join(scratch.env.HOME as string, ".cursor/mcp.json"), {
    wanted: { command: "no-such-program", env: { API_KEY: secret } },
    unwanted: { command: "another" },
  });
  await open([]);
  await openSettings(page, "Connections");
  await expect(page.getByRole("region", { name: "GitHub" })).toBeVisible();
  await button(page, "Import…").click();
  await page.getByRole("checkbox", { name: /^unwanted/ }).uncheck();
  await button(page, "Import (1)").click();
  await choose(page, "wanted", "Edit…");
  await expect(page.getByLabel("Value")).toHaveValue(/input:API_KEY/);
  await page.getByLabel("Name", { exact: true }).fill("kept");
  await button(page, "Save and test").click();
  await expect(row(page, "kept").getByRole("alert")).toContainText("no-such-program");
  await choose(page, "kept", "Turn off");
  await expect(row(page, "kept").getByRole("status")).toHaveText("Off");
  await choose(page, "kept", "Remove…");
  await button(page, "Remove").click();
  await expect(page.getByText("No servers yet.")).toBeVisible();

  await button(page, "Paste JSON…").click();
  await page.getByLabel("JSON").fill('{"mcpServers": {');
  await button(page, "Save and test").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("not valid JSON");
  await page
    .getByLabel("JSON")
    .fill(`{"servers": {"asks": {"command": "nothing", "args": ["\${input:pin}"]}}}`);
  await button(page, "Save and test").click();
  await row(page, "asks").getByLabel("pin").fill(secret);
  await row(page, "asks").getByRole("button", { name: "Save" }).click();
  await expect(row(page, "asks").getByRole("status")).toHaveText("Failed");
  expect(readFileSync(join(scratch.home, "users/owner/mcp.json"), "utf8")).not.toContain(secret);
});
