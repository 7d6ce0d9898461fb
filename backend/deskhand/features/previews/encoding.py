"""The encoding of a file of which only a stretch has been read."""

import codecs
import contextlib
import re

from deskhand.base.text import Text

SAMPLE_BYTES = 8192
NOT_ASCII = re.compile(rb"[\x80-\xff]")


def encoding_of(stretch: bytes) -> str | None:
    """None if it is not text, and "ascii" while nothing tells one encoding from another."""
    if b"\0" not in stretch:
        if stretch.isascii() or not (first := NOT_ASCII.search(stretch)):
            return "ascii"
        stretch = stretch[first.start() :]
        # Text.decode would say the same, but loading its library would delay the first rows.
        with contextlib.suppress(UnicodeDecodeError):
            if not codecs.getincrementaldecoder("utf_8")().decode(stretch[:SAMPLE_BYTES]).isascii():
                return "utf_8"
    sample = stretch[:SAMPLE_BYTES]
    # A sample that ends inside a character rules out the right encoding, so shorter ones are tried too.
    found = []
    for end in range(len(sample), max(0, len(sample) - 4), -1):
        if not sample[:end].isascii() or b"\0" in sample:
            text = Text.decode(sample[:end])
            if text and text.encoding.startswith("utf"):
                return text.encoding
            found += [text.encoding] if text else []
    return found[0] if found else None
