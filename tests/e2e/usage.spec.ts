import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { answer, button, call, expect, expectAccessible, message, send, test } from "./support/browser.ts";
import { openSettings } from "./support/settings.ts";

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const offer = (page: Page) => page.getByRole("form", { name: "Set a budget?" });
// The mock's replies have 10 tokens, so each costs a dollar.
const PRICE = '[models."openai/mock".price]\ninput = 0\noutput = 100000\n';
const LOOK = call("glob", { pattern: "*" });

test("budgets are offered once, and can be changed later", async ({ page, open }) => {
  await open([]);
  await offer(page).getByLabel("Per day").fill("20");
  await expectAccessible(page);
  await button(page, "Set").click();
  await expect(offer(page)).toBeHidden();

  await openSettings(page, "Usage");
  await expect(page.getByText("No usage in this period")).toBeVisible();
  await button(page, "Budgets").click();
  await expect(region(page, "Today")).toContainText("$0.00 of $20.00");
  await page.getByRole("radio", { name: "Yuan" }).click();
  await expect(page.getByLabel("Cost per day")).toHaveValue("140");
  await page.getByLabel("Cost per day").fill("50");
  await page.getByLabel("Tokens per day").clear();
  await button(page, "Save").click();
  await expect(region(page, "Today")).toContainText(/¥0.00 of ¥50.00.*0 tokens · no daily limit/);
  await expectAccessible(page);
});

test("an offer that was declined stays away after a restart", async ({ page, open, serve }) => {
  const { model, backend } = await open([]);
  await button(page, "Not now").click();
  await expect(offer(page)).toBeHidden();
  await backend.stop();
  const asked = page.waitForResponse("**/api/budget");
  await page.goto((await serve({ env: model.env })).signInLink);
  expect(await (await asked).json()).toMatchObject({ offer: false, day: { money: null } });
  await expect(message(page)).toBeVisible();
  await expect(offer(page)).toBeHidden();
});

test("a budget pauses a run, whose cost then shows in yuan everywhere", async ({ page, open, scratch }) => {
  const budget = '[budget]\ncurrency = "CNY"\nrun = { money = 10 }\n';
  writeFileSync(join(scratch.home, "config.toml"), budget + PRICE);
  // A headless browser is always focused, and has no desktop to show a notification on.
  await page.addInitScript(`
    document.hasFocus = () => false;
    window.Notification = Object.assign(function (_, { body }) { window.shown = body }, { permission: "granted" });
  `);
  await open([LOOK, call("glob", { pattern: "*.md" }), { text: "Nothing there." }]);
  await send(page, "Look around");
  await expect(region(page, "Run budget reached")).toContainText("has used ¥14.00, and its budget is ¥10.00");
  await expectAccessible(page);
  await button(page, "Change budgets").click();
  await expect(page.getByLabel("Cost per run")).toHaveValue("10");
  await button(page, "Inbox 1").click();
  await expect.poll(() => page.evaluate("window.shown")).toBe("Run budget reached");
  await button(page, "Continue with ¥10.00 more").click();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
  await page
    .getByRole("navigation")
    .getByRole("button", { name: /^Look around/ })
    .click();
  await expect(answer(page)).toHaveText("Nothing there.");
  await expect(page.getByText(/tokens · ¥21.00/)).toBeVisible();

  await openSettings(page, "Usage");
  await region(page, "Cost by day").getByRole("application").focus();
  await page.keyboard.press("ArrowRight");
  await expect(region(page, "Cost by day").getByRole("status")).toContainText("Cost ¥0.00");
  await page.getByRole("radio", { name: "Tool" }).click();
  await expect(page.getByRole("row", { name: /^glob/ })).toHaveText(/^glob222040%¥14.00$/);
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Conversation" }).click();
  await page.getByRole("table").getByRole("button").click();
  await expect(answer(page)).toHaveText("Nothing there.");
});
