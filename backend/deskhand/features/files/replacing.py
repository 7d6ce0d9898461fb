"""Replacing text in a file while every other byte, line ends included, stays as it was."""

import re
from itertools import islice

from deskhand.agent.tool import ToolError

LINE_END = r"(?:\r\n|\r(?!\n)|(?<!\r)\n)"
NEAREST_CHARACTERS = 2000


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def line_end_of(text: str) -> str:
    """The one that the text uses most."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=counts.__getitem__)


def with_line_ends(text: str, line_end: str) -> str:
    return _plain(text).replace("\n", line_end)


def replace(text: str, old: str, new: str, *, everywhere: bool) -> str:
    """A line end in `old` matches any line end."""
    if not old:
        raise ToolError("`old` is empty. Quote the text to replace, or use write_file.")
    if _plain(old) == _plain(new):
        raise ToolError("`old` and `new` are the same, so there is nothing to change.")
    pattern = re.compile(LINE_END.join(map(re.escape, _plain(old).split("\n"))))
    first = pattern.search(text)
    if first is None:
        raise ToolError(f"`old` was not found.{_nearest(_plain(text), _plain(old))}")
    if not everywhere and pattern.search(text, first.start() + 1):
        plain = _plain(text)
        starts = re.finditer(f"(?={re.escape(_plain(old))})", plain)
        lines = ", ".join(str(plain.count("\n", 0, match.start()) + 1) for match in islice(starts, 10))
        count = max(2, plain.count(_plain(old)))
        raise ToolError(
            f"`old` is ambiguous: it matches {count} places (lines {lines}). "
            "Quote more of the text around it, or set all=true to replace every match."
        )
    usual = line_end_of(text)

    def replacement(match: re.Match[str]) -> str:
        spans_lines = "\n" in match[0] or "\r" in match[0]
        return with_line_ends(new, line_end_of(match[0]) if spans_lines else usual)

    return pattern.sub(replacement, text)


def _nearest(text: str, old: str) -> str:
    """Find the lines most like the longest one of `old`, then compare the passages around them."""
    from rapidfuzz import fuzz, process

    lines, wanted = text.split("\n"), old.strip("\n").split("\n")
    anchor = max(range(len(wanted)), key=lambda index: len(wanted[index].strip()))
    likely = process.extract(
        wanted[anchor].strip()[:200], lines, scorer=fuzz.WRatio, limit=20, score_cutoff=45
    )
    if not likely:
        return " Nothing in the file is like it. Read the file again."

    def passage(start: int) -> str:
        return "\n".join(lines[start : start + len(wanted)])[:NEAREST_CHARACTERS]

    starts = [max(0, index - anchor) for _, _, index in likely]
    best = max(starts, key=lambda start: fuzz.ratio(passage(start), old[:NEAREST_CHARACTERS]))
    return (
        f" The nearest match starts at line {best + 1}:\n{passage(best)}\nQuote it exactly, spaces included."
    )
