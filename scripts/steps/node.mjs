import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./commands.mjs";
import { ROOT, WINDOWS } from "./paths.mjs";
import { Problem } from "./problem.mjs";

/** Vite and Electron's installer both `require` ES modules, which these releases introduced. */
function checkVersion() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  throw new Problem(
    `Node ${process.versions.node} is too old: install 20.19, or 22.12 or newer, from nodejs.org and try again.`,
  );
}

/**
 * @param {string} lock
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lock) {
  const path = join(ROOT, lock);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/** Reads npm's own record of what is installed, so that `npm install PACKAGE` causes no second install. */
function matchesLock() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(([path, { version, optional }]) =>
    path in installed ? installed[path]?.version === version : path === "" || optional,
  );
}

export async function setUpNode() {
  checkVersion();
  if (matchesLock()) return;
  console.log("Installing the Node packages...");
  // `npm ci` empties node_modules first, which is slow, and pulls it from under a running app.
  const install = existsSync(join(ROOT, "node_modules")) ? "install --no-save" : "ci";
  const command = `npm ${install} --include=dev --no-audit --no-fund --loglevel=error`;
  await run(
    WINDOWS ? ["cmd", "/d", "/c", command] : ["sh", "-c", command],
    "npm could not install the Node packages (its reason is above): check the connection or npm's registry and try again.",
  );
}
