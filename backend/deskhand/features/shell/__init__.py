"""Running commands and Python, in the foreground or as background jobs."""

import os
import sys
from collections.abc import Sequence

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.features.shell.programs import find_shell
from deskhand.runtime.feature import Feature, Situation

SYSTEMS = {"darwin": "macOS", "win32": "Windows", "linux": "Linux"}
SANDBOX = (
    "Sandboxed commands have their own HOME and localhost, and write only there and to the workspace, "
    "never to .git."
)


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.shell.tools import JobOutput, JobStop, Python, Shell

    return Shell, Python, JobOutput, JobStop


def _notes(situation: Situation) -> dict[str, str]:
    system, shell = SYSTEMS.get(sys.platform, sys.platform), find_shell(situation.environment).name
    if situation.account.installation.settings.read().sandbox.kind == "container":
        system = f"{system}, with commands in a Linux container"
    return {"shell": f"System: {system}; shell: {shell}. {SANDBOX}"}


def _check() -> str:
    import subprocess

    shell = find_shell(os.environ)
    subprocess.run(shell.argv("exit 0"), check=True, stdin=subprocess.DEVNULL, timeout=20)
    return shell.path


FEATURE = Feature(
    "shell", Toolset(_tools, listed=True, index="poll and end background jobs"), notes=_notes, check=_check
)
