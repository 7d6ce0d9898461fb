"""Which shell and which Python run the model's code, and what they find in their environment."""

import base64
import os
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from deskhand.base import bundle
from deskhand.base.problems import Problem

WITHHELD = (
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "DESKHAND_TOKEN",
    "DESKHAND_DATABASE_URL",
)
# Nobody can answer a pager or a prompt, and output is read as UTF-8 while it is written.
UNATTENDED = {
    "TERM": "dumb",
    "NO_COLOR": "1",
    "PAGER": "cat",
    "GIT_PAGER": "cat",
    "GIT_TERMINAL_PROMPT": "0",
    "PYTHONUNBUFFERED": "1",
    "PYTHONIOENCODING": "utf-8",
}
POWERSHELL = """$ProgressPreference = 'SilentlyContinue'
$OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new()
{}
if (-not $?) {{ exit $(if ($LASTEXITCODE) {{ $LASTEXITCODE }} else {{ 1 }}) }}"""
ENVIRONMENTS = (".venv", "venv")
# Neither the host's Python nor a container's can run the other's environment.
CONTAINER_ENVIRONMENT = ".venv-container"
# For the frozen Python, which cannot be the base of a real environment: an AppImage moves at every start.
FROZEN_ENVIRONMENT = ".venv-deskhand"
PROGRAM_FOLDER = "Scripts" if sys.platform == "win32" else "bin"
PYTHON = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
# In an environment that Deskhand made: where the packages are that the python tool had until then.
INHERITED = "share/deskhand-inherited.txt"
INHERIT = (
    "import site, sys; "
    "[site.addsitedir(line.strip()) for line in open(sys.argv.pop(1), encoding='utf-8')]; del site; "
)
# Runs a file as `python -c` would: imports start in the workspace, and tracebacks quote their lines.
RUN_FILE = "import sys; exec(compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv.pop(), 'exec'))"


@dataclass(frozen=True)
class ShellProgram:
    path: str

    @property
    def name(self) -> str:
        name = Path(self.path).stem.lower()
        return "powershell" if name == "pwsh" else name

    def argv(self, command: str) -> list[str]:
        if self.name == "powershell":  # encoded, since Windows' quoting rules would alter it
            script = base64.b64encode(POWERSHELL.format(command).encode("utf-16-le")).decode()
            return [
                self.path,
                "-NoProfile",
                "-NonInteractive",
                "-OutputFormat",
                "Text",
                "-EncodedCommand",
                script,
            ]
        if self.name == "cmd":
            return [self.path, "/d", "/c", f"chcp 65001 >nul & {command}"]
        return [self.path, "-c", command]


def find_shell(environment: Mapping[str, str]) -> ShellProgram:
    """Models write bash, so it comes before the user's own shell."""
    names = ("pwsh", "powershell", "cmd") if sys.platform == "win32" else ("bash", "zsh", "sh")
    search = os.pathsep.join(filter(None, [environment.get("PATH"), os.defpath]))
    folders = os.pathsep.join(folder for folder in search.split(os.pathsep) if os.path.isabs(folder))
    for name in names:
        if path := shutil.which(name, path=folders):
            return ShellProgram(path)
    raise Problem(
        f"No shell was found; put {names[0]} on the PATH.", f"未找到 shell，请将 {names[0]} 加入 PATH。"
    )


def environment_folder(workspace: Path, *, in_container: bool) -> Path:
    """Where the workspace's own Python environment is, or would be made."""
    if in_container:
        return workspace / CONTAINER_ENVIRONMENT
    folders = [workspace / name for name in ENVIRONMENTS]
    return next((folder for folder in folders if (folder / PYTHON).exists()), folders[0])


def outer_python(environment: Mapping[str, str]) -> str:
    """The active environment's, or else the Python that runs Deskhand."""
    active = environment.get("VIRTUAL_ENV")
    return str(Path(active, PYTHON)) if active and Path(active, PYTHON).exists() else bundle.python()


def python_argv(workspace: Path, environment: Mapping[str, str], inside: str | None) -> list[str]:
    """Runs the file whose name is added to it. `inside` is a container's own Python."""
    folder = environment_folder(workspace, in_container=bool(inside))
    # A container's link leads nowhere on the host.
    python = folder / "bin/python" if inside else folder / PYTHON
    if not (python.is_symlink() if inside else python.exists()):
        return [inside or outer_python(environment), "-c", RUN_FILE]
    if (folder / INHERITED).is_file():
        return [str(python), "-c", INHERIT + RUN_FILE, str(folder / INHERITED)]
    return [str(python), "-c", RUN_FILE]


def command_variables(workspace: Path) -> dict[str, str]:
    """What every command is given, in the sandbox or outside it."""
    packages = {bundle.PACKAGES: str(workspace / FROZEN_ENVIRONMENT)} if bundle.CONTENTS else {}
    return UNATTENDED | packages | {"PWD": str(workspace)}


def command_environment(environment: Mapping[str, str], folder: Path) -> dict[str, str]:
    kept = {name: value for name, value in environment.items() if name not in WITHHELD}
    if "PATH" in kept:
        kept["PATH"] = bundle.with_python(kept["PATH"])
    return kept | command_variables(folder)
