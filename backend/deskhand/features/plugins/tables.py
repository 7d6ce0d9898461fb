"""A CSV file summed up by one or two of its columns, saying whatever was left out or taken on trust."""

import asyncio
import itertools
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import Literal

from pydantic import JsonValue

from deskhand.features.plugins import table_dates, table_numbers
from deskhand.features.plugins.manifest import Strict
from deskhand.features.plugins.reading import readable
from deskhand.features.plugins.session import Session
from deskhand.features.plugins.table_columns import Columns, LastRead

MOST_GROUPS = 1000
MOST_SERIES = 6
AGGREGATES: dict[str, Callable[[list[float]], float]] = {
    "sum": math.fsum,
    "mean": statistics.fmean,
    "median": statistics.median,
    "min": min,
    "max": max,
    "count": len,
}

Groups = Mapping[str, tuple[str, float | None]]


class Query(Strict):
    """What is left out, or names no column of this file, is chosen from the data."""

    x: str | None = None
    y: str | None = None
    series: str | None = None
    aggregate: Literal["sum", "mean", "median", "min", "max", "count"] = "sum"
    period: table_dates.Period | None = None
    decimal: table_numbers.Mark | None = None


class _Summary:
    def __init__(self, table: Columns, query: Query) -> None:
        self._sample, self._kinds = table.sample, table.kinds
        self._query = self._settled(query)
        self._notes: list[JsonValue] = []
        self._columns = [table.cells(name) for name in (query.x, query.y, query.series)]
        for note in table.notes:
            self._note(*note)

    def _note(self, en: str, zh: str) -> None:
        self._notes.append({"en": en, "zh": zh})

    def _settled(self, query: Query) -> Query:
        kinds = self._kinds
        if query.x not in kinds:
            query.x = min(kinds, key=lambda name: ("date", "text", "number").index(kinds[name]))
        numbers = [name for name in kinds if kinds[name] == "number"]
        if query.y not in numbers:
            query.y = next((name for name in reversed(numbers) if name != query.x), None)
        if query.y is None or query.aggregate == "count":
            query.y, query.aggregate = None, "count"
        query.series = query.series if query.series in kinds else None
        return query

    def _mark(self, column: set[str]) -> table_numbers.Mark | None:
        """By the column itself, or else by the table's other numbers."""
        places = [place for place, kind in enumerate(self._kinds.values()) if kind == "number"]
        others = (row[place] for row in self._sample for place in places)
        marked = (cell for cell in column if "." in cell or "," in cell)
        return table_numbers.mark_of(itertools.islice(marked, 5000)) or table_numbers.mark_of(others)

    def _values(self, column: list[str]) -> dict[str, float | None]:
        query, chosen, distinct = self._query, self._query.decimal, set(column)
        query.decimal = None
        if query.y is None:
            return {"": 1}
        mark = self._mark(distinct)
        if not mark and (either := next(filter(table_numbers.is_ambiguous, dict.fromkeys(column)), None)):
            mark = query.decimal = chosen or "."
            read = f"{table_numbers.number(either, mark):.15g}"
            self._note(
                f"“{either}” is read as {read}; if that is wrong, change the decimal mark.",
                f"“{either}”被读作 {read}，如有误请更改小数点符号。",
            )
        values = {cell: table_numbers.number(cell, mark or ".") for cell in distinct}
        if unread := [cell for cell in column if values[cell] is None and not table_numbers.is_missing(cell)]:
            self._note(
                f"Cells of {query.y} left out as not numbers: {len(unread):,}, such as “{unread[0][:40]}”.",
                f"{query.y} 中有 {len(unread):,} 个单元格不是数字，已略去，如“{unread[0][:40]}”。",
            )
        return values

    def _groups(self, column: list[str]) -> Groups:
        """Each cell's label, and its place on a scale if the column has one."""
        query, chosen = self._query, self._query.period
        query.period, kind = None, self._kinds[query.x or ""]
        filled = [cell for cell in dict.fromkeys(column) if not table_numbers.is_missing(cell)]
        if kind == "date" and (dates := table_dates.read(filled)):
            query.period = chosen or table_dates.finest(dates.values(), MOST_GROUPS)
            return table_dates.grouped(dates, query.period)
        if kind == "number":
            mark, spelled = self._mark(set(filled)) or ".", dict[float | None, str]()
            numbers = {cell: table_numbers.number(cell, mark) for cell in filled}
            if None not in numbers.values():
                return {cell: (spelled.setdefault(value, cell), value) for cell, value in numbers.items()}
        return {cell: (cell, None) for cell in column}

    def _kept(self, groups: Groups, column: list[str]) -> list[tuple[str, float | None]]:
        """In the order of their scale, or else of the file."""
        counts = Counter(groups[cell] for cell in column if cell in groups)
        if blank := len(column) - counts.total():
            self._note(
                f"Rows left out for having no {self._query.x}: {blank:,}.",
                f"有 {blank:,} 行的 {self._query.x} 为空，已略去。",
            )
        if len(counts) > MOST_GROUPS:
            self._note(
                f"Of {len(counts):,} values of {self._query.x}, the {MOST_GROUPS:,} commonest are shown.",
                f"{self._query.x} 共有 {len(counts):,} 个值，仅显示最常见的 {MOST_GROUPS:,} 个。",
            )
        common = dict(counts.most_common(MOST_GROUPS))
        return sorted((group for group in counts if group in common), key=lambda group: group[1] or 0)

    def result(self) -> dict[str, object]:
        xs, ys, names = self._columns
        groups, values = self._groups(xs), self._values(ys)
        kept, counts = self._kept(groups, xs), Counter(names)
        own = dict(counts.most_common(MOST_SERIES - (len(counts) > MOST_SERIES)))
        gathered = defaultdict[object, list[float]](list)
        for x, y, name in zip(xs, ys, names, strict=True):
            if (value := values[y]) is not None:
                gathered[groups.get(x), name if name in own else None].append(value)
        aggregate = AGGREGATES[self._query.aggregate]
        series = [*(name for name in counts if name in own), *([None] if len(own) < len(counts) else [])]
        return {
            "columns": [{"name": name, "kind": kind} for name, kind in self._kinds.items()],
            "query": self._query.model_dump(),
            "rows": len(xs),
            "labels": [label for label, _ in kept],
            "positions": [place for _, place in kept] if kept and kept[0][1] is not None else None,
            "series": [
                {
                    "name": name,
                    "values": [aggregate(found) if (found := gathered[x, name]) else None for x in kept],
                }
                for name in series
            ],
            "notes": self._notes,
        }


def summarize(table: Columns, query: Query) -> dict[str, object]:
    return _Summary(table, query).result()


async def summarize_file(session: Session, path: str, query: dict[str, JsonValue]) -> object:
    asked = Query.model_validate(query)
    table = await session.runs.services.get(LastRead).columns(await readable(session, path))
    return await asyncio.to_thread(summarize, table, asked)
