import { cpSync } from "node:fs";
import { join } from "node:path";
import { nodeProgram, run } from "./commands.mjs";
import { isFresh, unlessFresh } from "./freshness.mjs";
import { ROOT } from "./paths.mjs";
import { Problem } from "./problem.mjs";

/** By the folder that holds the sources and a vite.config.ts. */
const OUTPUTS = {
  renderer: ["backend/deskhand/server/web/index.html"],
  electron: ["dist/electron/main.cjs", "dist/electron/preload.cjs", "dist/electron/update-feed.cjs"],
};

/** @param {keyof OUTPUTS} folder */
const stepOf = (folder) => ({
  stamp: join(ROOT, "build", "stamps", folder),
  inputs: [folder, "package-lock.json"],
  outputs: OUTPUTS[folder].map((output) => join(ROOT, output)),
});

/** @param {keyof OUTPUTS} folder */
function bundle(folder) {
  return unlessFresh(stepOf(folder), () => {
    console.log(`Building ${folder}/...`);
    return run(
      [...nodeProgram("vite"), "build", "--logLevel", "warn"],
      `${folder}/ does not build: fix the error above and try again.`,
      // Whatever NODE_ENV the shell has, the stamp must stand for one and the same bundle.
      { cwd: join(ROOT, folder), env: { ...process.env, NODE_ENV: "production" } },
    );
  });
}

export function buildRenderer() {
  // Only what is inside the Python package is shipped, and the backend serves the SDK to plugins' frames.
  cpSync(join(ROOT, "plugins/sdk"), join(ROOT, "backend/deskhand/features/plugins/sdk"), { recursive: true });
  return bundle("renderer");
}

export const buildElectron = () => bundle("electron");

export function checkBundles() {
  for (const folder of /** @type {const} */ (["renderer", "electron"])) {
    if (!isFresh(stepOf(folder))) {
      throw new Problem(
        `The build of ${folder}/ is missing or older than its sources: run \`npm run setup\`.`,
      );
    }
  }
}
