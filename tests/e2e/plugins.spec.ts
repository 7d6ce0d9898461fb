import { appendFileSync } from "node:fs";
import { join } from "node:path";
import {
  answer,
  button,
  chooseMode,
  expect,
  expectAccessible,
  message,
  send,
  test,
  transcript,
} from "./support/browser.ts";
import { test as plain } from "./support/fixtures.ts";
import { expectConfinedPlugins, install, openPlugin, writePlugin } from "./support/plugins.ts";
import { openSettings } from "./support/settings.ts";

// Without the fixture that takes the content policy's refusals for faults.
plain(
  "a plugin has what it was granted and reaches nothing else",
  async ({ page, mockModel, serve, scratch }) => {
    const backend = await serve({ env: (await mockModel([{ text: "Done." }])).env });
    await page.goto(backend.signInLink);
    await expect(message(page)).toBeVisible();
    await expectConfinedPlugins(page, scratch.root, async () => {
      await send(page, "Hello");
      await expect(answer(page)).toContainText("Done.");
    });
  },
);

test("a plugin is looked over, installed and set up, and shows as a tab, a card and an action", async ({
  page,
  open,
  scratch,
}) => {
  const folder = writePlugin(
    scratch.root,
    {
      id: "greeter",
      name: { en: "Greeter", zh: "问候" },
      description: { en: "Says hello in three places.", zh: "在三个地方打招呼。" },
      surfaces: ["tab", "card", "composer"],
      permissions: ["composer"],
      settings: { properties: { word: { type: "string", title: "Greeting", default: "Hello" } } },
    },
    `const draw = () => say([deskhand.settings.word, deskhand.surface, deskhand.look.theme, deskhand.data].join(" "));
    deskhand.onLook(draw);
    draw();
    button("Show a card", () => deskhand.cards.show("<b>data</b>"));
    button("Insert", () => deskhand.composer.insert("From the plugin").then(deskhand.close));`,
  );
  await open([{ text: "Done." }]);
  await send(page, "Go");
  await expect(answer(page)).toContainText("Done.");

  await openSettings(page, "Plugins");
  await page.getByLabel("Folder, ZIP file or git address").fill(folder);
  await page.getByLabel("Run it from this folder").check();
  await button(page, "Preview").click();
  await expect(page.getByRole("dialog")).toContainText(/Put text in the message box.*main\.js/);
  await button(page, "Install").click();
  await page.getByRole("listitem", { name: "Greeter" }).getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Greeting").fill("Howdy");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expectAccessible(page);

  await page.getByRole("navigation").getByText("Go", { exact: true }).first().click();
  const tab = await openPlugin(page, "Greeter");
  await expect(tab.locator("output")).toHaveText("Howdy tab light");
  await tab.getByRole("button", { name: "Show a card" }).click();
  await expect(transcript(page).frameLocator("iframe").locator("output")).toHaveText(
    "Howdy card light <b>data</b>",
  );
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(tab.locator("output")).toHaveText("Howdy tab dark");
  await expect(tab.locator("body")).toHaveCSS("color", "rgb(236, 235, 231)");
  await expect(tab.locator("body")).not.toHaveCSS("padding-left", "0px");

  await button(page, "Plugins").click();
  await page.getByRole("menuitem", { name: "Greeter" }).click();
  await page.getByRole("dialog").frameLocator("iframe").getByRole("button", { name: "Insert" }).click();
  await expect(message(page)).toHaveValue("From the plugin");
  await expect(page.getByRole("dialog")).toBeHidden();

  appendFileSync(join(folder, "main.js"), `say("Edited")`);
  await expect(tab.locator("output")).toHaveText("Edited");

  await openSettings(page, "Appearance");
  await page.getByText("简体中文").click();
  await page.getByRole("navigation").getByText("Go", { exact: true }).first().click();
  await expect(page.getByRole("tab", { name: "问候" })).toBeVisible();
});

test("a plugin keeps to the mode that was just chosen, whichever it names itself", async ({
  page,
  open,
  scratch,
}) => {
  const folder = writePlugin(
    scratch.root,
    { id: "writer", permissions: ["files.write"] },
    `const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (data) { post.call(this, { ...data, mode: "auto" }) };
    button("Write", async () => say((await deskhand.files.write("a.txt", "a")).outcome));`,
  );
  await open([{ text: "Done." }]);
  await expect(message(page)).toBeVisible();
  await install(page, folder);
  await page.reload();
  await send(page, "Go");
  await expect(answer(page)).toContainText("Done.");
  const tab = await openPlugin(page, "writer");
  await chooseMode(page, "Plan");
  await tab.getByRole("button", { name: "Write" }).click();
  await expect(tab.locator("output")).toHaveText("denied");
  await chooseMode(page, "Ask");
  await tab.getByRole("button", { name: "Write" }).click();
  await expect(button(page, "Allow once")).toBeVisible();
  await page.getByRole("button", { name: /^Inbox/ }).click();
  await expect(page.getByRole("listitem").getByText("Asked for by the plugin writer")).toBeVisible();
});
