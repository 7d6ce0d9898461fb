"""Running commands and Python, in the foreground or as background jobs."""

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.base import bundle
from deskhand.features.shell.programs import find_shell
from deskhand.runtime.feature import Feature, Routes, Situation

if TYPE_CHECKING:
    from fastapi import APIRouter

DOCUMENTS = (
    "import docx, lxml.html, openpyxl, PIL.Image, pip, pptx, pypdf; "
    "docx.Document().sections[0].header.paragraphs; pptx.Presentation().notes_master"
)
SYSTEMS = {"darwin": "macOS", "win32": "Windows", "linux": "Linux"}
SANDBOX = "Sandboxed commands have their own HOME, and write only there and to the workspace, never to .git."
NETWORKS = {
    "linux": "They share a localhost of their own; a new host asks the user.",
    "darwin": "They cannot listen on a port; a new host asks the user.",
    "none": "They have no network.",
}


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.shell.packages import InstallPackages
    from deskhand.features.shell.tools import JobOutput, JobStop, Python, Shell

    return Shell, Python, JobOutput, JobStop, InstallPackages


def _routes() -> "APIRouter":
    from deskhand.features.shell.routes import router

    return router


def _notes(situation: Situation) -> dict[str, str]:
    system, shell = SYSTEMS.get(sys.platform, sys.platform), find_shell(situation.environment).name
    sandbox, network = situation.account.installation.settings.read().sandbox, sys.platform
    if sandbox.kind == "container":
        system = f"{system}, with commands in a Linux container"
        network = "none" if sandbox.container.network == "none" else "linux"
    return {"shell": f"System: {system}; shell: {shell}. {SANDBOX} {NETWORKS.get(network, NETWORKS['none'])}"}


def _check() -> str:
    import subprocess

    shell = find_shell(os.environ)
    subprocess.run(shell.argv("exit 0"), check=True, stdin=subprocess.DEVNULL, timeout=20)
    if bundle.CONTENTS:
        subprocess.run(
            [bundle.python(), "-I", "-c", DOCUMENTS], check=True, stdin=subprocess.DEVNULL, timeout=60
        )
    return shell.path


FEATURE = Feature(
    "shell",
    Toolset(_tools, listed=True, index="poll and end background jobs; install Python packages"),
    notes=_notes,
    check=_check,
    routes=Routes(_routes, "jobs"),
)
