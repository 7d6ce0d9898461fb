"""Line diffs for people to read, in time that stays bounded for any input."""

from collections.abc import Iterator, Sequence
from typing import Literal

from deskhand.protocol.effects import Diff

CONTEXT = 3
PATCH_CHARACTERS = 60_000
# Beyond this many pairs of lines, the changed stretch is shown as replaced whole.
COMPARISONS = 10**9

Change = tuple[int, int, int, int]


def _lines(text: str) -> list[str]:
    *ended, last = text.split("\n")
    # The mark makes a last line differ from the same line with its line end.
    return [*ended, last + "\n"] if last else ended


def _changes(old: list[str], new: list[str]) -> list[Change]:
    from rapidfuzz.distance import Indel, Postfix, Prefix

    start = Prefix.similarity(old, new)
    end = Postfix.similarity(old[start:], new[start:])
    a, b = old[start : len(old) - end], new[start : len(new) - end]
    if len(a) * len(b) > COMPARISONS:
        return [(start, start + len(a), start, start + len(b))]
    changes: list[Change] = []
    for step in Indel.opcodes(a, b):
        if step.tag != "equal":
            i, i_end, j, j_end = (
                start + n for n in (step.src_start, step.src_end, step.dest_start, step.dest_end)
            )
            if changes and (changes[-1][1], changes[-1][3]) == (i, j):
                i, _, j, _ = changes.pop()
            changes.append((i, i_end, j, j_end))
    return changes


def _marked(mark: Literal[" ", "-", "+"], lines: Sequence[str]) -> Iterator[str]:
    return (mark + line.rstrip("\r\n") for line in lines)


def _patch(old: list[str], new: list[str], changes: list[Change]) -> Iterator[str]:
    hunks: list[list[Change]] = []
    for change in changes:
        if hunks and change[0] - hunks[-1][-1][1] <= 2 * CONTEXT:
            hunks[-1].append(change)
        else:
            hunks.append([change])
    for hunk in hunks:
        before, after = min(CONTEXT, hunk[0][0]), min(CONTEXT, len(old) - hunk[-1][1])
        at, new_at = hunk[0][0] - before, hunk[0][2] - before
        count, new_count = hunk[-1][1] + after - at, hunk[-1][3] + after - new_at
        yield f"@@ -{at + bool(count)},{count} +{new_at + bool(new_count)},{new_count} @@"
        for i, i_end, j, j_end in hunk:
            yield from _marked(" ", old[at:i])
            yield from _marked("-", old[i:i_end])
            yield from _marked("+", new[j:j_end])
            at = i_end
        yield from _marked(" ", old[at : at + after])


def diff(path: str, before: str, after: str) -> Diff:
    old, new = _lines(before), _lines(after)
    changes = _changes(old, new)
    shown, room = [], PATCH_CHARACTERS
    for line in _patch(old, new, changes):
        shown.append(line[:room])
        if (room := room - len(line) - 1) <= 0:
            break
    added, removed = sum(c[3] - c[2] for c in changes), sum(c[1] - c[0] for c in changes)
    return Diff(path=path, patch="\n".join(shown), added=added, removed=removed, cut=room <= 0)
