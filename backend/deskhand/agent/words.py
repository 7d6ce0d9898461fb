"""The words of a query or a tool, in the form in which they are compared."""

import functools
import re
from collections.abc import Iterable

from Stemmer import Stemmer  # type: ignore[import-not-found]

from deskhand.base.text_search import fold

TOKEN = re.compile(r"[a-z0-9]+|[\u3400-\u9fff]")
# The stemmer would make one word of production and product, or of customer and custom.
DERIVED = re.compile(
    r"(\w{3,}(?:ion|ment|[ae]nce|ant|er|or|al|ive)|(?:account|book|list|market|meet|open|park|rat|record|sett"
    r"|stag|train)ing)s?"
)
PLURAL_ONLY = frozenset({"futures", "goods", "minutes"})


def root(word: str) -> str:
    """A stemmer serves one thread, and is quick to make."""
    stem: str = Stemmer("english", 0).stemWord(word)
    return stem


@functools.lru_cache(maxsize=50_000)
def _plain(word: str) -> str:
    if not word.isascii() or word in PLURAL_ONLY:
        return word
    return derived[1] if (derived := DERIVED.fullmatch(word)) else root(word)


def words(text: str) -> list[str]:
    """English words without their inflections, and single Chinese characters."""
    return list(map(_plain, TOKEN.findall(fold(text))))


def term(phrase: Iterable[str]) -> str:
    """Joined, so that `stack trace` is `stacktrace`, and without the last letters that the stemmer takes."""
    joined = "".join(phrase)
    if len(joined) > 5 and joined.endswith("ll"):
        return joined[:-1]
    return joined.removesuffix("e") if len(joined) > 6 else joined
