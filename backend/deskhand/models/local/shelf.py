"""The folder of local models: for each, a GGUF file and a record of where it came from."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from deskhand.base.files import write_atomically
from deskhand.base.home import Home
from deskhand.base.problems import NotFound

NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,99}")


@dataclass(frozen=True)
class Record:
    """`window` is what fits this computer and `trained` the most that it takes; 0 until it is whole."""

    source: str
    size: int = 0
    window: int = 0
    trained: int = 0
    tools: bool | None = None


class Shelf:
    def __init__(self, home: Home) -> None:
        self.folder = home.path / "models"

    def file(self, name: str) -> Path:
        if not NAME.fullmatch(name):
            raise missing(name)
        return self.folder / f"{name}.gguf"

    def record_file(self, name: str) -> Path:
        return self.file(name).with_suffix(".json")

    def record(self, name: str) -> Record | None:
        try:
            return Record(**json.loads(self.record_file(name).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def records(self) -> dict[str, Record]:
        """Of unfinished downloads too."""
        names = sorted(path.stem for path in self.folder.glob("*.json") if NAME.fullmatch(path.stem))
        return {name: record for name in names if (record := self.record(name))}

    def ready(self, name: str) -> Record | None:
        record = self.record(name)
        return record if record and record.window and self.file(name).exists() else None

    def note(self, name: str, record: Record) -> None:
        write_atomically(self.record_file(name), json.dumps(asdict(record)).encode())


def missing(name: str) -> NotFound:
    return NotFound(
        f"There is no local model '{name}'; download one in Settings or with `deskhand model pull`.",
        f"没有本地模型“{name}”，请在设置中或用 `deskhand model pull` 下载。",
    )
