"""Files, folders and commits."""

import asyncio
import base64
import re
from typing import Any, ClassVar

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext, ToolError
from deskhand.base.text import Text
from deskhand.features.github.api import Api, Json
from deskhand.features.github.places import Place, is_address
from deskhand.features.github.refusals import Refused
from deskhand.features.github.tools import wording
from deskhand.features.github.tools.contract import InRepository, Paged, Reading
from deskhand.features.github.tools.wording import line, lines, quoted
from deskhand.guard.workspace import Workspace

SHOWN_CHARACTERS = 25_000
LINE_CHARACTERS = 2000
# A URL does not say where a branch with slashes in its name ends and the path begins.
REF_SEGMENTS = 4
FOLDER_ENTRIES = 1000
COMMIT_FILES = 300


def _contents(place: Place, path: list[str]) -> str:
    return place.route("contents", *path) + "/" * (not path)


def _entry(item: Json) -> str:
    if item["type"] == "dir":
        return line(f"{item['name']}/")
    return line(item["name"], f"{item['size']:,} bytes" if item["type"] == "file" else item["type"])


class GithubFile(InRepository, Reading):
    """Read a file, or list a folder, in a GitHub repository without cloning it."""

    keywords: ClassVar[str] = "contents source code directory tree readme blob 远程 仓库 文件 目录 源码 读取"
    path: str = Field("", description="Path or URL. Default: the top folder")
    ref: str | None = Field(None, description="Branch, tag or commit")
    start: int | None = Field(None, ge=1, description="First line")

    def title(self, workspace: Workspace) -> Title:
        return Title("Read on GitHub:", "Read on GitHub:", "读取 GitHub 文件", self.named(self.path) or "/")

    async def _find(self, api: Api, place: Place) -> tuple[str | None, list[str], Any]:
        pasted = list(place.after("blob", "tree", "raw", "blame"))
        if pasted[:2] in (["refs", "heads"], ["refs", "tags"]):
            del pasted[:2]
        readings = [("/".join(pasted[:n]), pasted[n:]) for n in range(1, min(len(pasted), REF_SEGMENTS) + 1)]
        if self.path and not is_address(self.path, api.site):
            path = [part for part in self.path.split("/") if part not in ("", ".")]
            readings = [("/".join(pasted) if place.after("tree") else "", path)]
        *likely, last = readings or [("", [])]
        for ref, path in likely:
            try:
                return self.ref or ref, path, await api.get(_contents(place, path), ref=self.ref or ref)
            except Refused as refused:
                if refused.status != 404:
                    raise
        ref, path = last
        return self.ref or ref, path, await api.get(_contents(place, path), ref=self.ref or ref)

    async def read(self, api: Api, context: ToolContext) -> str:
        place = await self.place(context, self.path)
        ref, path, found = await self._find(api, place)
        heading = line(f"{place}/{'/'.join(path)}", ref)
        if isinstance(found, list):
            entries = map(_entry, sorted(found, key=lambda item: item["type"] != "dir"))
            return lines(heading, *entries, "[GitHub lists no more]" * (len(found) >= FOLDER_ENTRIES))
        if found["type"] != "file":
            return line(heading, found["type"], found.get("target") or found.get("submodule_git_url"))
        # Above 1 MB the content does not come with the description.
        whole = found["encoding"] == "base64"
        data = base64.b64decode(found["content"]) if whole else await api.raw(_contents(place, path), ref=ref)
        if (text := await asyncio.to_thread(Text.decode, data)) is None:
            return line(heading, f"binary, {len(data):,} bytes", found.get("html_url"))
        marked = re.match(r"L([1-9]\d{0,8})", place.fragment)
        return _window(heading, text.content, self.start or (int(marked[1]) if marked else 1))


def _window(heading: str, content: str, start: int) -> str:
    rows = content.removesuffix("\n").split("\n")
    if start > len(rows):
        raise ToolError(f"The file has only {len(rows):,} lines.")
    shown, room = [], SHOWN_CHARACTERS
    for row in rows[start - 1 :]:
        shown.append(row.removesuffix("\r") if len(row) <= LINE_CHARACTERS else f"{row[:LINE_CHARACTERS]}[…]")
        if (room := room - len(shown[-1]) - 1) < 0:
            break
    end = start + len(shown) - 1
    more = [f"[There is more: start={end + 1}]"] * (end < len(rows))
    return "\n".join([f"{heading} · lines {start}-{end} of {len(rows)}", *shown, *more])


class GithubCommits(InRepository, Paged):
    """List the commits of a GitHub repository, newest first."""

    keywords: ClassVar[str] = "remote history recent changes log 远程 提交记录 历史 最近"
    ref: str | None = Field(None, description="Branch, tag or commit")
    path: str | None = None
    author: str | None = None
    since: str | None = Field(None, pattern=r"^\d{4}-\d\d-\d\d$", description="YYYY-MM-DD, in UTC")

    def title(self, workspace: Workspace) -> Title:
        return Title("List GitHub commits", "Listed GitHub commits", "列出 GitHub 提交", self.named(self.ref))

    async def read(self, api: Api, context: ToolContext) -> str:
        place = await self.place(context)
        listing = await api.pages(
            place.route("commits"),
            self.limit,
            self.skip,
            sha=self.ref or "/".join(place.after("commits", "tree")),
            path=self.path,
            author=self.author,
            since=self.since and f"{self.since}T00:00:00Z",
        )
        return self.rows(f"Commits of {place}", listing, wording.commit)


class GithubCommit(InRepository, Reading):
    """Read one commit on GitHub with its diff, or compare two branches, tags or commits."""

    keywords: ClassVar[str] = "patch sha difference between 提交 详情 差异 比较 对比"
    ref: str = Field(description="Commit, `base...head` or URL")

    def title(self, workspace: Workspace) -> Title:
        return Title("Read GitHub commit", "Read GitHub commit", "查看 GitHub 提交", self.named(self.ref))

    async def read(self, api: Api, context: ToolContext) -> str:
        place, ref = await self.place(context, self.ref), self.ref.strip()
        if is_address(ref, api.site):
            in_pull = place.after("pull")[2:]
            ref = "/".join(place.after("commit", "commits", "compare") or in_pull)
        if "..." in ref:
            found = await api.get(place.route("compare", *ref.split("/")))
            heading = line(f"{place} {ref}", f"{found['ahead_by']} ahead", f"{found['behind_by']} behind")
            told = lines(*map(wording.commit, found["commits"]))
        else:
            found = await api.get(place.route("commits", *ref.split("/")))
            heading = f"{place} {wording.commit(found)}"
            told = quoted(found["commit"]["message"].partition("\n")[2])
        files = found.get("files") or []
        cut = f"[Only the first {COMMIT_FILES} files]" * (len(files) >= COMMIT_FILES)
        return lines(heading, found["html_url"], told, *map(wording.changed_file, files), cut)
