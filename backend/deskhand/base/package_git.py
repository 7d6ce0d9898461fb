"""One commit's files from a git address. Nothing is checked out, so no hook, filter or submodule runs."""

import asyncio
import re
import shutil
import tarfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from deskhand.base.entries import Entry, Unfit, one_line, place
from deskhand.base.processes import ProcessTree

MINUTES = 5
ADDRESS = re.compile(r"(?:(?:https?|ssh)://\w|file:///|\w[\w.+-]*@\w[\w.-]*:(?![:-]))[^\s\\]+")
# A page of GitHub, GitLab or Gitea that shows a folder or a file.
PAGE = re.compile(r"(https?://[^/]+/[^/]+/.+?)/(?:-/)?(tree|blob|src/(?:branch|tag|commit))/([^?]+).*")
# These outrank the repository's own attributes, which could start the user's filters or hide files.
ATTRIBUTES = "* -filter -text -ident -export-subst -export-ignore -working-tree-encoding\n"
SETTINGS = ("core.hooksPath=/dev/null", "fetch.recurseSubmodules=no", "gc.auto=0", "maintenance.auto=false")
UNATTENDED = {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "http:https:ssh:file", "LANGUAGE": "en"}


@dataclass(frozen=True)
class Remote:
    """`inside` is a branch, tag or commit and then a folder. Both may hold slashes."""

    url: str
    inside: tuple[str, ...] = ("HEAD",)

    @classmethod
    def parse(cls, source: str) -> "Remote | None":
        """A repository's address, with `#FOLDER` if wanted, or that of a page which shows a folder."""
        source = f"https://{source}" if source.startswith(("github.com/", "gitlab.com/")) else source
        if not (ADDRESS.fullmatch(source) and source.isprintable()):
            return None
        url, _, folder = source.partition("#")
        if page := PAGE.fullmatch(url):
            parts = unquote(page[3]).strip("/").split("/")
            return cls(page[1], tuple(parts[:-1] if page[2] == "blob" and parts[1:] else parts))
        return cls(url.partition("?")[0].rstrip("/"), ("HEAD", *filter(None, unquote(folder).split("/"))))

    @property
    def name(self) -> str:
        return self.inside[-1] if self.inside[1:] else re.split("[/:]", self.url)[-1].removesuffix(".git")

    async def export(
        self, environment: Mapping[str, str], most_bytes: int, scratch: Path, folder: Path
    ) -> None:
        git = partial(_git, scratch, environment)
        await git("init", "-q", "--bare", "--template=")
        (scratch / "info").mkdir(exist_ok=True)
        (scratch / "info/attributes").write_text(ATTRIBUTES)
        revision, path = self._split(await git("ls-remote", "--heads", "--tags", "--", self.url))
        await git("fetch", "-q", "--depth=1", "--no-tags", "--", self.url, revision)
        tree = f"FETCH_HEAD:{path}"
        sizes = re.findall(r"^\d+ blob \w+ +(\d+)\t", await git("ls-tree", "-r", "-l", tree), re.MULTILINE)
        if sum(map(int, sizes)) > most_bytes:
            raise Unfit(
                "it is too large; give the address of one folder in it",
                "它太大了，请提供其中某个文件夹的地址",
            )
        await git("archive", "--format=tar", "-o", "files.tar", tree)
        await asyncio.to_thread(_unpack, scratch / "files.tar", folder, most_bytes)

    def _split(self, listed: str) -> tuple[str, str]:
        known = set(re.findall(r"\trefs/(?:heads|tags)/(\S+)", listed))
        for count in range(len(self.inside), 0, -1):
            revision = "/".join(self.inside[:count])
            if revision in known or re.fullmatch("HEAD|[0-9a-f]{40}", revision):
                return revision, "/".join(self.inside[count:])
        name = one_line(self.inside[0])[:80]
        raise Unfit(
            f"it has no branch or tag {name}; check the address", f"其中没有分支或标签 {name}，请检查地址"
        )


def _unpack(archive: Path, folder: Path, most_bytes: int) -> None:
    with tarfile.open(archive) as tar:
        files = (Entry(m.name, m.size, m.mode, partial(tar.extractfile, m)) for m in tar if m.isfile())
        place(files, folder, most_bytes)


async def _git(folder: Path, environment: Mapping[str, str], *arguments: str) -> str:
    if not (program := shutil.which("git", path=environment.get("PATH"))):
        raise Unfit(
            "git is not installed; install it, or use a ZIP file", "未安装 git，请安装它，或改用 ZIP 文件"
        )
    output = bytearray()
    argv = [program, *(part for setting in SETTINGS for part in ("-c", setting)), *arguments]
    variables = {**environment, **UNATTENDED, "GIT_DIR": str(folder)}
    process = await ProcessTree.start(argv, folder, variables, output.extend)
    try:
        await asyncio.wait_for(process.wait(), MINUTES * 60)
    except TimeoutError:
        raise Unfit(
            f"git took more than {MINUTES} minutes; try again, or use a ZIP file",
            f"git 运行超过 {MINUTES} 分钟，请重试，或改用 ZIP 文件",
        ) from None
    finally:
        await process.end()
    said = output.decode(errors="replace")
    if process.exit_code:
        first = next((line for line in said.splitlines() if line.startswith("fatal: ")), said)
        cause = one_line(re.sub(r"(?<=://)\S*@", "", first.removeprefix("fatal: ").strip()))[:200]
        raise Unfit(
            f"git could not get it ({cause}); check the address, and that `git clone` works with it",
            f"git 无法获取（{cause}），请检查地址，并确认 `git clone` 可用",
        )
    return said
