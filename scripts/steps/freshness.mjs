import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./paths.mjs";

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path];
  return readdirSync(join(ROOT, path))
    .filter((name) => !name.startsWith(".") && name !== "node_modules" && name !== "__pycache__")
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Contents rather than times, which a checkout or a copy changes.
 * @param {string[]} inputs
 */
export function fingerprint(inputs) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder)) {
    hash.update(`\0${file}\0`).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest("hex");
}

/** @typedef {{ stamp: string, inputs: string[], outputs: string[] }} Step Inputs are relative to the project. */

/**
 * Whether its outputs exist and were made from these same inputs.
 * @param {Step} step
 */
export function isFresh({ stamp, inputs, outputs }) {
  const made = [stamp, ...outputs].every((path) => existsSync(path));
  return made && readFileSync(stamp, "utf8") === fingerprint(inputs);
}

/**
 * @param {Step} step
 * @param {() => Promise<void>} work
 */
export async function unlessFresh(step, work) {
  if (isFresh(step)) return;
  const { stamp } = step;
  const wanted = fingerprint(step.inputs);
  rmSync(stamp, { force: true });
  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, wanted);
}
