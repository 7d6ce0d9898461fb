import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf, run } from "./commands.mjs";
import { unlessFresh } from "./freshness.mjs";
import { PYTHON_LOCK } from "./locks.mjs";
import { ROOT, VENV, venvProgram } from "./paths.mjs";
import { Problem } from "./problem.mjs";

const PYTHON = venvProgram("python");
// A virtual environment's programs hold absolute paths, so it does not survive a move or a copy.
const MADE_IN = join(VENV, "made-in");

function systemPython() {
  const names = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
  const python = names.find(
    (name) => outputOf([name, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]) !== null,
  );
  if (python) return python;
  throw new Problem("Python 3.11 or newer is not on the PATH: install it from python.org and try again.");
}

export async function createEnvironment() {
  const moved = existsSync(MADE_IN) && readFileSync(MADE_IN, "utf8") !== ROOT;
  if (moved || !existsSync(PYTHON) || !existsSync(venvProgram("pip"))) {
    await run(
      [systemPython(), "-m", "venv", "--clear", VENV],
      "Python could not create .venv: install its venv module (python3-venv on Debian and Ubuntu) and try again.",
    );
  }
  writeFileSync(MADE_IN, ROOT);
}

async function installPackages() {
  console.log("Installing the Python packages...");
  // pip rather than a faster installer, because it follows the mirror and certificates that the user set up.
  const install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"];
  await run(
    [PYTHON, ...install, "--require-hashes", "--requirement", PYTHON_LOCK],
    "pip could not install the Python packages (its reason is above): check the connection or pip's mirror and try again.",
  );
  await run(
    [PYTHON, ...install, "--no-build-isolation", "--editable", "."],
    "pip could not install Deskhand into .venv (its reason is above): fix that, or delete .venv, and try again.",
  );
}

/** Makes .venv: the locked packages, and Deskhand itself, editable and compiled. */
export async function setUpPython() {
  await createEnvironment();
  await unlessFresh(
    {
      stamp: join(VENV, "installed"),
      inputs: [PYTHON_LOCK, "pyproject.toml"],
      outputs: [venvProgram("deskhand")],
    },
    installPackages,
  );
  // pip compiles the dependencies. Under PYTHONDONTWRITEBYTECODE nothing else would compile our own code.
  await run(
    [PYTHON, "-m", "compileall", "-q", "backend"],
    "The backend does not compile: fix the error above and try again.",
  );
}
