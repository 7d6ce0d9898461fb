"""Text as users save it."""

import codecs
from dataclasses import dataclass

# With every encoding allowed, short Chinese files are taken for Korean or Cyrillic.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


@dataclass(frozen=True)
class Text:
    """A file's text, with what is needed to write it back the same way."""

    content: str
    encoding: str = "utf_8"
    bom: bool = False

    @classmethod
    def decode(cls, data: bytes) -> "Text | None":
        """None if the data is not text."""
        from charset_normalizer import from_bytes

        matches = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False, threshold=10)
        if (best := matches.best()) is None:
            return None
        # By looks alone, UTF-8 that is rich in symbols loses to its own mojibake.
        encoding = "utf_8" if any("utf_8" in m.could_be_from_charset for m in matches) else best.encoding
        if encoding == "utf_16":  # Python would write this back in the machine's byte order
            encoding = "utf_16_be" if data.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
        content = data.decode(encoding)
        if "\0" in content:
            return None
        return cls(content.removeprefix("\ufeff"), encoding, content.startswith("\ufeff"))

    def encode(self, content: str) -> bytes:
        return ("\ufeff" + content if self.bom else content).encode(self.encoding)


def storable(text: str) -> str:
    """Without the lone surrogates that undecodable file names and arguments leave in a string."""
    return text if text.isascii() else text.encode(errors="replace").decode()
