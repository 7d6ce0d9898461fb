"""A repository, and perhaps something in it, from an address as it was pasted or from a folder's remotes."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from deskhand.agent.tool import ToolError
from deskhand.features.github.api import route
from deskhand.features.github.site import Site
from deskhand.guard.sandbox.repository import find_repository
from deskhand.protocol.github import PUBLIC

NAME = re.compile(r"[\w.-]{1,100}", re.ASCII)
ADDRESS = re.compile(
    r"(?:[a-z+]+://(?:[^/@]*@)?|(?P<short_ssh>[\w.-]+@)|(?=[\w-]+\.[\w.-]+[/:]))"
    r"(?P<host>[\w.-]+)(?(short_ssh)|(?::\d+(?=/))?)[/:]"
    r"(?P<path>[^?#]*)(?:\?[^#]*)?(?:#(?P<fragment>.*))?",
    re.ASCII | re.IGNORECASE,
)
RAW_HOST = "raw.githubusercontent.com"
REMOTE = re.compile(r'^[ \t]*\[remote "([^"\n]+)"\][^[]*?^[ \t]*url\s*=\s*"?([^\s"]+)', re.MULTILINE)
CONFIG_CHARACTERS = 2**20


@dataclass(frozen=True)
class Place:
    """`rest` is what followed the repository in its address, such as `pull`, `12`, `files`."""

    owner: str
    name: str
    rest: tuple[str, ...] = ()
    fragment: str = ""

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}"

    def route(self, *parts: str | int) -> str:
        return route("repos", self.owner, self.name, *parts)

    def after(self, *kinds: str) -> tuple[str, ...]:
        return self.rest[1:] if self.rest[:1] and self.rest[0] in kinds else ()


def _hosts(site: Site) -> tuple[str, ...]:
    host = site.name.partition(":")[0]
    return (host, f"www.{host}", f"ssh.{host}", RAW_HOST) if site.url == PUBLIC else (host,)


def is_address(text: str, site: Site) -> bool:
    """Without a scheme it might be a path or a branch, unless it starts with the site's name."""
    found = ADDRESS.fullmatch(text.strip(" <>"))
    return bool(found and ("://" in text or found["host"].lower() in _hosts(site)))


def segments(text: str, site: Site) -> tuple[list[str], str]:
    """The path and the fragment of an address on this site, or of a short form such as `owner/name#12`."""
    text = text.strip().strip("<>")
    if found := ADDRESS.fullmatch(text):
        host, path, fragment = found["host"].lower(), found["path"], found["fragment"] or ""
        if host not in _hosts(site):
            raise ToolError(f"That address is on {host}, but the GitHub in the settings is {site.name}.")
    else:
        host, (path, _, fragment) = "", text.partition("#")
    parts = [unquote(part) for part in path.split("/") if part]
    return ([*parts[:2], "blob", *parts[2:]] if host == RAW_HOST else parts), fragment


def parse(text: str, site: Site) -> Place:
    parts, fragment = segments(text, site)
    if len(parts) < 2 or not all(NAME.fullmatch(part) and part.strip(".") for part in parts[:2]):
        raise ToolError("Name the repository as owner/name, or by its URL.")
    return Place(parts[0], parts[1].removesuffix(".git"), tuple(parts[2:]), fragment)


def of_folder(folder: Path, site: Site) -> Place:
    """The file is read as text, since running git would need the sandbox."""
    remotes: dict[str, str] = {}
    if (found := find_repository(folder)) and (config := found[1][0] / "config").is_file():
        with config.open(encoding="utf-8", errors="replace") as file:
            remotes = dict(REMOTE.findall(file.read(CONFIG_CHARACTERS)))
    for name in ("origin", "upstream", *remotes):
        address = ADDRESS.fullmatch(remotes.get(name, ""))
        if address and address["host"].lower() in _hosts(site):
            return parse(remotes[name], site)
    raise ToolError(f"The workspace has no remote on {site.name}; give `repo` as owner/name.")
