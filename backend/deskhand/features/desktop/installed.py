"""Where the desktop app that started this backend is, by names that outlast it."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.features.desktop import VARIABLE


@dataclass(frozen=True)
class App:
    """`launch` opens it. An AppImage is mounted anew each time, so its `backend` is relative to the image."""

    launch: list[str]
    backend: Path
    packaged: bool

    @classmethod
    def locate(cls) -> "App":
        if VARIABLE not in os.environ:
            raise Problem(
                "Only the desktop app has these settings; open them there.",
                "只有桌面应用才有这些设置，请在桌面应用中打开。",
            )
        said = json.loads(os.environ[VARIABLE])
        launch, backend = said["launch"], Path(said["backend"])
        image, mount = os.environ.get("APPIMAGE"), os.path.realpath(os.environ.get("APPDIR", ""))
        # A terminal that is itself an AppImage passes both variables on.
        if image and "APPDIR" in os.environ and backend.is_relative_to(mount):
            launch, backend = [image, *launch[1:]], backend.relative_to(mount)
        return cls(launch, backend, said["packaged"])

    def need_lasting_place(self) -> None:
        """macOS runs a downloaded app from a temporary copy until it has been moved."""
        if "/AppTranslocation/" in self.launch[0]:
            raise Problem(
                "Deskhand is running from a temporary place; move it to Applications and open it again.",
                "Deskhand 正从临时位置运行，请将它移到“应用程序”文件夹后重新打开。",
            )
