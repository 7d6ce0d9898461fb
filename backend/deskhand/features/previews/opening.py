"""Opening a file to show it, and telling what kind it is."""

import os
import stat
from pathlib import Path
from typing import BinaryIO

from deskhand.base.beneath import open_beneath
from deskhand.base.problems import NotFound, Problem
from deskhand.base.text import storable
from deskhand.features.previews.encoding import SAMPLE_BYTES, encoding_of
from deskhand.protocol.previews import FileFacts, FileKind

EDITABLE_BYTES = 2_000_000
# Drawing more would hold up the window, so longer files are shown as their text.
DRAWN_BYTES: dict[FileKind, int] = {"markdown": 300_000, "diagram": 50_000, "html": 50_000_000}

# Not the system's table, which on Windows any program may have changed.
MEDIA_TYPES = {
    **{f".{name}": f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif", "bmp")},
    **{f".{name}": f"audio/{name}" for name in ("wav", "ogg", "flac", "aac")},
    **{f".{name}": f"video/{name}" for name in ("mp4", "webm")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
    ".ico": "image/x-icon",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".opus": "audio/ogg",
    ".m4v": "video/mp4",
    ".mov": "video/mp4",
    ".mkv": "video/webm",
}
MEDIA_KINDS: dict[str, FileKind] = {"image": "image", "audio": "audio", "video": "video"}
KINDS: dict[str, FileKind] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".mmd": "diagram",
    ".mermaid": "diagram",
    ".csv": "table",
    ".tsv": "table",
}


def open_file(path: Path) -> BinaryIO:
    name = storable(path.name)
    try:
        descriptor = open_beneath(path)
    except (FileNotFoundError, NotADirectoryError):
        raise NotFound(
            f"{name} is not there; it may have been moved or deleted, so look for it in Files.",
            f"{name} 不存在，可能已被移动或删除，请在“文件”中查找。",
        ) from None
    except OSError as error:
        raise Problem(
            f"{name} cannot be read ({error.strerror}); check its name and permissions.",
            f"无法读取 {name}（{error.strerror}），请检查其名称和权限。",
        ) from error
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise Problem(f"{name} is not a file; choose one in Files.", f"{name} 不是文件，请在“文件”中选择。")
    return open(descriptor, "rb")


def stamp(file: BinaryIO) -> str:
    status = os.fstat(file.fileno())
    return f"{status.st_ino:x}-{status.st_size:x}-{status.st_mtime_ns:x}-{status.st_ctime_ns:x}"


def facts(path: Path, shown: str) -> FileFacts:
    suffix = path.suffix.lower()
    with open_file(path) as file:
        found = FileFacts(path=shown, kind="other", size=os.fstat(file.fileno()).st_size, stamp=stamp(file))
        if suffix == ".pdf":
            found.kind = "pdf"
        elif suffix in MEDIA_TYPES:
            found.kind = MEDIA_KINDS[MEDIA_TYPES[suffix].partition("/")[0]]
        elif b"\0" not in (start := file.read(SAMPLE_BYTES)) or encoding_of(start):
            kind = KINDS.get(suffix, "text")
            found.kind = kind if found.size <= DRAWN_BYTES.get(kind, found.size) else "text"
            found.editable = found.size <= EDITABLE_BYTES
    return found
