import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  answer,
  button,
  call,
  expect,
  expectAccessible,
  lastRequest,
  message,
  test,
} from "./support/browser.ts";

const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });

test("four steps lead to a finished first task", async ({ page, mockModel, serve, scratch }) => {
  const model = await mockModel([
    call("write_file", { path: "week.md", content: "# Week" }),
    { text: "Planned." },
  ]);
  await page.goto((await serve({ env: { DESKHAND_DETECT: "vllm", VLLM_BASE_URL: model.url } })).signInLink);
  await expect(heading(page, "Welcome to Deskhand")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Get started").click();
  await button(page, "Use vLLM").click();
  await expect(heading(page, "Make it yours")).toBeVisible();

  await button(page, "Back").click();
  await expect(page.getByText(/^vllm\//)).toBeVisible();
  await button(page, "Continue").click();
  await page.getByRole("radio", { name: /^Auto/ }).check();
  await expect(button(page, "Set")).toBeVisible();
  await button(page, "Continue").click();
  await expect
    .poll(() => readFileSync(join(scratch.home, "config.toml"), "utf8"))
    .toMatch(/mode = "auto".*\[budget.*money = 2/s);
  await button(page, "Back").click();
  await page.reload();
  await expect(page.getByRole("radio", { name: /^Auto/ })).toBeChecked();
  await expectAccessible(page);

  await button(page, "Continue").click();
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Plan my week/ }).click();
  await expect(answer(page)).toContainText("Planned.");
  expect(await lastRequest(model)).toContain("weekly planner");
  await button(page, "New conversation").first().click();
  await expect(message(page)).toBeVisible();
});

test("once skipped it never returns, even at another address", async ({ page, serve }) => {
  const backend = await serve();
  await page.goto(backend.signInLink);
  await button(page, "Get started").click();
  await button(page, "Skip").click();
  await button(page, "Continue").click();
  await expect(page.getByText("Deskhand needs one before it can start a task.")).toBeVisible();
  await backend.stop();
  await page.goto((await serve()).signInLink);
  await expect(page.getByText("Deskhand needs one before it can start a task.")).toBeVisible();
});
