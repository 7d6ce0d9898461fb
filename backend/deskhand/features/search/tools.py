"""The glob and grep tools."""

import os
import re
from collections.abc import Callable
from contextlib import aclosing
from itertools import islice
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError, reads
from deskhand.base.text import Text
from deskhand.features.search import ripgrep
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect

FILES_AT_MOST = 500
LINES_AT_MOST = 200
LINE_LENGTH = 400
WILDCARD = re.compile(r"[*?\[{]")
IGNORED_HINT = "Files in .gitignore were skipped; ignored=true includes them."


def _filters(glob: str, ignored: bool) -> list[str]:
    """ripgrep's own --glob overrides .gitignore, so it narrows by file name only and `_matcher` decides."""
    name = glob.rpartition("/")[2].replace("**", "*")
    narrows = name.strip("*") and ":" not in name and name.count("{") == name.count("}")
    by_name = [f"--type-add=wanted:{name}", "--type=wanted"] if narrows else []
    return [*by_name, "--glob=!.git", *(["--no-ignore"] if ignored else [])]


def _matcher(glob: str) -> Callable[[str], bool]:
    """As in .gitignore, a pattern without a slash matches at any depth."""
    from wcmatch import glob as globs

    pattern = glob.removeprefix("./").lstrip("/") if "/" in glob else f"**/{glob or '*'}"
    return globs.compile(pattern, flags=globs.GLOBSTAR | globs.BRACE | globs.DOTGLOB).match


class Glob(Tool):
    """Find files by name, such as *.md (at any depth) or src/**/*.py."""

    listed: ClassVar[bool] = True
    pattern: str
    path: str = ""
    ignored: bool = Field(False, description="Include git-ignored files")

    def title(self, workspace: Workspace) -> Title:
        return Title("Find files", "Looked for files", "查找文件", self.pattern)

    def _split(self, context: ToolContext) -> tuple[Path, str]:
        """The folders that the pattern starts with are where the search starts."""
        parts = self.pattern.replace(os.sep, "/").split("/")
        fixed = next((i for i, part in enumerate(parts) if WILDCARD.search(part)), len(parts) - 1)
        folder = "".join(f"{part}/" for part in parts[:fixed])
        rest = "/".join(parts[fixed:]) or "**"
        return context.resolve(os.path.join(self.path, folder)), f"/{rest}" if folder else rest

    async def effects(self, context: ToolContext) -> list[Effect]:
        return [reads(self._split(context)[0])]

    async def run(self, context: ToolContext) -> Result:
        workspace = context.workspace
        folder, pattern = self._split(context)
        if not folder.is_dir():
            raise ToolError(f"{workspace.show(folder)} is not a folder.")
        found: list[str] = []
        matches = _matcher(pattern)
        search = ripgrep.records(["--files", "--null", *_filters(pattern, self.ignored)], folder, b"\0")
        async with aclosing(search):
            async for names in search:
                found += filter(matches, map(os.fsdecode, names))
        paths = (os.path.join(folder, name) for name in sorted(found))
        visible = (path for path in paths if not context.policy.conceals(path, folder))
        lines = list(map(workspace.show, islice(visible, FILES_AT_MOST)))
        if more := sum(1 for _ in paths):
            lines.append(f"[{more:,} more. Narrow the pattern.]")
        return Result("\n".join(lines) or f"No files match. {'' if self.ignored else IGNORED_HINT}")


class Grep(Tool):
    """Search file contents with a regular expression. Gives path:line:text."""

    listed: ClassVar[bool] = True
    pattern: str
    path: str = ""
    glob: str = ""
    ignore_case: bool = False
    context: int = Field(0, ge=0, le=20, description="Lines around each match")
    ignored: bool = Field(False, description="Include git-ignored files")

    def title(self, workspace: Workspace) -> Title:
        return Title("Search for", "Searched for", "搜索", self.pattern)

    async def effects(self, context: ToolContext) -> list[Effect]:
        return [reads(context.resolve(self.path))]

    async def run(self, context: ToolContext) -> Result:
        target = context.resolve(self.path)
        if not (target.is_dir() or target.is_file()):
            raise ToolError(f"{self.path} is not a file or folder.")
        found = await self._search(context, target, "auto")
        if not self.pattern.isascii():
            # ripgrep knows UTF-8 and UTF-16 by itself.
            western = all(character <= "\xff" for character in self.pattern)
            found = await self._search(context, target, "windows-1252" if western else "gb18030") | found
        lines = [found[place] for place in sorted(found)]
        if len(lines) > LINES_AT_MOST:
            lines[LINES_AT_MOST:] = ["[There are more matches. Narrow the pattern, path or glob.]"]
        return Result("\n".join(lines) or f"No matches. {'' if self.ignored else IGNORED_HINT}")

    async def _search(self, context: ToolContext, target: Path, encoding: str) -> dict[tuple[str, int], str]:
        folder, subject = (
            (target, ".") if target.is_dir() else (target.parent, os.path.join(".", target.name))
        )
        arguments = [
            *(
                "--null",
                "--line-number",
                "--with-filename",
                "--no-heading",
                "--no-context-separator",
                "--crlf",
            ),
            *(f"--max-columns={LINE_LENGTH}", "--max-columns-preview", f"--context={self.context}"),
            *(f"--encoding={encoding}", "--ignore-case" if self.ignore_case else "--case-sensitive"),
            *_filters(self.glob, self.ignored),
            *(f"--regexp={self.pattern}", "--", subject),
        ]
        found: dict[tuple[str, int], str] = {}
        matches = _matcher(self.glob)
        async with aclosing(ripgrep.records(arguments, folder, b"\n")) as search:
            async for records in search:
                for record in records:
                    if not (match := re.match(rb"(.*?)\0(\d+)([:-])(.*?)\r?$", record, re.DOTALL)):
                        continue
                    name = os.path.normpath(os.fsdecode(match[1]))
                    path = os.path.join(folder, name)
                    if not matches(name) or context.policy.conceals(path, target):
                        continue
                    text = Text.decode(match[4]) or Text(match[4].decode(errors="replace"))
                    shown, line, mark = context.workspace.show(path), int(match[2]), match[3].decode()
                    found[shown, line] = f"{shown}{mark}{line}{mark}{text.content}"
                    if len(found) > LINES_AT_MOST:
                        return found
        return found
