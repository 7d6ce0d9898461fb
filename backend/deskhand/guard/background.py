"""The background jobs that may be writing, by conversation."""

from collections.abc import Callable, Sequence
from pathlib import Path


class Background:
    """`on_idle` is called with a conversation when its last such job has ended."""

    def __init__(self, on_idle: Callable[[str], None]) -> None:
        self._on_idle = on_idle
        self._jobs: dict[str, dict[str, Sequence[Path]]] = {}

    def started(self, conversation: str, job: str, folders: Sequence[Path]) -> None:
        self._jobs.setdefault(conversation, {})[job] = folders

    def ended(self, conversation: str, job: str) -> None:
        del self._jobs[conversation][job]
        if not self._jobs[conversation]:
            del self._jobs[conversation]
            self._on_idle(conversation)

    def folders(self, conversation: str) -> list[Path]:
        return list(
            dict.fromkeys(path for paths in self._jobs.get(conversation, {}).values() for path in paths)
        )
