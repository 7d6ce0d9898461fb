"""The tools that change a file's content."""

import asyncio
import os
from abc import abstractmethod
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError, writes
from deskhand.base.diffs import diff
from deskhand.base.files import write_resolved
from deskhand.base.text import Text
from deskhand.features.files import content
from deskhand.features.files.replacing import line_end_of, replace, with_line_ends
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Diff, Effect


class ChangeFile(Tool):
    """Works out the new text from the old, and writes it in the file's own encoding."""

    path: str

    # Whether the result stands on its own, so that a change made since the last read would be lost.
    needs_fresh_read: ClassVar[bool] = True
    must_exist: ClassVar[bool] = False

    @abstractmethod
    def change(self, before: str) -> str: ...

    async def effects(self, context: ToolContext) -> list[Effect]:
        path = context.resolve(self.path)
        if context.workspace.is_private(path):
            return [writes(path)]
        try:
            _, preview, _ = await asyncio.to_thread(self._plan, context, path)
        except (ToolError, OSError):
            # The error may quote the file, so outside the workspace it waits for the approval.
            if context.workspace.contains(path):
                raise
            return [writes(path)]
        return [writes(path, preview)]

    async def run(self, context: ToolContext) -> Result:
        return await asyncio.to_thread(self._write, context, context.resolve(self.path))

    def _plan(self, context: ToolContext, path: Path) -> tuple[bytes, Diff, bool]:
        """The bytes to write, their diff, and whether the model then knows the whole file."""
        before, stale = Text(""), False
        if self.must_exist or path.exists():
            data = content.load(path, self.path)
            stale = content.changed_since_seen(context.facts, path, data)
            if stale and self.needs_fresh_read:
                raise ToolError(
                    f"{self.path} has changed since you read it, and was left alone. Read it again."
                )
            if not os.access(path, os.W_OK):
                raise ToolError(f"{self.path} is read-only. Ask the user before changing its permissions.")
            before = content.decode(data, self.path)
        after = self.change(before.content)
        try:
            data = before.encode(after)
        except UnicodeEncodeError as error:
            raise ToolError(
                f"{self.path} is in {before.encoding}, which cannot hold {error.object[error.start]!r}. "
                "Leave that out, or convert the file to UTF-8 first."
            ) from None
        return data, diff(context.workspace.show(path), before.content, after), not stale

    def _write(self, context: ToolContext, path: Path) -> Result:
        data, change, known = self._plan(context, path)
        verb = "Changed" if path.exists() else "Created"
        write_resolved(path, data)
        text = f"{verb} {change.path} (+{change.added} -{change.removed} lines)."
        return Result(text, previews=[change], facts=content.seen(path, data) if known else {})


class WriteFile(ChangeFile):
    """Create a text file, with its folders, or replace all of one."""

    listed: ClassVar[bool] = True
    content: str

    def title(self, workspace: Workspace) -> Title:
        return Title("Write", "Wrote", "写入", workspace.name(self.path))

    def change(self, before: str) -> str:
        line_end = line_end_of(before)
        return self.content if line_end == "\n" else with_line_ends(self.content, line_end)


class AppendFile(ChangeFile):
    """Add text to the end of a file, creating it if needed. No line break is added."""

    keywords: ClassVar[str] = "append add log 追加 添加 末尾"
    needs_fresh_read: ClassVar[bool] = False
    content: str

    def title(self, workspace: Workspace) -> Title:
        return Title("Append to", "Appended to", "追加到", workspace.name(self.path))

    def change(self, before: str) -> str:
        return before + (with_line_ends(self.content, line_end_of(before)) if before else self.content)


class EditFile(ChangeFile):
    """Replace the exact text `old`, which must occur once, with `new`."""

    listed: ClassVar[bool] = True
    must_exist: ClassVar[bool] = True
    old: str
    new: str
    all: bool = Field(False, description="Replace every occurrence")

    def title(self, workspace: Workspace) -> Title:
        return Title("Edit", "Edited", "编辑", workspace.name(self.path))

    def change(self, before: str) -> str:
        return replace(before, self.old, self.new, everywhere=self.all)
