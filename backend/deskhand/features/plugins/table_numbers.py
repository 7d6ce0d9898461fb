"""Numbers as people write them. What one cell leaves open, the rest of its column settles."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

Mark = Literal[".", ","]

MISSING = {"", "-", "--", "\u2013", "—", "na", "n/a", "#n/a", "nan", "null", "none"}
UNIT = re.compile(r"(?:US|HK|R)?[$€£¥₹₩]|USD|EUR|GBP|CNY|RMB|CHF|JPY|[元%]")
PLAIN = re.compile(r"-?[0-9]+(\.[0-9]+)?")
GROUPED = r"(?:\d*|[1-9]\d{{0,2}}(?:[{0} '\u2019]\d{{2,3}})*[{0} '\u2019]\d{{3}})"
NUMBERS: dict[Mark, re.Pattern[str]] = {
    ".": re.compile(rf"([-+]?) ?({GROUPED.format(',')})(?:\.(\d*))?([eE][-+]?\d+)?"),
    ",": re.compile(rf"([-+]?) ?({GROUPED.format('.')})(?:,(\d*))?([eE][-+]?\d+)?"),
}


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def number(cell: str, mark: Mark) -> float | None:
    if len(cell) > 50:
        return None
    if mark == "." and PLAIN.fullmatch(cell):
        return float(cell)
    text = UNIT.sub("", unicodedata.normalize("NFKC", cell)).replace("\u2212", "-").strip("=\"' ")
    if text.endswith("-") or (text.startswith("(") and text.endswith(")")):
        text = "-" + text.strip("()- ")
    found = NUMBERS[mark].fullmatch(text)
    if not found or not (found[2] or found[3]):
        return None
    whole = "".join(filter(str.isdecimal, found[2]))
    value = float(f"{found[1]}{whole}.{found[3] or 0}{found[4] or ''}")
    return value if abs(value) < 1e100 else None


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def mark_of(cells: Iterable[str]) -> Mark | None:
    """The decimal mark by which more of them can be read."""
    lead = sum((number(cell, ".") is not None) - (number(cell, ",") is not None) for cell in cells)
    return None if not lead else "." if lead > 0 else ","


def is_ambiguous(cell: str) -> bool:
    return number(cell, ".") != number(cell, ",")
