"""Cutting a stretch of text into rows. Unless it ends the file, its last row is left for the next stretch."""

import csv
import io
import itertools
import re
from collections import Counter

ROW_CHARACTERS = 1000
PIECE = re.compile(rf"[^\r\n]{{0,{ROW_CHARACTERS}}}+(?:\r\n?|\n)|[^\r\n]{{1,{ROW_CHARACTERS}}}")
# The rarer first: where both fit equally well, the commas are decimal marks.
DELIMITERS = "\t;,|"
RECORD_BYTES = 4 * 2**20

csv.field_size_limit(max(csv.field_size_limit(), RECORD_BYTES))


def pieces(text: str, final: bool) -> tuple[list[str], str]:
    """Lines with their ends, a long one in several pieces, and the text that is left."""
    found = PIECE.findall(text)
    return (found, "") if final or not found else (found[:-1], found[-1])


def records(text: str, final: bool, delimiter: str) -> tuple[list[list[str]], str]:
    source = io.StringIO(text, newline="")
    found, start, end = [], 0, 0
    for record in csv.reader(source, delimiter=delimiter):
        found.append(record)
        start, end = end, source.tell()
    return (found, "") if final else (found[:-1], text[start:])


def delimiter_of(text: str, usual: str) -> str:
    """The one that Excel's first line names, or that gives the most records of one width."""
    if named := re.match(rf'"?sep=([{DELIMITERS}])', text):
        return named[1]

    def fit(delimiter: str) -> int:
        first = itertools.islice(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), 100)
        return max(Counter(len(record) for record in first if len(record) > 1).values(), default=0)

    best = max(DELIMITERS, key=fit)
    return best if fit(best) else usual
