"""Reading the text of `config.toml`, and saying what is wrong with it and where."""

import tomllib
from typing import Any

from pydantic import ValidationError

from deskhand.base.problems import Problem
from deskhand.base.text import Text
from deskhand.base.toml_lines import line_of, syntax_fault

# By pydantic's type of error, or the end of it.
IN_CHINESE = {
    "extra_forbidden": "没有此设置项",
    "missing": "缺少此项",
    "literal_error": "应为 {expected}",
    "greater_than": "应大于 {gt}",
    "greater_than_equal": "不能小于 {ge}",
    "less_than_equal": "不能大于 {le}",
    "type": "类型不对",
    "parsing": "类型不对",
}


class Invalid(Exception):
    """Why a text is not valid settings. It never quotes a value, which may be a secret."""

    def __init__(self, en: str, zh: str | None = None, line: int | None = None) -> None:
        self._cause = en, zh or en
        self.en = f"line {line}: {en}" if line else en
        self.zh = f"第 {line} 行：{zh or en}" if line else zh or en

    def as_refusal(self) -> Problem:
        """For a change that was never written, and so has no line."""
        en, zh = self._cause
        return Problem(
            f"That is not a valid setting ({en}); correct it and save again.",
            f"设置无效（{zh}），请更正后重新保存。",
        )


def decode(data: bytes | None) -> str:
    if data is None:
        raise Invalid("it cannot be read", "无法读取")
    if (text := Text.decode(data)) is None:
        raise Invalid("not text", "不是文本")
    return text.content


def load(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        line, cause = syntax_fault(error, source)
        raise Invalid(cause, f"语法错误，{cause}", line) from None
    except (RecursionError, ValueError):
        raise Invalid("a value is too large", "某个值过大") from None


def invalid_value(error: ValidationError, source: str | None = None) -> Invalid:
    first = error.errors()[0]
    key, kind = ".".join(map(str, first["loc"])), first["type"]
    en = "no such setting" if kind == "extra_forbidden" else first["msg"]
    known = IN_CHINESE.get(kind) or IN_CHINESE.get(kind.rpartition("_")[2])
    zh = known.format(**first.get("ctx", {})).replace(" or ", " 或 ") if known else en
    return Invalid(f"{key}: {en}", f"{key}：{zh}", line_of(source, first["loc"]) if source else None)
