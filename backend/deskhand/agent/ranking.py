"""Which tools a query means. A thesaurus leads from its words, in either language, to those of the tools."""

import functools
import heapq
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from Stemmer import Stemmer  # type: ignore[import-not-found]

from deskhand.base.text_search import fold
from deskhand.protocol.messages import ToolSpec

TOKEN = re.compile(r"[a-z0-9]+|[\u3400-\u9fff]")
HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
READ_AT_MOST = 600
LONGEST_PHRASE = 5
# What a word counts for in a tool's name, keywords, first sentence, and the rest with its arguments.
FIELDS = (1.0, 0.8, 0.6, 0.3)
SYNONYM = 0.8
PAIR = 0.35

# The ways to say one thing, each with what it counts for.
Sense = dict[str, float]


def _tokens(text: str) -> list[str]:
    """Stems, and single Chinese characters. A stemmer serves one thread, and is quick to make."""
    tokens: list[str] = Stemmer("english", 0).stemWords(TOKEN.findall(fold(text[:READ_AT_MOST])))
    return tokens


def _needle(tokens: Sequence[str]) -> str:
    return f" {' '.join(tokens)} "


@functools.lru_cache(maxsize=20_000)
def _field(text: str) -> str:
    parted = HUMP.sub(" ", text)
    return _needle(_tokens(text)) + (_needle(_tokens(parted)) if parted != text else "")


@functools.cache
def _thesaurus() -> dict[str, set[str]]:
    """Words that say nothing map to no words at all."""
    related: dict[str, set[str]] = {}
    for line in Path(__file__).with_name("thesaurus.txt").read_text(encoding="utf-8").splitlines():
        mark, _, rest = line.partition(" ")
        if mark in ("=", "-"):
            group = [_needle(_tokens(word)) for word in rest.split()]
            for word in group:
                related.setdefault(word, set()).update(group if mark == "=" else ())
    return related


def _senses(query: str) -> Iterator[Sense]:
    """Takes the longest phrase that the thesaurus knows, which also finds the words in Chinese."""
    tokens, thesaurus, at = _tokens(query), _thesaurus(), 0
    while at < len(tokens):
        known = (n for n in range(LONGEST_PHRASE, 0, -1) if _needle(tokens[at : at + n]) in thesaurus)
        phrase = tokens[at : at + next(known, 1)]
        at += len(phrase)
        needle = _needle(phrase)
        if synonyms := thesaurus.get(needle):
            yield dict.fromkeys(synonyms, SYNONYM) | {needle: 1.0}
        elif needle.isascii() and synonyms is None:
            yield {needle: 1.0}
    for pair in dict.fromkeys(_needle(two) for two in itertools.pairwise(tokens)):
        if thesaurus.get(pair) != set():
            yield {pair: PAIR if pair.isascii() or pair in thesaurus else 2 * PAIR}


def _fields(spec: ToolSpec, keywords: str) -> list[str]:
    first, _, rest = spec.description.partition(". ")
    properties = spec.parameters.get("properties")
    arguments = " ".join(properties) if isinstance(properties, dict) else ""
    return [_field(spec.name), _field(keywords), _field(first), _field(f"{arguments} {rest}")]


def best(query: str, tools: Sequence[tuple[ToolSpec, str]], count: int) -> list[ToolSpec]:
    """Each tool comes with its keywords. A sense counts once for a tool, and the more the rarer it is."""
    texts = [_fields(*tool) for tool in tools]
    wholes = ["".join(fields) for fields in texts]
    scores: dict[int, float] = {}
    for sense in _senses(query):
        found: dict[int, float] = {}
        for needle, worth in sense.items():
            for at in (at for at, whole in enumerate(wholes) if needle in whole):
                weight = next(w for w, field in zip(FIELDS, texts[at], strict=True) if needle in field)
                found[at] = max(found.get(at, 0), worth * weight)
        rarity = math.log(1 + len(tools) / (1 + sum(found.values())))
        for at, weight in found.items():
            scores[at] = scores.get(at, 0) + rarity * weight

    def rank(at: int) -> tuple[bool, float]:
        """Of two that match alike, the one with the shorter name is about less else."""
        name = tools[at][0].name
        return name.lower() in query.lower().split(), scores[at] / (1 + 0.03 * len(texts[at][0].split()))

    return [tools[at][0] for at in heapq.nlargest(count, scores, key=rank)]
