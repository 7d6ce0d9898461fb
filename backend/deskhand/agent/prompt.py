"""The start of every request, and the notes on whatever can change between runs."""

import time
from pathlib import Path

from deskhand.agent.toolbox import Toolbox
from deskhand.guard.workspace import Workspace
from deskhand.protocol.events import Prefix
from deskhand.protocol.shape import Mode

MODES: dict[Mode, str] = {
    "plan": "Mode: plan. Research, then answer with a plan. Commands can only read, and have no network.",
    "ask": "Mode: ask. The user approves each change.",
    "execute": "Mode: execute. Sandboxed work in the workspace proceeds, and the user can undo it.",
    "auto": "Mode: auto. Nobody is asked for approval, and what would need it is refused.",
}


def prefix(toolbox: Toolbox) -> Prefix:
    system = Path(__file__).with_name("system.md").read_text(encoding="utf-8")
    return Prefix(
        system=f"{system}- find_tools has more: {'; '.join(toolbox.index())}.", tools=toolbox.listed()
    )


def core_notes(workspace: Workspace, mode: Mode) -> dict[str, str]:
    return {
        "workspace": f"Workspace: {workspace.path}",
        "date": time.strftime("Today: %Y-%m-%d, %A (UTC%z)"),
        "mode": MODES[mode],
    }
