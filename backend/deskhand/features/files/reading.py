"""Showing the model a file."""

import asyncio
import stat
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from deskhand.agent import attachments
from deskhand.agent.output import MAX_CHARACTERS
from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError, reads
from deskhand.features.files import content
from deskhand.features.files.folders import listing
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect

# Leaves room for the line that says how to go on.
PAGE_CHARACTERS = MAX_CHARACTERS - 300
QUICK_BYTES = 2**16


def _is_quick(path: Path) -> bool:
    """A small text file is read sooner than a thread wakes. A cloud placeholder has no blocks on disk."""
    try:
        status = path.stat()
    except OSError:
        return False
    on_disk = stat.S_ISREG(status.st_mode) and getattr(status, "st_blocks", 0) > 0
    return on_disk and status.st_size <= QUICK_BYTES and not attachments.is_image_name(path.name)


class ReadFile(Tool):
    """Read a text file or an image, or list a folder. Long files come in pages."""

    listed: ClassVar[bool] = True
    path: str
    offset: int | None = Field(None, description="First line, from 1; negative counts from the end")
    limit: int | None = Field(None, ge=1, description="Number of lines")
    column: int | None = Field(None, ge=1, description="First character, within a very long line")

    def title(self, workspace: Workspace) -> Title:
        return Title("Read", "Read", "读取", workspace.name(self.path))

    async def effects(self, context: ToolContext) -> list[Effect]:
        return [reads(context.resolve(self.path))]

    async def run(self, context: ToolContext) -> Result:
        path = context.resolve(self.path)
        if _is_quick(path):
            return self._read(context.workspace, path)
        return await asyncio.to_thread(self._read, context.workspace, path)

    def _read(self, workspace: Workspace, path: Path) -> Result:
        if path.is_dir():
            return Result(listing(path))
        data = content.load(path, self.path)
        facts = content.seen(path, data)
        if attachments.is_image_name(path.name):
            image = attachments.keep(workspace.files, path.name, data)
            return Result(f"The image {self.path} follows.", images=[image], facts=facts)
        text, remark = content.for_reading(data, self.path)
        shown = self._page(text) if text.strip() else f"({self.path} is empty or blank)"
        return Result(shown + remark, facts=facts)

    def _page(self, text: str) -> str:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if len(text) <= PAGE_CHARACTERS and not (self.offset or self.limit or self.column):
            return text
        lines = text.removesuffix("\n").split("\n")
        offset = self.offset or 1
        first = max(0, len(lines) + offset) if offset < 0 else offset - 1
        if first >= len(lines):
            raise ToolError(f"{self.path} has only {len(lines):,} lines.")
        skipped = (self.column or 1) - 1
        lines[first] = lines[first][skipped:]
        page = "\n".join(lines[first : first + min(self.limit or PAGE_CHARACTERS, PAGE_CHARACTERS)])
        if len(lines[first]) > PAGE_CHARACTERS:
            more = f"offset={first + 1}, column={skipped + PAGE_CHARACTERS + 1}"
            length = skipped + len(lines[first])
            page = page[:PAGE_CHARACTERS]
            return f"{page}\n\n[Line {first + 1} has {length:,} characters. Go on with {more}.]"
        if len(page) > PAGE_CHARACTERS:
            page = page[: page.rindex("\n", 0, PAGE_CHARACTERS + 1)]
        last = first + page.count("\n") + 1
        more = f" Go on with offset={last + 1}." if last < len(lines) else ""
        return f"{page}\n\n[Lines {first + 1}-{last} of {len(lines):,}.{more}]"
