"""Which tools a query means."""

import re
from collections.abc import Sequence

from deskhand.protocol.messages import ToolSpec


def _words(text: str) -> set[str]:
    """Stems for English, and pairs of characters for Chinese, which has no spaces."""
    text = text.lower()
    stems = {word.removesuffix("s")[:5] for word in re.findall(r"[a-z0-9]{2,}", text)}
    return stems | set(re.findall(r"(?=([\u4e00-\u9fff]{2}))", text))


def best(query: str, tools: Sequence[tuple[ToolSpec, str]], count: int) -> list[ToolSpec]:
    """Each tool comes with its keywords."""
    wanted = _words(query)

    def score(tool: tuple[ToolSpec, str]) -> int:
        spec, keywords = tool
        return 3 * len(wanted & _words(f"{spec.name} {keywords}")) + len(wanted & _words(spec.description))

    return [spec for spec, _ in sorted(filter(score, tools), key=score, reverse=True)[:count]]
