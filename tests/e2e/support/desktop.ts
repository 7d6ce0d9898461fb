import { type ElectronApplication, _electron as electron, type Page } from "@playwright/test";
import { hasDisplay, installedElectron, SANDBOX_FLAGS } from "../../../scripts/steps/electron-runtime.mjs";
import { ROOT } from "../../../scripts/steps/paths.mjs";
import { need } from "./counterparts.ts";
import { test as base } from "./fixtures.ts";
import { familyOf, type Process } from "./processes.ts";

export { expect } from "@playwright/test";

// On a virtual display, half of all launches get a window of no size unless the GPU is off.
export const ELECTRON_ARGS = [...SANDBOX_FLAGS, "--disable-gpu", "--lang=en-US", ROOT];

export type Desktop = {
  app: ElectronApplication;
  page: Page;
  /** Of Electron's main process. */
  pid: number;
  backend(): Process;
};

type Fixtures = {
  electronPath: string;
  /** Opens the real app on the scratch home, with these variables added. */
  openApp(env?: Record<string, string>): Promise<Desktop>;
};

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  electronPath: async ({}, use) => {
    need(hasDisplay(), "There is no display: install xvfb and xauth, and run `npm test`.");
    await use(need(installedElectron(), "Electron is missing: run `npx install-electron`."));
  },
  openApp: async ({ electronPath, scratch }, use) => {
    const opened: ElectronApplication[] = [];
    await use(async (env) => {
      const app = await electron.launch({
        executablePath: electronPath,
        args: ELECTRON_ARGS,
        env: { ...scratch.env, ...env },
      });
      opened.push(app);
      const page = await app.firstWindow();
      // Until the menus and the tray are set up. A busy main process can lose the reply to `evaluate`.
      await page.waitForFunction(() => window.deskhand?.standing());
      const pid = await app.evaluate(() => process.pid);
      function backend(): Process {
        const found = familyOf(pid).find(({ command }) => command.includes(" serve "));
        if (!found) throw new Error("The app is running no backend.");
        return found;
      }
      return { app, page, pid, backend };
    });
    await Promise.all(opened.map((app) => app.close()));
  },
});

export async function send(page: Page, message: string): Promise<void> {
  await page.getByRole("textbox", { name: "Message" }).fill(message);
  await page.getByRole("button", { name: "Send", exact: true }).click();
}
