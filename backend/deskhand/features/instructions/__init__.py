"""The user's standing instructions: AGENTS.md in the home folder and in the workspace."""

from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.base.text import Text
from deskhand.runtime.feature import Feature, Situation

MAX_KB = 128


def _read(path: Path) -> str:
    if not path.is_file():
        return ""
    try:
        text = Text.decode(path.read_bytes()) if path.stat().st_size <= MAX_KB * 1024 else None
    except OSError:
        text = None
    if text is None:
        raise Problem(
            f"{path} is not readable text of at most {MAX_KB} KB; shorten it, save it again or remove it.",
            f"{path} 不是 {MAX_KB} KB 以内的可读文本，请缩短、重新保存或删除它。",
        )
    return text.content.replace("\r\n", "\n").replace("\r", "\n").strip()


def _notes(situation: Situation) -> dict[str, str]:
    workspace = situation.workspace
    local = workspace.resolve("AGENTS.md")
    # A link in a downloaded repository must not put some other file of the user's into the prompt.
    trusted = workspace.contains(local) and not workspace.is_private(local)
    sources = {
        "every workspace": _read(situation.account.installation.home.instructions),
        "this workspace": _read(local) if trusted else "",
    }
    notes = {}
    for scope, text in sources.items():
        topic = f"instructions for {scope}"
        if text:
            notes[topic] = f"The user's instructions for {scope} (AGENTS.md):\n{text}"
        elif topic in situation.notes:
            notes[topic] = f"The user has removed their instructions for {scope}."
    return notes


FEATURE = Feature("instructions", notes=_notes)
