"""Installs packages into an environment, which it makes if need be. Run as a command, by Python 3.8 on.

Its arguments are the environment's folder, its Python and its list of inherited folders, then the packages.
"""

import importlib.util
import os
import site
import subprocess
import sys


def _create(folder: str, inherited: str) -> None:
    import venv

    if os.path.lexists(folder) and not os.path.exists(inherited):
        sys.exit(f"{folder} is in the way, and has no Python that runs here. Ask before you remove it.")
    # First, so that an environment is never in use without it, however this ends.
    os.makedirs(os.path.dirname(inherited), exist_ok=True)
    own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    with open(inherited, "w", encoding="utf-8") as file:
        file.write("\n".join([*own, *site.getsitepackages()]))
    with open(os.path.join(folder, ".gitignore"), "w", encoding="utf-8") as file:
        file.write("*\n")
    venv.create(folder, symlinks=os.name != "nt")


def _succeeds(*argv: str) -> bool:
    return subprocess.run(argv, capture_output=True).returncode == 0


def main(folder: str, python: str, inherited: str, *packages: str) -> int:
    is_new = not os.path.exists(python)
    if is_new:
        _create(folder, inherited)
    os.makedirs(folder, exist_ok=True)
    ours = importlib.util.find_spec("pip") is not None
    has_pip = _succeeds(python, "-I", "-c", "import pip")
    # Someone else's environment is given a pip only if there is no other way. Debian has no ensurepip.
    if not has_pip and (is_new or not ours):
        has_pip = _succeeds(python, "-I", "-m", "ensurepip", "--default-pip")
    if not (has_pip or ours):
        sys.exit("This Python has neither pip nor ensurepip. Ask the user to install python3-venv.")
    pip = [python, "-m", "pip"] if has_pip else [sys.executable, "-m", "pip", "--python", python]
    options = ["--no-input", "--disable-pip-version-check", "--progress-bar", "off"]
    # Away from the workspace, whose files could be taken for pip or for a package.
    return subprocess.call([*pip, "install", *options, "--", *packages], cwd=folder)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
