"""What a server offers, kept on disk so that knowing it starts nothing."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from deskhand.base.files import write_atomically
from deskhand.features.mcp import names
from deskhand.features.mcp.configuration import Server


class ListedTool(BaseModel):
    """`name` is the model's, and `remote` the server's. Resources are reached by two tools of our own."""

    name: str = ""
    remote: str
    title: str = ""
    description: str = ""
    parameters: dict[str, Any]
    read_only: bool = False
    method: Literal["call", "list_resources", "read_resource"] = "call"

    def digest(self, server: Server) -> str:
        return names.digest(server.digest, self._digest)[:32]

    @cached_property
    def _digest(self) -> str:
        return names.digest(self.model_dump())

    def is_accepted(self, server: Server) -> bool:
        return self.read_only and self.digest(server) in server.choice.read_only


class PromptArgument(BaseModel):
    name: str
    required: bool


class ListedPrompt(BaseModel):
    name: str
    remote: str
    description: str
    arguments: list[PromptArgument]


class Listing(BaseModel):
    """`way` is how the server was reached, which is tried first next time."""

    digest: str
    way: str
    title: str = ""
    tools: list[ListedTool] = Field(default_factory=list)
    prompts: list[ListedPrompt] = Field(default_factory=list)


@lru_cache(maxsize=64)
def _parsed(path: Path, stamp: tuple[int, ...]) -> Listing:
    return Listing.model_validate_json(path.read_bytes())


def known(server: Server) -> Listing | None:
    path = server.kept("listing.json")
    try:
        status = path.stat()
        listing = _parsed(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except (OSError, ValidationError):
        return None
    return listing if listing.digest == server.digest else None


def keep(server: Server, listing: Listing) -> None:
    if (before := known(server)) is None or before.model_dump() != listing.model_dump():
        write_atomically(server.kept("listing.json"), listing.model_dump_json().encode(), private=True)
