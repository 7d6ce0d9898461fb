"""Faults that a person can fix. Each is one sentence with the cause and the fix, in both languages."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deskhand.protocol.shape import Words


class Problem(Exception):
    def __init__(self, en: str, zh: str) -> None:
        super().__init__(en)
        self.en = en
        self.zh = zh

    @property
    def words(self) -> Words:
        # Imported here because the CLI raises problems without ever loading pydantic.
        from deskhand.protocol.shape import Words

        return Words(en=self.en, zh=self.zh)


class NotFound(Problem):
    """The thing does not exist, or belongs to someone else."""


class Conflict(Problem):
    """The request is sound, but the conversation is in no state for it."""
