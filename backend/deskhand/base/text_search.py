"""Splitting text for a keyword index, and a query to match it, in English and in scripts without spaces.

`indexed` gives tokens between spaces. A text has a query's term when they contain the term's `needle`, so a
plain LIKE finds exactly the same as an FTS5 index.
"""

import bisect
import itertools
import operator
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

# Thai, kana, Han and Hangul.
_DENSE = "\u0e01-\u0e4e\u3005\u3007\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af"
_LETTER = rf"[^\W_{_DENSE}]"
_PIECE = re.compile(rf"([{_DENSE}]+)|({_LETTER}+)")
_TERM = re.compile(rf"([{_DENSE}]+)|[^\s{_DENSE}]+")
_WORD = re.compile(rf"{_LETTER}+")
_HUMP = r"[A-Z](?:(?<=[a-z0-9].)|(?<=[A-Z].)(?=[a-z]{2}))"
_HUMP_HERE = re.compile(_HUMP)
# Bounded, or each hump of a long base64 string would repeat the rest of it.
_FROM_HUMP = re.compile(rf"({_HUMP})(?=([A-Za-z0-9]{{0,40}})(?![A-Za-z0-9]))")
_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans("øłđı", "oldi")

SHORT = 3
Span = tuple[int, int]


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", chr(code)).casefold())
        self[code] = unicodedata.normalize("NFC", bare).translate(_STROKED)
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Without case, accents and full-width forms. Each character is folded alone, so offsets map back."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def _pairs(run: str) -> Iterator[str]:
    return map(operator.add, run, run[1:])


def indexed(text: str) -> str:
    """Chinese becomes overlapping pairs and a last single, so that each character starts a token.

    The ends of camelCase names follow the rest, so that `user` finds `getUserName`.
    """
    tokens: list[str] = []
    for dense, word in _PIECE.findall(fold(text)):
        if word:
            tokens.append(word)
        else:
            tokens += (*_pairs(dense), dense[-1])
    tokens += [(first + rest).lower() for first, rest in _FROM_HUMP.findall(text)]
    return f" {' '.join(tokens)} "


@dataclass(frozen=True)
class Term:
    """A word, a path or a run of Chinese, as tokens in a row. Unless `whole`, the last may go on."""

    tokens: tuple[str, ...]
    dense: str = ""
    whole: bool = False

    @property
    def needle(self) -> str:
        return " " + " ".join(self.tokens) + " " * self.whole

    @property
    def pattern(self) -> str:
        return self.dense or r"[\W_]+".join(self.tokens) + f"(?!{_LETTER})" * self.whole


def terms(query: str) -> list[Term]:
    """A short word is whole once something follows it: `to` is then no longer the start of `token`."""
    found, folded = [], fold(query)
    for match in _TERM.finditer(folded):
        if dense := match[1]:
            found.append(Term(tuple(_pairs(dense)) or (dense,), dense, whole=len(dense) > 1))
        elif words := _WORD.findall(match[0]):
            found.append(Term(tuple(words), whole=len(words[-1]) <= SHORT and match.end() < len(folded)))
    return list(dict.fromkeys(found))


def fts_query(wanted: Sequence[Term]) -> str:
    """For a table with the `ascii` tokenizer. Tokens hold only letters and digits, so no syntax gets in."""
    return " ".join(f'"{term.needle}"' + "*" * (not term.whole) for term in wanted)


def relevance(tokens: str, wanted: Sequence[Term]) -> float:
    """BM25 for texts that have every term. Whole words count for more, as do terms in the query's order."""
    damping = 0.6 + 0.6 * len(tokens) / 600
    starts = [term.needle.rstrip() for term in wanted]
    counts = [(tokens.count(start) + 3 * tokens.count(start + " ")) / 4 for start in starts]
    in_order = sum(first + second in tokens for first, second in itertools.pairwise(starts))
    return sum(count / (count + damping) for count in counts) + in_order / 2


def _spans(text: str, wanted: Sequence[Term]) -> Iterator[Span]:
    folded = fold(text)
    lengths = map(len, map(_FOLDING.__getitem__, map(ord, text)))
    ends: Sequence[int] = range(1, len(text) + 1) if text.isascii() else list(itertools.accumulate(lengths))
    longest_first = sorted(wanted, key=lambda term: -len(term.needle))
    pattern = re.compile("|".join(term.pattern for term in longest_first))
    at = 0
    while match := pattern.search(folded, at):
        at = match.start()
        start = bisect.bisect_right(ends, at)
        inside = at > 0 and _WORD.fullmatch(folded, at - 1, at + 1)
        if inside and not _HUMP_HERE.match(text, start):
            at += 1
        else:
            at = match.end()
            yield start, max(bisect.bisect_left(ends, at) + 1, bisect.bisect_right(ends, at))


def snippet(text: str, wanted: Sequence[Term], length: int) -> tuple[str, list[Span]]:
    """One line from where most of the terms are, and their places in it, counted in code points."""
    text = " ".join(text.split())
    spans = list(itertools.islice(_spans(text, wanted), 60))

    def variety(first: Span) -> int:
        return len({fold(text[a:b]) for a, b in spans if first[0] <= a < first[0] + length * 3 // 4})

    best = max(spans, key=variety)[0] if spans and len(text) > length else 0
    start = max(0, best - length // 6)
    if start:
        start = text.find(" ", start, best) + 1 or start
    end = start + length
    shift = (start > 0) - start
    marks = [(a + shift, min(b, end) + shift) for a, b in spans if start <= a < end]
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text)), marks
