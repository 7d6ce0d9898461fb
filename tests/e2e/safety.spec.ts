import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  answer,
  button,
  call,
  chooseFolder,
  chooseMode,
  expect,
  expectAccessible,
  send,
  test,
  transcript,
} from "./support/browser.ts";
import { needSandbox } from "./support/counterparts.ts";
import { openSettings } from "./support/settings.ts";

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const write = (path: string) => call("write_file", { path, content: "text\n" });
const UNCONFINED = call("shell", { command: "echo outside", unconfined: true });

test("the Inbox counts, announces and answers what waits", async ({ page, open }) => {
  // A headless browser is always focused, and has no desktop to show a notification on.
  await page.addInitScript(() => {
    const shown: object[] = [];
    class Recorded {
      static permission = "default";
      static requestPermission = async () => Object.assign(Recorded, { permission: "granted" }).permission;
      constructor(title: string, options: object) {
        shown.push(Object.assign(this, { title, ...options }));
      }
      close() {}
    }
    Object.assign(window, { shown, Notification: Recorded });
    document.hasFocus = () => false;
  });
  await open([UNCONFINED, { text: "It ran." }]);
  await button(page, "Inbox").click();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
  await button(page, "Turn on notifications").click();
  await button(page, "New conversation").click();
  await send(page, "Say it");
  await button(page, "Inbox 1").click();
  await expect(region(page, "Approval needed").getByText("echo outside")).toHaveCount(1);
  await expectAccessible(page);

  expect(await page.evaluate("shown.map(({ body }) => body)")).toEqual([
    expect.stringContaining("echo outside"),
  ]);
  await page.evaluate("shown[0].onclick()");
  await expect(transcript(page)).toContainText("Say it");
  await button(page, "Inbox 1").click();
  await button(page, "Allow once").click();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
  await expect(button(page, "Inbox")).toBeVisible();
});

test("a plan changes nothing until its button carries it out", async ({ page, open, scratch }) => {
  await open([write("a.txt"), { text: "I would write a.txt." }, write("a.txt"), { text: "Written." }]);
  await chooseFolder(page, scratch.workspace);
  await chooseMode(page, "Plan");
  await send(page, "Write a file");
  await expect(button(page, "Carry out this plan")).toBeVisible();
  expect(existsSync(join(scratch.workspace, "a.txt"))).toBe(false);
  await button(page, "Carry out this plan").click();
  await expect(answer(page)).toContainText("Written.");
  expect(existsSync(join(scratch.workspace, "a.txt"))).toBe(true);
  await expect(button(page, "Mode: Execute")).toBeVisible();
  await expect(button(page, "Carry out this plan")).toBeHidden();
});

test("the mode is switched while a run is under way", async ({ page, open, scratch }) => {
  await open([
    call("ask_user", { question: "Ready?", choices: ["Yes"] }),
    write("a.txt"),
    { text: "Written." },
  ]);
  await chooseFolder(page, scratch.workspace);
  await send(page, "Write a file");
  await expect(button(page, "Yes")).toBeVisible();
  await chooseMode(page, "Ask");
  await button(page, "Yes").click();
  await expect(region(page, "Approval needed")).toContainText("Can be undone");
  expect(existsSync(join(scratch.workspace, "a.txt"))).toBe(false);
});

test("a rule is added, changed, obeyed, audited and removed", async ({ page, open, scratch }) => {
  await open([write("open.txt"), write("private/a.txt"), { text: "Refused." }]);
  await openSettings(page, "Safety");
  await button(page, "Add a rule").click();
  await page.getByRole("textbox", { name: "File or folder" }).fill("private");
  await expectAccessible(page);
  await button(page, "Save the rule").click();
  await button(page, "Change the rule for private").click();
  await page.getByRole("radio", { name: "Block" }).check();
  await button(page, "Save the rule").click();
  await expect(region(page, "Rules").getByRole("listitem")).toContainText("Block");

  await button(page, "New conversation").click();
  await chooseFolder(page, scratch.workspace);
  await send(page, "Write both");
  await expect(answer(page)).toContainText("Refused.");
  expect(existsSync(join(scratch.workspace, "private"))).toBe(false);

  await openSettings(page, "Safety");
  await button(page, "Remove the rule for private").click();
  await expect(region(page, "Rules")).toContainText("No rules yet");
  await button(page, "Audit log").click();
  await expect(page.getByRole("row", { name: /Allowed.*open\.txt/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("combobox", { name: "Decision" }).selectOption("denied");
  await expect(page.getByRole("row")).toHaveText([/Decision/, /Denied.*a\.txt.*A rule/]);
  const exported = async (format: string) => {
    const saving = page.waitForEvent("download");
    await page.getByRole("link", { name: `Export ${format}` }).click();
    return readFileSync(await (await saving).path(), "utf8");
  };
  expect(JSON.parse(await exported("JSON"))).toMatchObject([{ decision: "denied", by: "rule" }]);
  expect((await exported("CSV")).trim().split("\n")).toEqual([
    expect.stringContaining("decision"),
    expect.stringContaining("a.txt"),
  ]);
});

test("Always holds for the project until it is revoked", async ({ page, open, scratch }) => {
  await open([UNCONFINED, UNCONFINED, { text: "Twice." }, UNCONFINED]);
  await chooseFolder(page, scratch.workspace);
  await send(page, "Say it twice");
  await button(page, "Always allow").click();
  await page.getByRole("menuitem", { name: "In this project" }).click();
  await expect(answer(page)).toContainText("Twice.");

  await openSettings(page, "Safety");
  await expect(region(page, "Permissions")).toContainText(/echo outside.*In the project workspace/);
  await button(page, "Revoke").click();
  await button(page, "Yes, revoke").click();
  await expect(region(page, "Permissions")).toContainText("None yet");
  await region(page, "Conversations").getByRole("button", { name: "Say it twice" }).click();
  await send(page, "Again");
  await expect(region(page, "Approval needed")).toBeVisible();
});

test("a project is trusted after a warning, and the composer and receipt show it", async ({
  page,
  open,
  scratch,
}) => {
  await open([call("shell", { command: "echo hi" }), { text: "It ran." }, UNCONFINED]);
  await chooseFolder(page, scratch.workspace);
  await page.getByRole("button", { name: /^Commands:/ }).click();
  await page.getByRole("menuitemradio", { name: /^No sandbox/ }).click();
  await expect(page.getByRole("dialog")).toContainText("your full rights");
  await button(page, "Trust this project").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await send(page, "Say hi");
  await expect(region(page, "Receipt")).toContainText("Outside the sandbox");

  await button(page, "Commands: No sandbox").click();
  await page.getByRole("menuitemradio").first().click();
  await expect(button(page, "Commands: No sandbox")).toBeHidden();
  await send(page, "Again");
  await expect(region(page, "Approval needed")).toBeVisible();
});

test("settings are kept, and a sandbox that fails is explained under the composer", async ({
  page,
  open,
}) => {
  await open([]);
  await openSettings(page, "Safety");
  await page.getByLabel("Days to keep").fill("7");
  await page.keyboard.press("Enter");
  await expect(region(page, "Undo")).toContainText("Saved.");
  await page.getByRole("radio", { name: "A container" }).check();
  // Not a valid name, so no engine would try to download it.
  await page.getByLabel("Image").fill("No Such Image");
  await page.getByLabel("fake IP").check();
  await page.keyboard.press("Enter");
  await expect(region(page, "Sandbox")).toContainText("Saved.");
  await page.reload();
  await expect(page.getByLabel("Days to keep")).toHaveValue("7");
  await expect(page.getByLabel("Image")).toHaveValue("No Such Image");
  await expect(page.getByLabel("fake IP")).toBeChecked();
  await button(page, "Test again").click();
  await button(page, "New conversation").click();
  await expect(page.getByRole("note")).toContainText(/The sandbox is not working\. .{20}/);
  await expectAccessible(page);
});

test("a command waits in view while its connection is asked about", async ({ page, open }) => {
  const listener = createServer((_request, response) => response.end())
    .listen(0, "127.0.0.1")
    .unref();
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  const code = `import urllib.request
print('calling', 6 * 7, flush=True)
urllib.request.urlopen('http://host.deskhand.internal:${port}/')`;
  await needSandbox((await open([call("python", { code }), { text: "Fetched." }])).backend);
  await send(page, "Fetch it");
  await expect(region(page, "Approval needed")).toContainText(`:${port}`);
  await expect(transcript(page).getByText("calling 42")).toBeVisible();
  await expect(button(page, "Inbox 1")).toBeVisible();
  await button(page, "Allow for this conversation").click();
  await expect(region(page, "Receipt")).toContainText(new RegExp(`Contacted.*:${port}`));
  listener.close();
});

test("a server that a command starts is offered as a link until it is stopped", async ({ page, open }) => {
  const command = "echo served > index.html; python3 -m http.server 8123 --bind 127.0.0.1";
  await needSandbox(
    (await open([call("shell", { command, background: true }), { text: "Serving." }])).backend,
  );
  await send(page, "Serve it");
  const opening = page.waitForEvent("popup");
  await page.getByRole("link", { name: "Open the server on port 8123" }).click();
  await expect((await opening).getByText("served")).toBeVisible();
  await page.bringToFront();
  await expectAccessible(page);
  await button(page, `Stop ${command}`).click();
  await expect(page.getByText("Still running:")).toBeHidden();
  await expect(page.getByRole("link", { name: /^Open the server/ })).toBeHidden();
});
