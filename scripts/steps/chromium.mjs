import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { run } from "./commands.mjs";
import { ROOT, venvProgram } from "./paths.mjs";

/**
 * Fills the folder that is packaged as `resources/chromium`, or empties it of an earlier build's browser.
 * @param {NodeJS.ProcessEnv} env
 */
export async function bundleChromium(env, folder = join(ROOT, "dist", "chromium")) {
  const isWanted = env.DESKHAND_BUNDLE_CHROMIUM === "1";
  if (!isWanted) rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  if (!isWanted) return;
  await run(
    [venvProgram("python"), "-m", "playwright", "install", "--no-shell", "chromium"],
    "Chromium could not be downloaded: check the network, or name a mirror in PLAYWRIGHT_DOWNLOAD_HOST.",
    { env: { ...env, PLAYWRIGHT_BROWSERS_PATH: folder } },
  );
}
