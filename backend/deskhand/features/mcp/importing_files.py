"""Where Claude, Cursor and VS Code keep a user's servers, and what is in those files."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deskhand.base.problems import Problem
from deskhand.base.text import Text, storable
from deskhand.features.mcp import configuration, definitions
from deskhand.protocol.mcp import McpDefinition, McpFault
from deskhand.protocol.mcp_import import McpApp

# Claude Code keeps its history in the same file.
LARGEST_FILE = 64_000_000
DESKTOP_FILE = "Claude/claude_desktop_config.json"
EDITORS = ("Code", "Code - Insiders", "VSCodium")


@dataclass(frozen=True)
class Entry:
    app: McpApp
    file: Path
    folder: str
    name: str
    definition: McpDefinition
    disabled: bool


def _named(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default)


def places(system: str = sys.platform) -> Iterator[tuple[McpApp, Path]]:
    home = Path.home()
    settings = {
        "win32": _named("APPDATA", home / "AppData/Roaming"),
        "darwin": home / "Library/Application Support",
    }.get(system, _named("XDG_CONFIG_HOME", home / ".config"))
    if system == "win32":  # an MSIX package gets an AppData of its own
        packages = _named("LOCALAPPDATA", home / "AppData/Local") / "Packages"
        for path in sorted(packages.glob(f"Claude_*/LocalCache/Roaming/{DESKTOP_FILE}")):
            yield "claude-desktop", path
    yield "claude-desktop", settings / DESKTOP_FILE
    yield "claude-code", _named("CLAUDE_CONFIG_DIR", home) / ".claude.json"
    yield "cursor", home / ".cursor/mcp.json"
    for user in (settings / editor / "User" for editor in EDITORS):
        for path in (user / "mcp.json", *sorted(user.glob("profiles/*/mcp.json")), user / "settings.json"):
            yield "vscode", path


def _document(path: Path) -> dict[str, Any]:
    try:
        fits = path.is_file() and path.stat().st_size <= LARGEST_FILE
        text = Text.decode(path.read_bytes()) if fits else None
    except OSError:
        text = None
    if text is None:
        raise Problem(
            "This cannot be read as text of at most 64 MB; copy its servers and paste them instead.",
            "无法读取，或不是 64 MB 以内的文本文件，请复制其中的服务器配置后粘贴。",
        )
    return definitions.document(text.content)


def _block(holder: dict[str, Any]) -> dict[str, Any]:
    """These files hold other settings too, of which one with a `command` or `url` is no server."""
    named = {key: holder[key] for key in (*definitions.BLOCKS, "mcp") if key in holder}
    block = definitions.entries(named or {"servers": holder.get("mcp.servers")})
    if len(block) > configuration.MOST_SERVERS:
        raise configuration.too_many()
    return block


def _blocks(app: McpApp, path: Path) -> dict[str, dict[str, Any]]:
    """By the project that they are for."""
    document = _document(path)
    projects = document.get("projects") if app == "claude-code" else None
    holders = {"": document, **(projects if isinstance(projects, dict) else {})}
    return {storable(folder): _block(one) for folder, one in holders.items() if isinstance(one, dict)}


def read(system: str = sys.platform) -> tuple[list[Entry], list[McpFault]]:
    """Blocks."""
    found: list[Entry] = []
    faults: list[McpFault] = []
    for app, path in places(system):
        try:
            blocks = _blocks(app, path) if os.path.exists(path) else {}
        except Problem as problem:
            faults.append(McpFault(file=str(path), problem=problem.words))
            continue
        for folder, block in blocks.items():
            for name, entry in block.items():
                try:
                    definition = definitions.from_entry(name.strip(), entry)
                except Problem as problem:
                    faults.append(McpFault(file=str(path), problem=problem.words))
                    continue
                if definition.command and not definition.cwd:  # its paths may be relative to its project
                    definition = definition.model_copy(update={"cwd": folder})
                found.append(
                    Entry(app, path, folder, name.strip(), definition, entry.get("disabled") is True)
                )
    return found, faults
