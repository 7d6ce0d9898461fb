"""Facts about this computer and its processes."""

from collections.abc import Sequence

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.system.tools import ListProcesses, SystemInfo

    return SystemInfo, ListProcesses


FEATURE = Feature("system", Toolset(_tools, index="system information and processes"))
