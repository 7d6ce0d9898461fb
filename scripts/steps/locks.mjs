import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { findProgram, outputOf } from "./commands.mjs";
import { ROOT, venvProgram } from "./paths.mjs";
import { Problem } from "./problem.mjs";

export const PYTHON_LOCK = "requirements.lock";

const LIST_REQUIREMENTS = `
import json, tomllib
with open("pyproject.toml", "rb") as file:
    manifest = tomllib.load(file)
groups = [manifest["project"]["dependencies"], manifest["build-system"]["requires"]]
groups += manifest["dependency-groups"].values()
print(json.dumps({
    "oldest": manifest["project"]["requires-python"].removeprefix(">="),
    "requirements": sorted({requirement for group in groups for requirement in group}),
}))
`;

/** @param {string} file */
const read = (file) => readFileSync(join(ROOT, file), "utf8");

/** What pyproject.toml asks for, and a header that names it, so that a stale lock shows with no network. */
function wanted() {
  const listed = outputOf([venvProgram("python"), "-c", LIST_REQUIREMENTS], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (!listed)
    throw new Problem("pyproject.toml could not be read (the reason is above): fix it and try again.");
  /** @type {{ oldest: string, requirements: string[] }} */
  const manifest = JSON.parse(listed);
  const digest = createHash("sha256").update(JSON.stringify(manifest)).digest("hex").slice(0, 16);
  return { ...manifest, header: `# Written by \`npm run lock\` from pyproject.toml (${digest}).\n` };
}

/** @param {string[]} options For `uv pip compile`, such as --upgrade. Without it, versions stay pinned. */
export function writePythonLock(options) {
  const uv = findProgram("uv");
  if (!uv) throw new Problem("Locking needs uv on the PATH: install it (`pipx install uv`) and try again.");
  const { oldest, requirements, header } = wanted();
  const compile = ["pip", "compile", "-", "--universal", "--generate-hashes", "--no-header", "--quiet"];
  const locked = outputOf([uv, ...compile, "--python-version", oldest, "-o", PYTHON_LOCK, ...options], {
    input: requirements.join("\n"),
    stdio: ["pipe", "pipe", "inherit"],
  });
  if (locked === null) {
    throw new Problem("uv could not lock the Python packages (its reason is above): fix that and try again.");
  }
  writeFileSync(join(ROOT, PYTHON_LOCK), header + read(PYTHON_LOCK).replace(/^# Written by.*\n/, ""));
}

export function checkLocks() {
  if (!read(PYTHON_LOCK).startsWith(wanted().header)) {
    throw new Problem(`${PYTHON_LOCK} is behind pyproject.toml: run \`npm run lock\`.`);
  }
  const manifest = JSON.parse(read("package.json"));
  const locked = JSON.parse(read("package-lock.json")).packages[""];
  if (["dependencies", "devDependencies"].some((key) => !isDeepStrictEqual(manifest[key], locked[key]))) {
    throw new Problem("package-lock.json is behind package.json: run `npm install`.");
  }
}
