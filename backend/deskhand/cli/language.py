"""Speaking the user's language in the terminal."""

import functools
import os
import sys
from collections.abc import Mapping


@functools.cache
def is_chinese() -> bool:
    for name in ("DESKHAND_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value.lower().startswith("zh")
    if sys.platform == "win32":
        import locale

        return (locale.getlocale()[0] or "").lower().startswith(("zh", "chinese"))
    return False


def t(en: str, zh: str) -> str:
    return zh if is_chinese() else en


def words(pair: Mapping[str, str]) -> str:
    return t(pair["en"], pair["zh"])
