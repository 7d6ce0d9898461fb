import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tests/e2e/support/counterparts.ts";

export default defineConfig({
  testDir: "tests/e2e",
  // Windows on one display compete for the focus and the clipboard.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    locale: "en-US",
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromiumPath() },
  },
});
