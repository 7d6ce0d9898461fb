"""Which tools a query means, in English or Chinese."""

import functools
import heapq
import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deskhand.agent.senses import HINT, SAME_ROOT, Sense, phrases, senses, thesaurus
from deskhand.agent.words import DERIVED, root, term, words
from deskhand.protocol.messages import ToolSpec

HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
SENTENCE_END = re.compile(r"\.\s|[。\n]")
READ_AT_MOST = 600
# What a word counts for in a tool's name, keywords, first sentence, and the rest with its arguments.
FIELDS = (1.0, 0.8, 0.7, 0.4)
# What a tool gets for a sense that only others of its server have.
CONTEXT = 0.25
# What a tool gains when the query accounts for its whole name.
WHOLE_NAME = 0.5
# What is left to a tool that makes a change which the query does not speak of.
UNASKED = 0.82
# What is left to a tool for each of its server's that is ahead of it.
CROWDING = 0.95

Texts = tuple[str, str, str, str]


@dataclass(frozen=True)
class Match:
    """`share` is how much of the query the tool accounts for, up to 1."""

    spec: ToolSpec
    share: float


def server_of(name: str) -> str:
    """Deskhand's own tools go by their first word, such as git."""
    return name.partition("__" if "__" in name else "_")[0]


def _terms(text: str) -> Iterator[str]:
    found = words(text)
    if (parted := HUMP.sub(" ", text)) != text:
        found += words(parted)
    yield from (term([word]) for word in found if word.isascii())
    yield from map(term, itertools.pairwise(found))
    yield from thesaurus().lines.keys() & map(term, zip(found, found[1:], found[2:], strict=False))
    if not text.isascii():
        yield from map(term, phrases(found))


@functools.lru_cache(maxsize=4)
def _index(tools: tuple[Texts, ...]) -> dict[str, dict[int, float]]:
    index: dict[str, dict[int, float]] = defaultdict(dict)
    for at, texts in enumerate(tools):
        for text, weight in zip(texts, FIELDS, strict=True):
            for key in _terms(text):
                index[key].setdefault(at, weight)
    for key in [key for key in index if key.isascii() and DERIVED.fullmatch(key)]:
        index[root(key)] = {at: SAME_ROOT * weight for at, weight in index[key].items()} | index[root(key)]
    return index


def _texts(spec: ToolSpec, keywords: str) -> Texts:
    first, *rest = SENTENCE_END.split(spec.description[:READ_AT_MOST].strip(), maxsplit=1)
    properties = spec.parameters.get("properties")
    arguments = properties if isinstance(properties, dict) else ()
    return spec.name, keywords[:READ_AT_MOST], first, " ".join([*arguments, *rest])[:READ_AT_MOST]


@functools.lru_cache(maxsize=20_000)
def _name(name: str) -> list[str]:
    """The words that tell a tool from the others of its server."""
    server, _, own = name.rpartition("__")
    keys = [term([word]) for word in words(HUMP.sub(" ", own)) if word not in words(server)]
    return [key for key in keys if thesaurus().weights.get(key, 1)]


def _having(sense: Sense, index: dict[str, dict[int, float]]) -> dict[int, float]:
    """Hints add up, since each tells something else. Of synonyms the best one counts."""
    found: dict[int, float] = defaultdict(float)
    for key, sureness in sense.terms.items():
        for at, weight in index.get(key, {}).items():
            if sureness == HINT:
                found[at] += (1 - found[at]) * sureness * weight
            else:
                found[at] = max(found[at], sureness * weight)
    return found


def _fit(name: str, said: dict[str, float]) -> float:
    keys = _name(name)
    covered = sum(said.get(key, 0) for key in keys) / (len(keys) or 1)
    changes = thesaurus().changing.intersection(keys)
    return (1 + WHOLE_NAME * covered) * (UNASKED if changes and changes.isdisjoint(said) else 1)


def matches(query: str, tools: Sequence[tuple[ToolSpec, str]]) -> Iterator[Match]:
    """Best first. Each tool comes with its keywords. A sense counts once, and the more the rarer it is."""
    query = query[:READ_AT_MOST]
    index = _index(tuple(_texts(*tool) for tool in tools))
    servers = [server_of(spec.name) for spec, _ in tools]
    scores: dict[int, float] = defaultdict(float)
    context: dict[str, float] = defaultdict(float)
    said: dict[str, float] = {}
    possible = 0.0
    for sense in senses(query):
        found = _having(sense, index)
        worth = sense.weight * math.log(1 + len(tools) / (3 + sum(found.values())))
        possible += worth if found or sense.weight >= 1 else 0
        nearby = {servers[at]: weight for at, weight in sorted(found.items(), key=lambda item: item[1])}
        for at, weight in found.items():
            scores[at] += (1 - CONTEXT) * worth * weight
        for server, weight in nearby.items():
            context[server] += CONTEXT * worth * weight
        said |= {key: max(sureness, said.get(key, 0)) for key, sureness in sense.terms.items()}

    named = set(re.findall(r"[\w-]+", query.lower(), re.ASCII))
    ranked: dict[str, list[tuple[bool, float, int]]] = defaultdict(list)
    for at in scores:
        name = tools[at][0].name
        scores[at] += context[servers[at]]
        ranked[servers[at]].append((name.lower() in named, scores[at] * _fit(name, said), -at))
    spread = (
        [(exact, score * CROWDING**n, at) for n, (exact, score, at) in enumerate(sorted(rows, reverse=True))]
        for rows in ranked.values()
    )
    for exact, _, at in heapq.merge(*spread, reverse=True):
        yield Match(tools[-at][0], 1 if exact else scores[-at] / possible)


def best(query: str, tools: Sequence[tuple[ToolSpec, str]], count: int) -> list[ToolSpec]:
    return [match.spec for match in itertools.islice(matches(query, tools), count)]
