"""Text as users save it."""

import codecs
import re
from dataclasses import dataclass

# In order of preference. Left to choose by looks, the library takes short Chinese files for Korean,
# "20°C" for Chinese, and UTF-8 that is rich in symbols for its own mojibake.
ENCODINGS = ["utf_8", "utf_16", "gb2312", "cp1252", "gb18030"]
# Western text hardly ever has three such bytes in a row, and Chinese text nearly always.
NOT_WESTERN = re.compile(rb"[\x80-\xff]{3}")


@dataclass(frozen=True)
class Text:
    """A file's text, with what is needed to write it back the same way."""

    content: str
    encoding: str = "utf_8"
    bom: bool = False

    @classmethod
    def decode(cls, data: bytes) -> "Text | None":
        """None if the data is not text."""
        if data.isascii():
            return None if b"\0" in data else cls(data.decode())
        from charset_normalizer import from_bytes

        likely = ["utf_8", "utf_16", "gb18030"] if NOT_WESTERN.search(data) else ENCODINGS
        matches = from_bytes(data, cp_isolation=likely, preemptive_behaviour=False, threshold=10)
        encoding = min((e for m in matches for e in m.could_be_from_charset), key=likely.index, default=None)
        if encoding is None:
            return None
        encoding = encoding.replace("gb2312", "gb18030")  # the same bytes, with room for any character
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
