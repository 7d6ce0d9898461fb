import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { outputOf, run } from "./commands.mjs";
import { fingerprint } from "./freshness.mjs";
import { PYTHON_LOCK } from "./locks.mjs";
import { ROOT, venvProgram, WINDOWS } from "./paths.mjs";
import { Problem } from "./problem.mjs";

const NAME = WINDOWS ? "deskhand.exe" : "deskhand";
const STAMP = "build.json";
const INPUTS = ["backend", "scripts/freeze", "scripts/steps/frozen.mjs", "pyproject.toml", PYTHON_LOCK];
const WORK = join(ROOT, "build", "freeze");
export const FROZEN = join(ROOT, "dist", "backend");
export const FROZEN_PROGRAM = join(FROZEN, NAME);

/** @typedef {{ version: string, platform: string, arch: string, sources: string }} Build */

/**
 * Why dist/backend cannot be shipped, or null if it can.
 * @param {{ platform: string, arch: string }} target
 */
function fault({ platform, arch }) {
  if (!existsSync(FROZEN_PROGRAM) || !existsSync(join(FROZEN, STAMP))) {
    return "The backend is not frozen: run `npm run freeze`.";
  }
  /** @type {Build} */
  const build = JSON.parse(readFileSync(join(FROZEN, STAMP), "utf8"));
  if (build.platform !== platform || build.arch !== arch) {
    return `The backend was frozen for ${build.platform} ${build.arch}: run \`npm run freeze\` with a Python for ${platform} ${arch}.`;
  }
  if (build.sources !== fingerprint(INPUTS)) {
    return "The frozen backend is older than its sources: run `npm run freeze`.";
  }
  return null;
}

/**
 * Throws a Problem unless dist/backend was made from these sources, for this target.
 * @param {{ platform?: string, arch?: string }} [target] In Node's names. This machine by default.
 */
export function checkFrozen({ platform = process.platform, arch = process.arch } = {}) {
  const problem = fault({ platform, arch });
  if (problem) throw new Problem(problem);
}

/** Python's architecture rather than Node's, which differ when one of them is emulated. */
function describePython() {
  const code = "import deskhand, sysconfig; print(deskhand.__version__, sysconfig.get_platform(), end=' ')";
  const answer = outputOf([
    venvProgram("python"),
    "-c",
    `${code}; import platform; print(platform.machine())`,
  ]);
  if (!answer) throw new Problem("Deskhand is not installed in .venv: run `npm run setup`.");
  const [version = "", builtFor = "", machine = ""] = answer.trim().split(" ");
  const processor = WINDOWS ? builtFor : machine;
  return {
    version,
    arch: /arm64|aarch64/.test(processor) ? "arm64" : /64$/.test(processor) ? "x64" : processor,
  };
}

/** @param {string} folder */
async function examine(folder) {
  const home = mkdtempSync(join(tmpdir(), "deskhand-freeze-"));
  const own = {
    DESKHAND_HOME: home,
    DESKHAND_DETECT: "none",
    PYTHON_KEYRING_BACKEND: "keyring.backends.fail.Keyring",
  };
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("DESKHAND_"));
  try {
    await run(
      [join(folder, NAME), "doctor"],
      "The frozen backend fails its checks: fix what is marked ✗ above and try again.",
      { cwd: home, env: { ...Object.fromEntries(inherited), ...own } },
    );
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** Makes dist/backend unless it is fresh. The last good one stays until the new one has passed its checks. */
export async function freeze() {
  const { version, arch } = describePython();
  if (!fault({ platform: process.platform, arch })) return;
  console.log("Freezing the backend...");
  /** @type {Build} */
  const build = { version, platform: process.platform, arch, sources: fingerprint(INPUTS) };
  rmSync(WORK, { recursive: true, force: true });
  const places = ["--workpath", WORK, "--distpath", join(WORK, "made")];
  await run(
    [
      venvProgram("python"),
      "-m",
      "PyInstaller",
      "--log-level",
      "WARN",
      ...places,
      "scripts/freeze/deskhand.spec",
    ],
    "PyInstaller could not freeze the backend: fix the error above and try again.",
  );
  const made = join(WORK, "made", "backend");
  await examine(made);
  writeFileSync(join(made, STAMP), `${JSON.stringify(build, null, 2)}\n`);
  mkdirSync(join(ROOT, "dist"), { recursive: true });
  if (existsSync(FROZEN)) renameSync(FROZEN, join(WORK, "previous"));
  renameSync(made, FROZEN);
}
