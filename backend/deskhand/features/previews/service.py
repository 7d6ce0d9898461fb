"""Showing a page that nobody vouches for, in a frame that can reach nothing but its own files.

Also a table's rows, as its preview reads them.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from deskhand.agent.services import Services
from deskhand.base.problems import Problem
from deskhand.base.text import Text
from deskhand.features.previews.encoding import SAMPLE_BYTES, encoding_of
from deskhand.features.previews.kept import Kept, Ticket
from deskhand.features.previews.opening import DRAWN_BYTES, MEDIA_TYPES, open_file
from deskhand.features.previews.rows import Rows

TEXT_TYPES = {
    ".html": "text/html",
    ".htm": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
}
# Data files are left out, as they are for a page that a browser opens from disk.
TYPES = TEXT_TYPES | MEDIA_TYPES | {f".{name}": f"font/{name}" for name in ("woff", "woff2", "ttf", "otf")}

Framed = tuple[bytes, str]


def frame_address(services: Services, page: str, load: Callable[[str], Awaitable[Framed | None]]) -> str:
    """It needs no sign-in. `load` gives the bytes and media type of what the frame asks for, if it may."""
    return f"/api/frames/{services.get(Kept).issue(Ticket(load))}/{quote(page)}"


async def framed_file(folder: Path, path: Path) -> Framed | None:
    """Both are resolved."""
    if path.is_relative_to(folder) and path.suffix.lower() in TYPES:
        return await asyncio.to_thread(_content, path), TYPES[path.suffix.lower()]
    return None


def table_rows(path: Path) -> Iterator[list[str]]:
    with open_file(path) as file:
        if b"\0" in (start := file.read(SAMPLE_BYTES)) and not encoding_of(start):
            raise Problem("This file is not text; save it as CSV.", "此文件不是文本，请将其另存为 CSV。")
        yield from Rows(file, "\t" if path.suffix.lower() == ".tsv" else ",").all(file)


def _content(path: Path) -> bytes:
    with open_file(path) as file:
        data = file.read(DRAWN_BYTES["html"] + 1)
    if len(data) > DRAWN_BYTES["html"]:
        raise Problem(
            "A page cannot load a file of over 50 MB here; open the page in a browser.",
            "此处的页面不能加载超过 50 MB 的文件，请用浏览器打开该页面。",
        )
    if path.suffix.lower() in TEXT_TYPES and (text := Text.decode(data)):
        return text.content.encode()
    return data
