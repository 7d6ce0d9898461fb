// `npm test` runs every check. `npm test -- pytest -k edit` runs one, and passes it the rest.

import { checkApiTypes } from "./steps/api-types.mjs";
import { findProgram, nodeProgram, start, statusOf } from "./steps/commands.mjs";
import { hasDisplay, obtainElectron } from "./steps/electron-runtime.mjs";
import { checkLocks } from "./steps/locks.mjs";
import { venvProgram } from "./steps/paths.mjs";
import { main, Problem } from "./steps/problem.mjs";
import { setUp } from "./steps/setup.mjs";

/** @typedef {import("./steps/commands.mjs").Command} Command */

const [chosen, ...extra] = process.argv.slice(2);

/** @param {Command} command */
const exec = (...command) => statusOf(start([...command, ...extra]));

function actionlint() {
  const program = findProgram("actionlint");
  if (program) return exec(program);
  const advice = "actionlint is missing: install it to check the workflows.";
  if (process.env.DESKHAND_TEST_REQUIRE_ALL === "1") throw new Problem(advice);
  console.log(`Skipped: ${advice}`);
  return 0;
}

function playwright() {
  const xvfb = hasDisplay() ? undefined : findProgram("xvfb-run");
  if (xvfb || hasDisplay()) obtainElectron();
  const runner = nodeProgram("@playwright/test", "playwright");
  if (!xvfb) return exec(...runner, "test");
  return exec(xvfb, "--auto-servernum", "--server-args=-screen 0 1440x900x24", ...runner, "test");
}

/**
 * Quickest first. Each gives an exit status, or throws a Problem.
 * @type {Record<string, () => unknown>}
 */
const CHECKS = {
  locks: checkLocks,
  actionlint,
  ruff: () => exec(venvProgram("ruff"), "check"),
  "ruff-format": () => exec(venvProgram("ruff"), "format", "--check"),
  biome: () => exec(...nodeProgram("@biomejs/biome", "biome"), "check", "--error-on-warnings"),
  imports: () => exec(venvProgram("lint-imports"), "--no-logo"),
  drift: checkApiTypes,
  "tsc-electron": () => exec(...nodeProgram("typescript", "tsc"), "--noEmit"),
  "tsc-renderer": () => exec(...nodeProgram("typescript", "tsc"), "--noEmit", "--project", "renderer"),
  "tsc-plugins": () => exec(...nodeProgram("typescript", "tsc"), "--noEmit", "--project", "plugins"),
  mypy: () => exec(venvProgram("mypy")),
  vitest: () => exec(...nodeProgram("vitest"), "run", "--root", "renderer"),
  pytest: () => exec(venvProgram("pytest"), "-n", "2"),
  playwright,
};

/** @param {() => unknown} check */
async function passes(check) {
  try {
    return !(await check());
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    console.error(error.message);
    return false;
  }
}

await main(async () => {
  const checks = Object.entries(CHECKS).filter(([name]) => !chosen || name === chosen);
  if (checks.length === 0) {
    throw new Problem(`There is no check called ${chosen}: choose from ${Object.keys(CHECKS).join(", ")}.`);
  }
  await setUp();
  const failed = [];
  for (const [name, check] of checks) {
    console.log(`\n== ${name}`);
    if (!(await passes(check))) failed.push(name);
  }
  console.log(`\nchecks: ${checks.length - failed.length} passed, ${failed.length} failed`);
  if (failed.length > 0)
    throw new Problem(`Failed: ${failed.join(", ")}. Run one alone with \`npm test -- NAME\`.`);
});
