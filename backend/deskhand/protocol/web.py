"""Search engines, as clients see them. No key is ever among it."""

import re
from typing import Literal, get_args

from pydantic import Field, field_validator

from deskhand.protocol.safety import Editable
from deskhand.protocol.shape import Shape, Words

FreeEngine = Literal["duckduckgo", "bing", "yahoo", "baidu", "360"]
KeyedEngine = Literal["tavily", "brave"]
EngineName = Literal[KeyedEngine, "searxng", FreeEngine]
FREE: tuple[FreeEngine, ...] = get_args(FreeEngine)
ADDRESS = r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:[1-9][0-9]{0,4})?(/[\w./~-]*)?"


class WebSettings(Editable):
    """`[web]` in `config.toml`. `engines` are those without a key, tried in this order after the others."""

    engines: list[FreeEngine] = Field(default_factory=lambda: list(FREE))
    searxng_url: str | None = Field(default=None, max_length=300)

    @field_validator("engines")
    @classmethod
    def _once_each(cls, engines: list[FreeEngine]) -> list[FreeEngine]:
        return list(dict.fromkeys(engines))

    @field_validator("searxng_url")
    @classmethod
    def _as_base(cls, url: str | None) -> str | None:
        url = (url or "").strip().rstrip("/")
        if url and not re.fullmatch(ADDRESS, url):
            raise ValueError("give its address without a password or query, such as http://localhost:8888")
        return re.sub(r"(?<!/)/search$", "", url) or None


class WebCall(Shape):
    """`environment` stands in for the backend's own variables, and is never stored."""

    environment: dict[str, str] | None = None


class SearchKey(WebCall):
    """An empty `key` removes the saved one."""

    key: str


class Engine(Shape):
    """One that needs a key uses a `saved` one, or else the one in that `variable`, if any."""

    name: EngineName
    title: Words
    in_use: bool
    saved: bool = False
    variable: str | None = None


class WebState(Shape):
    """`engines` has those in use in the order in which they are tried."""

    settings: WebSettings
    can_change: bool
    engines: list[Engine]


class EngineTest(Shape):
    """How one engine did on a trial search."""

    name: EngineName
    title: Words
    results: int
    seconds: float
    problem: Words | None
