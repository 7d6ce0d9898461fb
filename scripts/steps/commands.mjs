import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { ROOT, WINDOWS } from "./paths.mjs";
import { Problem } from "./problem.mjs";

/** @typedef {[program: string, ...args: string[]]} Command */
/** @typedef {import("node:child_process").SpawnOptions} Options */

/**
 * Starts a command in the project's folder, on this terminal.
 * @param {Command} command
 * @param {Options} [options]
 */
export function start([program, ...args], options) {
  return spawn(program, args, { cwd: ROOT, stdio: "inherit", ...options });
}

/**
 * The exit status, which is 1 for a process that could not start or was killed.
 * @param {import("node:child_process").ChildProcess} child
 * @returns {Promise<number>}
 */
export function statusOf(child) {
  return new Promise((done) => {
    child.on("error", (error) => {
      console.error(error.message);
      done(1);
    });
    child.on("exit", (code) => done(code ?? 1));
  });
}

/**
 * @param {Command} command
 * @param {string} problem What to say if it fails.
 * @param {Options} [options]
 */
export async function run(command, problem, options) {
  if ((await statusOf(start(command, options))) !== 0) throw new Problem(problem);
}

/**
 * What a command prints, or null if it fails.
 * @param {Command} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function outputOf([program, ...args], options) {
  const result = spawnSync(program, args, { cwd: ROOT, maxBuffer: 2 ** 26, ...options, encoding: "utf8" });
  return result.status === 0 ? result.stdout : null;
}

/**
 * An npm package's program, run by Node itself because the .cmd shims on Windows need a shell.
 * @param {string} name The package.
 * @param {string} [bin]
 * @returns {Command}
 */
export function nodeProgram(name, bin = name) {
  const folder = join(ROOT, "node_modules", name);
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return [process.execPath, join(folder, manifest.bin[bin])];
}

/** @param {string} name A program on the PATH, or an absolute path. */
export function findProgram(name) {
  const file = WINDOWS && !name.endsWith(".exe") ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, file)).find((path) => existsSync(path));
}
