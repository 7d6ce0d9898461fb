import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import type { Backend } from "./backend.ts";
import { test as base, expect } from "./fixtures.ts";
import type { MockModel, Reply } from "./model.ts";

export { expect };

export const test = base.extend<{ open(replies: Reply[]): Promise<{ model: MockModel; backend: Backend }> }>({
  open: async ({ page, mockModel, serve }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    await use(async (replies) => {
      const model = await mockModel(replies);
      const backend = await serve({ env: model.env });
      await page.goto(backend.signInLink);
      return { model, backend };
    });
    expect(faults).toEqual([]);
  },
});

export const call = (name: string, values: object): Reply => ({ calls: [{ name, arguments: values }] });
export const message = (page: Page) => page.getByRole("textbox", { name: "Message" });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const transcript = (page: Page) => page.getByRole("region", { name: "Transcript" });
export const answer = (page: Page) => page.getByRole("article").last();
/** The last step's request. A title's may have come after it. */
export const lastRequest = async (model: MockModel) =>
  JSON.stringify((await model.requests()).findLast((request) => "tools" in Object(request)));

export async function send(page: Page, text: string) {
  await message(page).fill(text);
  await message(page).press("Enter");
  await expect(message(page)).toBeEmpty();
}

export async function chooseFolder(page: Page, path: string) {
  await page.getByRole("button", { name: /^Folder:/ }).click();
  await page.getByRole("menuitem", { name: "Choose a folder" }).click();
  await page.getByRole("textbox", { name: "Folder path" }).fill(path);
  await button(page, "Use this folder").click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.waitForFunction(
      () => !document.getAnimations().some((running) => running instanceof CSSTransition),
    );
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
}

export async function chooseMode(page: Page, mode: string) {
  await page.getByRole("button", { name: /^Mode:/ }).click();
  await page.getByRole("menuitemradio", { name: new RegExp(`^${mode}`) }).click();
  await expect(button(page, `Mode: ${mode}`)).toBeVisible();
}
