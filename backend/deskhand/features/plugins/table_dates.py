"""A column of dates as people write them, and the periods that they fall in."""

import re
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Literal

Period = Literal["exact", "day", "month", "year"]

# A date in ISO form is cut to name its period, and filled up from this to give the period's start.
START = "0001-01-01 00:00:00"
LENGTHS: dict[Period, int] = {"exact": 19, "day": 10, "month": 7, "year": 4}
TIME = r"(?:[T ]+(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)?Z?)?"
YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.年](\d\d?)(?:[-/.月](\d\d?)日?|月)?{TIME}")
YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}){TIME}")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH_NAME = re.compile(
    r"(?:(\d\d?)[ -])?(january|february|march|april|june|july|august|sept|(?:septem|octo|novem|decem)ber|"
    + "|".join(MONTHS)
    + r")\.?[ -](?:(\d\d?),? )?(\d{4})"
)


def _date(cell: str, order: Literal["ymd", "dmy", "mdy"]) -> datetime | None:
    if named := MONTH_NAME.fullmatch(cell.lower()):
        cell = f"{named[4]}-{MONTHS.index(named[2][:3]) + 1}-{named[1] or named[3] or 1}"
    if not (found := (YEAR_FIRST if order == "ymd" else YEAR_LAST).fullmatch(cell)):
        return None
    year, month, day = (int(found[order.index(part) + 1] or 1) for part in "ymd")
    try:
        return datetime(year, month, day, int(found[4] or 0), int(found[5] or 0), int(found[6] or 0))
    except ValueError:
        return None


def read(cells: Collection[str]) -> dict[str, datetime] | None:
    """None unless they are all dates, and in one way only: 01/02/2024 alone stays text."""
    readings: list[dict[str, datetime]] = []
    for order in ("ymd", "dmy", "mdy"):
        found = {}
        for cell in cells:
            if not (date := _date(cell, order)):
                break
            found[cell] = date
        else:
            readings.append(found)
    return readings[0] if cells and readings and readings[0] == readings[-1] else None


def finest(dates: Collection[datetime], most: int) -> Period:
    """That gives no more groups than this."""
    written = [date.isoformat(" ") for date in dates]
    fitting = (period for period, n in LENGTHS.items() if len({text[:n] for text in written}) <= most)
    return next(fitting, "year")


def grouped(dates: Mapping[str, datetime], period: Period) -> dict[str, tuple[str, float]]:
    """The name of each cell's period, and its start in Unix time."""
    written = {cell: date.isoformat(" ") for cell, date in dates.items()}
    length = LENGTHS[period]
    if period == "exact":  # without the ending that says nothing, such as midnight
        length = next(n for n in (7, 10, 16, 19) if all(text[n:] == START[n:] for text in written.values()))
    names = {cell: text[:length] for cell, text in written.items()}
    return {
        cell: (name, datetime.fromisoformat(name + START[length:]).replace(tzinfo=UTC).timestamp())
        for cell, name in names.items()
    }
