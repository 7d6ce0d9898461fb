"""A response's text, in the encoding that it declares unless its bytes belie that."""

import codecs
import re

from deskhand.base.text import Text

DECLARATION = re.compile(
    rb"""<(?:meta\b[^>]{0,200}?charset|\?xml[^>]{0,40}?encoding)\s*=[\s"']*([\w-]+)""", re.I
)
DECLARED_WITHIN = 65_536
MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
# Browsers read each of these as its superset, and sites rely on that.
WIDER = {
    **dict.fromkeys(("gb2312", "gbk", "x-gbk"), "gb18030"),
    **dict.fromkeys(("ascii", "iso8859-1"), "cp1252"),
    **dict.fromkeys(("shift_jis", "x-sjis", "windows-31j"), "cp932"),
    **dict.fromkeys(("tis-620", "windows-874"), "cp874"),
    "big5": "big5hkscs",
    "euc_kr": "cp949",
}
# Fewer bytes of another encoding than this may happen to be valid UTF-8. More hardly ever are.
UTF_8_BY_CHANCE = 12
# One stray byte does not make a page's declaration wrong.
SOUND_FOR_EACH_FAULT = 20


def _codec(label: str) -> str | None:
    try:
        name = codecs.lookup(WIDER.get(label.lower(), label)).name
        b"a".decode(name, "replace")  # refuses such codecs as zlib and idna
    except (LookupError, ValueError):
        return None
    return WIDER.get(name, name)


def decode(data: bytes, charset: str, *, markup: bool) -> str | None:
    """None if it is not text."""
    for mark, codec in MARKS.items():
        if data.startswith(mark):
            return data.decode(codec, "replace")
    inside = DECLARATION.search(data, 0, DECLARED_WITHIN) if markup else None
    declared = [_codec(charset), _codec(inside[1].decode()) if inside else None]
    if b"\0" in data[:1024] and not charset.lower().startswith("utf-16"):
        return None
    likely = [name for name in declared if name and ("utf-16" not in name or b"\0" in data)]
    if beyond_ascii := len(data) - len(data.decode("ascii", "ignore")):
        likely.insert(len(likely) if beyond_ascii < UTF_8_BY_CHANCE else 0, "utf-8")
    # Anything passes for Latin-1, which is many servers' default.
    likely.sort(key=lambda name: name == "cp1252")
    for name in likely:
        text = data.decode(name, "replace")
        faults = text.count("\ufffd")
        if not faults or faults * SOUND_FOR_EACH_FAULT <= len(text) - len(text.encode("ascii", "ignore")):
            return text
    guessed = Text.decode(data)
    return guessed.content if guessed else data.decode("utf-8", "replace")
