"""What a server sends back, as the model takes it."""

import base64
import contextlib
import json
import mimetypes
import os
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import mcp_types as types

from deskhand.agent import attachments
from deskhand.agent.tool import Result
from deskhand.base.files import write_atomically
from deskhand.base.problems import Problem
from deskhand.protocol.messages import Attachment

MOST_IMAGES = 8
PNG = b"\x89PNG\r\n\x1a\n"


def _mended(image: bytes) -> bytes:
    """A browser skips a PNG's damaged optional chunks, so servers ship them. Pillow refuses the image."""
    if not image.startswith(PNG):
        return image
    kept, at = [PNG], len(PNG)
    while at < len(image):
        chunk = image[at : at + 12 + int.from_bytes(image[at : at + 4])]
        if not chunk[4:5].islower() or zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:]):
            kept.append(chunk)
        at += len(chunk)
    return b"".join(kept)


class Reader:
    """Content as text. What is not text is saved in `folder`, or else only named."""

    def __init__(self, folder: Path | None) -> None:
        self.images: list[Attachment] = []
        self._folder = folder

    def text(self, blocks: Sequence[Any]) -> str:
        return "\n".join(map(self._block, blocks))

    def _block(self, block: Any) -> str:
        match block:
            case types.TextContent():
                return block.text
            case types.EmbeddedResource():
                return self._block(block.resource)
            case types.TextResourceContents():
                return f"[Resource {block.uri}]\n{block.text}"
            case types.BlobResourceContents():
                return f"[Resource {block.uri}]\n{self._binary(block.blob, block.mime_type or '')}"
            case types.ImageContent() | types.AudioContent():
                return self._binary(block.data, block.mime_type)
        return f"[Resource {block.uri}: {block.name}. {block.description or ''}".strip() + "]"

    def _binary(self, encoded: str, kind: str) -> str:
        try:
            data = base64.b64decode(encoded.rpartition(",")[2])
        except ValueError:
            return f"[{kind} data that is damaged]"
        if kind.startswith("text/"):
            return data.decode(errors="replace")
        if self._folder is None:
            return f"[{kind} data, left out]"
        if kind.startswith("image/") and len(self.images) < MOST_IMAGES:
            with contextlib.suppress(Problem):
                self.images.append(attachments.keep(self._folder, "image", _mended(data)))
                return f"[Image {len(self.images)}]"
        path = self._folder / f"mcp-{os.urandom(4).hex()}{mimetypes.guess_extension(kind) or '.bin'}"
        write_atomically(path, data)
        return f"[{kind} data of {len(data):,} bytes, saved as {path}]"


def result_of(outcome: types.CallToolResult, folder: Path) -> Result:
    reader = Reader(folder)
    text = reader.text(outcome.content)
    if (data := outcome.structured_content) is not None and not _is_said(data, outcome.content):
        text = f"{text}\n{json.dumps(data, ensure_ascii=False)}".lstrip("\n")
    return Result(text, failed=outcome.is_error, images=reader.images)


def _is_said(data: Any, content: Sequence[Any]) -> bool:
    """Most servers repeat their structured content in the blocks, bare or inside one key."""
    forms = [data, *data.values()] if isinstance(data, dict) and len(data) == 1 else [data]
    said: list[Any] = [[block.model_dump(by_alias=True, exclude_none=True, mode="json") for block in content]]
    for text in (block.text for block in content if isinstance(block, types.TextContent)):
        try:
            said += [text, json.loads(text)]
        except (ValueError, RecursionError):
            said.append(text)
    return any(form in said for form in forms)
