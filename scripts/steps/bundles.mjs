import { join } from "node:path";
import { nodeProgram, run } from "./commands.mjs";
import { unlessFresh } from "./freshness.mjs";
import { ROOT } from "./paths.mjs";

/**
 * @param {string} folder Holds the sources and a vite.config.ts.
 * @param {string[]} outputs
 */
function bundle(folder, outputs) {
  const step = {
    stamp: join(ROOT, "build", "stamps", folder),
    inputs: [folder, "package-lock.json"],
    outputs: outputs.map((output) => join(ROOT, output)),
  };
  return unlessFresh(step, () => {
    console.log(`Building ${folder}/...`);
    return run(
      [...nodeProgram("vite"), "build", "--logLevel", "warn"],
      `${folder}/ does not build: fix the error above and try again.`,
      // Whatever NODE_ENV the shell has, the stamp must stand for one and the same bundle.
      { cwd: join(ROOT, folder), env: { ...process.env, NODE_ENV: "production" } },
    );
  });
}

export const buildRenderer = () => bundle("renderer", ["backend/deskhand/server/web/index.html"]);
export const buildElectron = () =>
  bundle("electron", ["dist/electron/main.cjs", "dist/electron/preload.cjs"]);
