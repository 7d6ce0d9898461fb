"""Finding files by name and by content, with ripgrep."""

from collections.abc import Sequence

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.search.tools import Glob, Grep

    return Glob, Grep


def _check() -> str:
    from deskhand.features.search.ripgrep import version

    return version()


FEATURE = Feature("search", Toolset(_tools, listed=True), check=_check)
