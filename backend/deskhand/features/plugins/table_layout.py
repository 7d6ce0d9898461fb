"""Finding the table in a file's rows: under its title, above its total and notes, between blank rows."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from deskhand.base.problems import Problem
from deskhand.features.plugins.table_numbers import is_number

FIRST_ROWS = 50
MOST_COLUMNS = 200
YEAR = re.compile(r"(19|20)\d\d")
TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt|[合总小] *计)[:：]?", re.IGNORECASE)


def _filled(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    """Without blank rows, or blank cells at their ends."""
    for row in rows:
        cells = [unicodedata.normalize("NFC", cell.strip()) for cell in row[:MOST_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield cells


def _named(header: list[str], width: int) -> list[str]:
    names: list[str] = []
    for place, cell in itertools.zip_longest(range(1, width + 1), header, fillvalue=""):
        name = " ".join(str(cell).split())[:100] or f"#{place}"
        while name in names:
            name += f" #{place}"
        names.append(name)
    return names


class Table:
    """Its rows can be gone through once. `notes` then says what was odd about them."""

    def __init__(self, rows: Iterable[list[str]]) -> None:
        rest = _filled(rows)
        first = list(itertools.islice(rest, FIRST_ROWS))
        if not first:
            raise Problem("This file is empty; choose another.", "此文件是空的，请选择其他文件。")
        widths = Counter(len(row) for row in first if len(row) > 1)
        usual = max(widths, key=lambda width: (widths[width], width), default=1)
        # A stray comma in a list of one column does not make it a table of two.
        usual = usual if widths.total() > 1 else 1
        start = next(place for place, row in enumerate(first) if len(row) >= usual)
        is_data = any(is_number(cell) and not YEAR.fullmatch(cell) for cell in first[start])
        self._header = [] if is_data else first[start]
        self._rows = itertools.chain(first[start + (not is_data) :], rest)
        self.names = _named(self._header, max(map(len, first[start:])))
        self.notes: list[tuple[str, str]] = []

    def __iter__(self) -> Iterator[list[str]]:
        width, overlong, passed = len(self.names), 0, list[str]()
        # Rows of one cell are notes if the table ends with them.
        lone: list[list[str]] = []
        for row in self._rows:
            label = next(filter(None, row))
            if TOTAL.fullmatch(label) and width > 1:
                passed.append(label)
            elif len(row) == 1 and width > 1:
                lone.append(row)
            elif row != self._header:
                for cells in (*lone, row):
                    yield cells + [""] * (width - len(cells))
                lone.clear()
                overlong += len(row) > (len(self._header) or width)
        if passed := passed + [row[0] for row in lone]:
            self.notes.append(
                (
                    f"Rows left out as totals or notes: {len(passed):,}, such as “{passed[0][:40]}”.",
                    f"已略去 {len(passed):,} 行合计或备注，如“{passed[0][:40]}”。",
                )
            )
        if overlong:
            self.notes.append(
                (
                    f"Rows with more cells than the header: {overlong:,}; check them for unquoted commas.",
                    f"有 {overlong:,} 行的单元格多于表头，请检查其中是否有未加引号的逗号。",
                )
            )
