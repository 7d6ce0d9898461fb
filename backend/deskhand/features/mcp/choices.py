"""What the user has decided about servers. It lies in Deskhand's own data, which the agent cannot reach."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from deskhand.base.account import Account
from deskhand.base.files import write_atomically
from deskhand.base.locks import ProcessLock


class Choice(BaseModel):
    """`read_only` holds the digests of accepted tools, and `scopes` those that a refusal asked for."""

    approved: bool = False
    enabled: bool = True
    read_only: list[str] = Field(default_factory=list)
    scopes: list[str] = Field(default_factory=list)


def _path(account: Account, identity: str) -> Path:
    return account.folder / "mcp" / f"{identity}.choice.json"


def lock(account: Account, name: str = "mcp") -> ProcessLock:
    return ProcessLock(account.installation.home.locks / name)


def read(account: Account, identity: str) -> Choice:
    try:
        return Choice.model_validate_json(_path(account, identity).read_bytes())
    except (OSError, ValidationError):
        return Choice()


@contextmanager
def changing(account: Account, identity: str) -> Iterator[Choice]:
    with lock(account):
        yield (choice := read(account, identity))
        write_atomically(_path(account, identity), choice.model_dump_json().encode(), private=True)
