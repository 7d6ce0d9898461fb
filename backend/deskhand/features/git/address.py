"""A remote's address. Only HTTP, SSH and folders count, so none can name a program for git to run."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from deskhand.base.problems import Problem
from deskhand.features.git.config import Config
from deskhand.guard.egress.address import HOST_LOOPBACK, destination
from deskhand.guard.reach import Destination
from deskhand.guard.sandbox.environment import without_tokens
from deskhand.guard.sandbox.layout import real

PORTS = {"http": 80, "https": 443, "ssh": 22}
SHORT_SSH = re.compile(r"(?:\w[\w.+-]*@)?(\w[\w.-]+):(?![:-]|//).+")
LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Address:
    """`url` may hold a password, so only `shown` is for people and the model. A folder has no `host`."""

    url: str
    host: Destination | None = None
    is_ssh: bool = False

    @classmethod
    def parse(cls, url: str, base: Path) -> "Address":
        try:
            return cls._parse(url, base)
        except ValueError:
            shown = without_tokens(url)[:200]
            raise Problem(
                f"{shown!r} cannot be used as a remote; give an https:// or SSH address, or a folder.",
                f"Deskhand 无法使用地址 {shown!r}，请提供 https:// 或 SSH 地址，或一个文件夹。",
            ) from None

    @classmethod
    def _parse(cls, url: str, base: Path) -> "Address":
        if not url.isprintable() or url.startswith("-") or re.match(r"[\w+.-]*::", url):
            raise ValueError
        if short := SHORT_SSH.fullmatch(url):
            return cls(url, destination(short[1], PORTS["ssh"]), is_ssh=True)
        if "://" not in url:
            return cls(str(real(base / os.path.expanduser(url))))
        parts = urlsplit(url)
        if parts.scheme == "file" and not parts.netloc:
            return cls(str(real(Path(unquote(parts.path)))))
        # Programs disagree about which host such an address names.
        is_ambiguous = re.search(r"[\\ ?#]", url) or parts.netloc.count("@") > 1 or parts.netloc[:1] == "-"
        if parts.scheme not in PORTS or is_ambiguous or (parts.scheme == "ssh" and "%" in parts.netloc):
            raise ValueError
        name = "localhost" if parts.hostname in LOOPBACK else parts.hostname or ""
        return cls(url, destination(name, parts.port or PORTS[parts.scheme]), is_ssh=parts.scheme == "ssh")

    @classmethod
    def rewritten(cls, url: str, config: Config, base: Path, *, pushing: bool = False) -> "Address":
        """By the user's own `insteadOf` settings, and never by a repository's."""
        for ending in (".pushinsteadof", ".insteadof")[not pushing :]:
            rules = [(old, key) for key, old in config.users if key.endswith(ending) and url.startswith(old)]
            if rules:
                old, key = max(rules, key=lambda rule: len(rule[0]))
                return cls.parse(key.removeprefix("url.").removesuffix(ending) + url[len(old) :], base)
        return cls.parse(url, base)

    @classmethod
    def of(cls, remote: str, config: Config, base: Path, *, pushing: bool = False) -> "Address":
        if remote not in config.remotes:
            known = ", ".join(config.remotes) or "—"
            raise Problem(
                f"This repository has no remote named {remote} (it has: {known}); add one first.",
                f"此仓库没有名为 {remote} 的远程仓库（现有：{known}），请先添加。",
            )
        if pushing and (own := config.values.get(f"remote.{remote}.pushurl")):
            return cls.rewritten(own, config, base)
        return cls.rewritten(config.values[f"remote.{remote}.url"], config, base, pushing=pushing)

    @property
    def shown(self) -> str:
        return without_tokens(self.url)

    @property
    def folder(self) -> Path | None:
        return None if self.host else Path(self.url)

    @property
    def from_sandbox(self) -> str:
        """Without a password. There, this machine's `localhost` has another name."""
        if self.host and self.host.host == "localhost":
            return urlsplit(self.url)._replace(netloc=f"{HOST_LOOPBACK}:{self.host.port}").geturl()
        return self.shown
