"""What a query says, in all the ways in which a tool might say it.

A line of the thesaurus lists ways to say one thing. Words after `>` are only hinted at by those before it.
An underscore joins a phrase. A line that starts with `-` lists words that say nothing, with `~` words
that say little, and with `!` verbs that change something.
"""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deskhand.agent.words import root, term, words

LONGEST_PHRASE = 5
SYNONYM = 0.85
HINT = 0.62
SAME_ROOT = 0.65
GUESS = 0.35
KIN_AT_MOST = 6
# What a sense counts for if it is an English phrase, says little, is part of a phrase, or is two neighbours.
PHRASE = 1.2
LITTLE = 0.5
PART = 0.45
PAIR = 0.35
# A lone character may belong to a word that the thesaurus lacks.
CHARACTER = 0.75
# These may stand apart from their verb: "turn the lights off".
PARTICLES = frozenset({"away", "back", "down", "know", "off", "on", "out", "over", "up"})
FURTHEST_PARTICLE = 5
# These may stand inside a Chinese verb: "请个假".
FILLERS = frozenset("一个了下过次")


@dataclass
class Thesaurus:
    lines: dict[str, list[tuple[list[str], list[str]]]] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    changing: set[str] = field(default_factory=set)
    phrases: set[str] = field(default_factory=set)

    def has(self, phrase: Sequence[str]) -> bool:
        """English words make a phrase only where one is written, or "do I" would be a DOI."""
        key = term(phrase)
        if phrase[1:] and key.isascii():
            return key in self.phrases
        return key in self.lines or key in self.weights


@dataclass(frozen=True)
class Sense:
    """The ways to say one thing, each with how surely it does."""

    weight: float
    terms: dict[str, float]


def _terms(text: str) -> list[str]:
    return [term(words(entry)) if entry.isascii() else entry for entry in text.split()]


@functools.cache
def thesaurus() -> Thesaurus:
    known = Thesaurus()
    for file in sorted(Path(__file__).with_name("thesaurus").glob("*.txt")):
        text = file.read_text(encoding="utf-8")
        known.phrases.update(term(words(entry)) for entry in text.split() if "_" in entry)
        for line in text.splitlines():
            if line.startswith(("-", "~")):
                known.weights.update(dict.fromkeys(_terms(line[1:]), LITTLE if line[0] == "~" else 0))
            elif line.startswith("!"):
                known.changing.update(_terms(line[1:]))
            elif not line.startswith("#"):
                alike, _, hinted = map(_terms, line.partition(" > "))
                for key in alike:
                    known.lines.setdefault(key, []).append((alike, hinted))
    return known


def phrases(text: Sequence[str]) -> list[Sequence[str]]:
    """Cuts the text into the fewest known phrases, which also finds the words in Chinese."""
    known = thesaurus()
    cuts: list[tuple[float, int]] = [(0, 0)]
    for end in range(1, len(text) + 1):
        starts = range(max(0, end - LONGEST_PHRASE), end)
        fitting = [(cuts[start][0] + 1, start) for start in starts if known.has(text[start:end])]
        cuts.append(min([*fitting, (cuts[-1][0] + 1.5, end - 1)]))
    found, end = [], len(text)
    while end:
        found.append(text[cuts[end][1] : end])
        end = cuts[end][1]
    return found[::-1]


def _split_phrases(text: Sequence[str]) -> Iterator[str]:
    known = thesaurus()
    for at, first in enumerate(text):
        for gap, last in enumerate(text[at + 2 : at + 1 + FURTHEST_PARTICLE], 1):
            parted = last in PARTICLES or FILLERS.issuperset(text[at + 1 : at + 1 + gap])
            if parted and (key := term((first, last))) in known.lines:
                yield key


def _guesses(character: str) -> dict[str, float]:
    """An unknown Chinese word is often akin to the known ones with which it shares a character."""
    kin = [lines for key, lines in thesaurus().lines.items() if character in key and len(key) == 2]
    return {word: GUESS for lines in kin[:KIN_AT_MOST] for alike, _ in lines for word in alike}


def _ways(key: str) -> dict[str, float]:
    if not key.isascii() and len(key) == 1 and not thesaurus().has(key):
        return _guesses(key) | {key: 1}
    lines = thesaurus().lines.get(key, ())
    hints = {hint: HINT for _, hinted in lines for hint in hinted}
    return hints | {root(key): SAME_ROOT} | {word: SYNONYM for alike, _ in lines for word in alike} | {key: 1}


def senses(query: str) -> list[Sense]:
    text, known = words(query), thesaurus()
    said = dict.fromkeys(_split_phrases(text), PHRASE)
    for phrase in phrases(text):
        key = term(phrase)
        said[key] = CHARACTER if len(key) == 1 else PHRASE if key.isascii() and phrase[1:] else 1
        parts = phrase if key.isascii() else map(term, itertools.pairwise(phrase))
        for part in parts:
            said.setdefault(term([part]), PART)
    found = [Sense(weight * known.weights.get(key, 1), _ways(key)) for key, weight in said.items()]
    for pair in dict.fromkeys(itertools.pairwise(text)):
        if (key := term(pair)) not in said and all(known.weights.get(word, 1) for word in (key, *pair)):
            found.append(Sense(PAIR if key.isascii() else 2 * PAIR, {key: 1}))
    return [sense for sense in found if sense.weight]
