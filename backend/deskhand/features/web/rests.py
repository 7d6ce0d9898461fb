"""Until when each service is left alone. It is a file, since every `deskhand run` may be a new process."""

import contextlib
import json
import time

from deskhand.base.account import Account


class Rests:
    def __init__(self, account: Account) -> None:
        self._file = account.folder / "cache" / "search.json"

    def _read(self) -> dict[str, float]:
        try:
            return {name: float(until) for name, until in json.loads(self._file.read_bytes()).items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def left(self, name: str) -> float:
        return max(0, self._read().get(name, 0) - time.time())

    def set(self, name: str, seconds: float) -> None:
        if seconds or self.left(name):
            with contextlib.suppress(OSError):
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.write_text(json.dumps(self._read() | {name: time.time() + seconds}))
