"""Which shell and which Python run the model's code, and what they find in their environment."""

import base64
import os
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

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


def find_python(workspace: Path, environment: Mapping[str, str]) -> str:
    """The workspace's own environment, then the active one, then the Python that runs Deskhand."""
    inside = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
    active = [Path(folder) for folder in [environment.get("VIRTUAL_ENV")] if folder]
    for folder in (workspace / ".venv", workspace / "venv", *active):
        if (folder / inside).exists():
            return str(folder / inside)
    return sys.executable


def command_environment(environment: Mapping[str, str], folder: Path) -> dict[str, str]:
    kept = {name: value for name, value in environment.items() if name not in WITHHELD}
    return kept | UNATTENDED | {"PWD": str(folder)}
