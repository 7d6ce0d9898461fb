"""Builds the web app into the sdist and the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebAppHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # `npm run setup` builds the web app beside an editable install, and an sdist holds it already.
        if version == "editable" or Path(self.root, "PKG-INFO").exists():
            return
        node = shutil.which("node")
        if node is None:
            raise SystemExit("Building the web app needs Node 20.19 or newer: install it and try again.")
        if subprocess.run([node, "scripts/build-web.mjs"], cwd=self.root).returncode != 0:
            raise SystemExit(1)
