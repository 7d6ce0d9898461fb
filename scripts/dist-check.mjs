// electron-builder runs this before it packs anything, however it was started.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Arch, InvalidConfigurationError } from "builder-util";
import { checkBundles } from "./steps/bundles.mjs";
import { checkFrozen, FROZEN } from "./steps/frozen.mjs";
import { Problem } from "./steps/problem.mjs";

/** @param {string} version The app's. */
function checkVersion(version) {
  const backend = JSON.parse(readFileSync(join(FROZEN, "build.json"), "utf8")).version;
  if (backend === version) return;
  throw new Problem(
    `The app is ${version} but its backend is ${backend}: make package.json and backend/deskhand/__init__.py agree.`,
  );
}

/** @param {import("electron-builder").AfterPackContext} context The same before packing as after. */
export function beforePack({ electronPlatformName, arch, packager }) {
  try {
    checkBundles();
    checkFrozen({ platform: electronPlatformName, arch: Arch[arch] });
    checkVersion(packager.appInfo.version);
  } catch (error) {
    // The one kind of error that it prints without a stack trace.
    throw error instanceof Problem ? new InvalidConfigurationError(error.message) : error;
  }
}
