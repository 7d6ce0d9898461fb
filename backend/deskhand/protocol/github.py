"""The GitHub connection, as clients see it. No token is ever among it."""

import re
from typing import Literal

from pydantic import Field, field_validator

from deskhand.protocol.safety import Editable
from deskhand.protocol.shape import Shape, Words

LimitName = Literal["core", "search", "code_search"]
PUBLIC = "https://github.com"
ORIGIN = r"(https://[a-z0-9-]+(\.[a-z0-9-]+)*|http://(localhost|127\.0\.0\.1))(:[1-9][0-9]{0,4})?"


class GitHubSettings(Editable):
    """`[github]` in `config.toml`. `client_id` is that of an OAuth app with the device flow switched on."""

    url: str = Field(default=PUBLIC, max_length=300)
    client_id: str | None = Field(default=None, max_length=200)

    @field_validator("url")
    @classmethod
    def _as_origin(cls, url: str) -> str:
        url = url.strip().lower().rstrip("/").removesuffix("/api/v3") or PUBLIC
        url = url if "://" in url else f"https://{url}"
        if not re.fullmatch(ORIGIN, url):
            raise ValueError("give the site's https:// address without a path, such as https://github.com")
        return re.sub(r"^https://(www\.|api\.)github\.com$", PUBLIC, url.removesuffix(":443"))


class GitHubCall(Shape):
    """`environment` stands in for the backend's own variables, and is never stored."""

    environment: dict[str, str] | None = None


class GitHubToken(GitHubCall):
    token: str


class DeviceSignIn(Shape):
    """The user enters `code` at `url`. With a `problem`, it has ended in vain."""

    code: str
    url: str
    problem: Words | None = None


class GitHubState(Shape):
    """The token in use is a `saved` one, or else the one in that `variable`, if any."""

    settings: GitHubSettings
    can_change: bool
    saved: bool
    variable: str | None
    device: DeviceSignIn | None


class RateLimit(Shape):
    """`resets_at` is in seconds since 1970."""

    name: LimitName
    remaining: int
    limit: int
    resets_at: int


class GitHubStanding(Shape):
    """An app's token has no `login`, and a server without throttling no `limits`."""

    url: str
    saved: bool
    variable: str | None
    login: str | None
    limits: list[RateLimit]
