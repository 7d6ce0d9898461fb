"""Names that are treated with more care wherever they are."""

import os
from pathlib import PurePath

from deskhand.guard.workspace import Workspace, within

# They ask even inside a workspace, commands cannot see them, and checkpoints do not copy them unasked.
CREDENTIALS = frozenset(
    (".ssh", ".gnupg", ".aws", ".azure", ".kube", ".password-store", ".netrc", ".git-credentials", ".pypirc")
)
# The same, by their place in a home folder.
HOME_CREDENTIALS = (
    ".config/gcloud",
    ".config/gh",
    ".docker/config.json",
    ".npmrc",
    ".cargo/credentials.toml",
    ".local/share/keyrings",
    "Library/Keychains",
)
# What is written here can make git, Deskhand or another agent run a program, so commands only read it.
REPOSITORY = ".git"
MCP_FILES = (".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json")
CONFIGURATION = (".deskhand", *MCP_FILES)


def credential_root(path: str | PurePath, user_home: str | PurePath | None = None) -> str | None:
    """The credential file or folder that this path is, or is in."""
    parts = str(path).split(os.sep)
    for depth, part in enumerate(parts, 1):
        if part.casefold() in CREDENTIALS:
            return os.sep.join(parts[:depth])
    return _root_among(str(path), str(user_home or os.path.expanduser("~")), HOME_CREDENTIALS)


def configuration_root(path: str, workspace: Workspace) -> str | None:
    return _root_among(path, str(workspace.path), CONFIGURATION)


def startup_root(path: str, workspace: Workspace) -> str | None:
    """The home folder's own settings, such as `.bashrc`, unless the workspace is among them."""
    home = os.path.expanduser("~").rstrip(os.sep) + os.sep
    name = path.removeprefix(home).partition(os.sep)[0] if path.startswith(home) else ""
    is_setting = name.startswith(".") or name.casefold() in ("library", "appdata")
    return home + name if is_setting and not within(str(workspace.path), home + name) else None


def _root_among(path: str, folder: str, names: tuple[str, ...]) -> str | None:
    folded = path.casefold()
    for name in names:
        root = folder.rstrip(os.sep) + os.sep + name.replace("/", os.sep)
        if within(folded, root.casefold()):
            return path[: len(root)]
    return None
