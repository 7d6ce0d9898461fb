"""Which GitHub is meant, and the token that belongs to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.base.redaction import conceal
from deskhand.protocol.github import PUBLIC


@dataclass(frozen=True)
class Site:
    url: str

    @classmethod
    def of(cls, account: Account) -> "Site":
        return cls(account.installation.settings.read().github.url)

    @property
    def name(self) -> str:
        return self.url.partition("://")[2]

    @property
    def api(self) -> str:
        hosted = self.url == PUBLIC or self.url.endswith(".ghe.com")
        return f"https://api.{self.name}" if hosted else f"{self.url}/api/v3"

    @property
    def secret(self) -> str:
        """Named for the site, so that a change of address never takes the token along."""
        return f"github:{self.url}"

    def variable(self, environment: Mapping[str, str]) -> str | None:
        """The one that holds a token for this very site, as GitHub's CLI and its runners set them."""
        names: list[str] = []
        if (environment.get("GITHUB_SERVER_URL") or PUBLIC).lower().rstrip("/") == self.url:
            names += "GH_TOKEN", "GITHUB_TOKEN"
        if self.url != PUBLIC and environment.get("GH_HOST", "").lower() == self.name:
            names += "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"
        return next((name for name in names if environment.get(name, "").strip()), None)


@dataclass(frozen=True)
class Token:
    value: str = field(repr=False)
    variable: str | None = None

    @classmethod
    def checked(cls, text: str, variable: str | None = None) -> "Token":
        conceal(value := text.strip())
        if not re.fullmatch(r"[!-~]{1,2000}", value):
            raise Problem(
                f"{variable or 'That'} is not a GitHub token; copy it again, whole and with nothing else.",
                f"{variable + ' ' if variable else '这'}不是 GitHub 令牌，请重新完整复制，不要带上其他内容。",
            )
        return cls(value, variable)

    @classmethod
    async def find(cls, site: Site, account: Account, environment: Mapping[str, str]) -> "Token | None":
        if saved := await account.secret(site.secret):
            return cls(saved)
        variable = site.variable(environment)
        return cls.checked(environment[variable], variable) if variable else None
