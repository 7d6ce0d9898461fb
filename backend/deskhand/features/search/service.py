"""What other features may ask of ripgrep."""

from collections.abc import AsyncGenerator
from pathlib import Path

from deskhand.features.search import ripgrep


def file_names(folder: Path) -> AsyncGenerator[list[bytes]]:
    """Batches of the relative paths that .gitignore leaves in. Links are not followed."""
    return ripgrep.records(["--files", "--null", "--path-separator=/", "--glob=!.git"], folder, b"\0")
