"""Names that are treated with more care wherever they are."""

from pathlib import PurePath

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
CONFIGURATION = (".deskhand", ".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json")


def credential_root(path: PurePath, user_home: PurePath) -> PurePath | None:
    """The credential file or folder that this path is, or is in."""
    parts = [part.casefold() for part in path.parts]
    for depth, part in enumerate(parts, 1):
        if part in CREDENTIALS:
            return PurePath(*path.parts[:depth])
    folded = str(path).casefold()
    for name in HOME_CREDENTIALS:
        if folded.endswith(name.casefold()) or f"{name.casefold()}/" in folded:
            if path.is_relative_to(user_home / name):
                return user_home / name
    return None
