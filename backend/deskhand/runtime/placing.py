"""Where a conversation works."""

import time
from pathlib import Path


def dated_folder(root: Path, conversation: str) -> Path:
    return root / "workspaces" / f"{time.strftime('%Y-%m-%d')}-{conversation}"
