"""A CSV file read once into columns, so that choosing others does not read it again."""

import asyncio
import itertools
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from deskhand.base.problems import Problem
from deskhand.features.plugins import table_dates, table_numbers
from deskhand.features.plugins.reading import MOST_BYTES
from deskhand.features.plugins.table_layout import Table
from deskhand.features.previews.service import table_rows

SAMPLE_ROWS = 200
BATCH_ROWS = 500
LABEL_CHARACTERS = 200
KEPT_SECONDS = 120
NO_LABEL = re.compile(r"|-+|[(\[（].*[)\]）]|units?:?|单位：?", re.IGNORECASE)

Kind = Literal["number", "date", "text"]


def _kind(column: Iterable[str]) -> Kind:
    filled = [cell for cell in column if not table_numbers.is_missing(cell)]
    if table_dates.read(set(filled)) and not all(map(table_numbers.is_number, filled)):
        return "date"
    return "number" if sum(map(table_numbers.is_number, filled)) * 2 > len(filled) else "text"


def _units(row: list[str], below: list[list[str]]) -> list[str]:
    """The row's units, if it has words above numbers, and no value or label of its own."""
    units = []
    for cell, column in zip(row, zip(*below, strict=True), strict=False):
        kind = _kind(column)
        if table_numbers.is_number(cell) or table_dates.read({cell}):
            return []
        if kind == "text" and not NO_LABEL.fullmatch(cell):
            return []
        units += [cell] * (kind == "number" and not table_numbers.is_missing(cell))
    return units


class Columns:
    def __init__(self, path: Path) -> None:
        if os.path.isfile(path) and os.path.getsize(path) > MOST_BYTES:
            raise Problem(
                "This file is larger than 20 MB; ask the agent for a smaller extract of it.",
                "此文件超过 20 MB，请让智能体先从中提取较小的一份。",
            )
        table = Table(table_rows(path))
        rows, self.notes = iter(table), table.notes
        self.sample = list(itertools.islice(rows, SAMPLE_ROWS))
        if not self.sample:
            raise Problem(
                "This table has no rows; choose another file.", "此表格没有数据行，请选择其他文件。"
            )
        if units := ", ".join(_units(self.sample[0], self.sample[1:]))[:40]:
            del self.sample[0]
            self.notes.append(
                (
                    f"The row under the header is left out as units: “{units}”.",
                    f"表头下一行是单位，已略去：“{units}”。",
                )
            )
        self.kinds = {name: _kind(row[i] for row in self.sample) for i, name in enumerate(table.names)}
        self._cells: dict[str, list[str]] = {name: [] for name in table.names}
        # Equal cells share one string, which is most of the memory.
        shared: dict[str, str] = {}
        batch, self._length = self.sample, 0
        while batch:
            for cells, more in zip(self._cells.values(), zip(*batch, strict=False), strict=False):
                cut = [cell[:LABEL_CHARACTERS] for cell in more]
                cells += map(shared.setdefault, cut, cut)
            self._length += len(batch)
            batch = list(itertools.islice(rows, BATCH_ROWS))

    def cells(self, name: str | None) -> list[str]:
        return self._cells[name] if name else [""] * self._length


class LastRead:
    """One file's columns, until it changes or has gone unused for a while."""

    def __init__(self) -> None:
        self._kept: tuple[object, Columns] | None = None
        self._expiry: asyncio.TimerHandle | None = None

    async def columns(self, path: Path) -> Columns:
        edition = await asyncio.to_thread(_edition, path)
        if not (edition and self._kept and self._kept[0] == edition):
            self._forget()
            self._kept = edition, await asyncio.to_thread(Columns, path)
        if self._expiry:
            self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(KEPT_SECONDS, self._forget)
        return self._kept[1]

    def _forget(self) -> None:
        self._kept = None

    async def stop(self, conversation: str) -> None:
        """A table belongs to no run."""

    async def close(self) -> None:
        self._forget()


def _edition(path: Path) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
