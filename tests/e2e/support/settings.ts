import type { Page } from "@playwright/test";
import { button, expect } from "./browser.ts";

export async function openSettings(page: Page, part: string) {
  await button(page, "Settings").click();
  await page
    .getByRole("navigation", { name: "Settings" })
    .getByRole("button", { name: part, exact: true })
    .click();
}

/** From the moment a model is chosen, to the composer. */
export async function finishOnboarding(page: Page) {
  await expect(page.getByRole("heading", { name: "Make it yours" })).toBeVisible();
  await button(page, "Continue").click();
  await button(page, "Skip").click();
}
