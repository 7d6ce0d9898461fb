"""A second process that stamps a large tree's folders from the far end, until the scan meets it.

Most of a scan is the kernel's time in `lstat`, and threads would spend what they saved on passing the GIL.
The scan never waits for the scout: whatever that has not answered, it looks at itself.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator

from deskhand.base import bundle
from deskhand.guard.checkpoints import stamps
from deskhand.guard.checkpoints.folders import Folder

# Of listings: about 15,000 files. A scan of fewer is nearly over by the time that Python has started.
WORTH_BYTES = 2_000_000


def is_worthwhile(listed_bytes: int) -> bool:
    """Only on Linux, where no folder is a cloud placeholder that listing it would download."""
    if sys.platform == "linux" and listed_bytes > WORTH_BYTES and len(os.sched_getaffinity(0)) > 1:
        with contextlib.suppress(OSError), open("/proc/loadavg") as load:
            # While others are waiting for a core, a second process would only slow the scan.
            runnable = int(load.read().split()[3].partition("/")[0])
            return runnable <= (os.cpu_count() or 1)
    return False


class Scout:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._awaited: Iterator[str] = iter(())
        self._stamps: dict[str, bytes] = {}

    def start(self, folders: Iterable[str]) -> None:
        """The scan is to take the folders in each folder in order of name."""
        paths = sorted(folders, key=lambda path: path.replace(os.sep, "\0"), reverse=True)
        self._awaited = iter(paths)
        # A file, since filling a pipe would wait for the process to start.
        with contextlib.suppress(OSError), tempfile.TemporaryFile() as given:
            given.write(os.fsencode("\0".join(paths)))
            given.seek(0)
            self._process = subprocess.Popen(
                [bundle.python(), "-I", "-m", stamps.__name__],
                bufsize=0,
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            assert self._process.stdout
            os.set_blocking(self._process.stdout.fileno(), False)

    def stamp(self, folder: Folder) -> bytes | None:
        """None unless the scout has been there, and found the very files that `folder` lists."""
        if self._process and self._process.stdout:
            size = stamps.STAMP_BYTES
            answers = self._process.stdout.read(size * 1024) or b""
            for start in range(0, len(answers), size):
                self._stamps[next(self._awaited)] = answers[start : start + size]
            if folder.path in self._stamps:
                self._process.kill()
        stamp = self._stamps.get(folder.path)
        return stamp if stamp and stamps.is_of(stamp, folder.files) else None

    def __enter__(self) -> "Scout":
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            with self._process:
                self._process.kill()
