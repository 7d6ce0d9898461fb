"""Finding the browser to drive."""

import shutil
from pathlib import Path

from deskhand.agent.offers import Scope
from deskhand.base.problems import Problem

NAMES = ("google-chrome", "google-chrome-stable", "microsoft-edge", "chromium", "chromium-browser")


def executable(scope: Scope) -> Path:
    """Called on a thread."""
    for name in NAMES:
        if found := shutil.which(name, path=scope.environment.get("PATH")):
            return Path(found)
    raise Problem(
        "No browser was found; install Chrome, Edge or Chromium.",
        "未找到浏览器，请安装 Chrome、Edge 或 Chromium。",
    )
