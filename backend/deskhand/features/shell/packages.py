"""The tool that installs Python packages into the workspace's own environment."""

import re
import shlex
import sys
from importlib import resources
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError
from deskhand.base import bundle
from deskhand.features.shell.execution import Execution
from deskhand.features.shell.programs import (
    FROZEN_ENVIRONMENT,
    INHERITED,
    PYTHON,
    environment_folder,
    outer_python,
)
from deskhand.features.shell.wants import connects, executes
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Command, Effect

TIMEOUT_SECONDS = 900
BOUND = r"(==|!=|~=|<=?|>=?) ?[\w.*+!]+"
REQUIREMENT = rf"(?a)[A-Za-z0-9][\w.-]*(\[[\w., -]+\])?( ?{BOUND}(, ?{BOUND})*)?"
# A file in the workspace must not be taken for one of Python's modules.
NOT_FROM_HERE = "import sys; sys.path = list(filter(None, sys.path))\n"


def _requirement(text: str) -> str:
    from deskhand.features.shell.diagnosis.distributions import MODULES

    if not re.fullmatch(REQUIREMENT, text):
        raise ValueError("give a name such as pandas or pandas>=2; options, paths and URLs need shell")
    # Whoever has registered the module's name need not be its author.
    if text in MODULES:
        raise ValueError(f"the module {text} is in {MODULES[text]}; if you do mean {text}, give its version")
    if text in sys.stdlib_module_names:
        raise ValueError(f"{text} is part of Python; if you do mean a package, give its version")
    return text


Requirement = Annotated[str, Field(max_length=200), AfterValidator(_requirement)]


class InstallPackages(Tool):
    """Install Python packages with pip into the workspace's environment, which is made if there is none.
    The python tool then uses it. Only an index that needs a sign-in needs `unconfined`.
    """

    keywords: ClassVar[str] = "pip module library dependency venv import 安装 依赖 模块 虚拟环境"
    packages: list[Requirement] = Field(min_length=1, max_length=50)
    timeout: float = Field(TIMEOUT_SECONDS, ge=1, le=86_400, description="Seconds")
    hosts: list[str] = Field(default_factory=list)
    unconfined: bool = False

    def title(self, workspace: Workspace) -> Title:
        names = ", ".join(self.packages)
        return Title("Install Python packages:", "Installed Python packages:", "安装 Python 包", names)

    def _command(self, context: ToolContext) -> Command:
        text = shlex.join(["pip", "install", *self.packages])
        return Command(text=text, language="sh", confined=context.reach is not None)

    async def effects(self, context: ToolContext) -> list[Effect]:
        if context.policy.mode == "plan":
            raise ToolError("Plan mode changes nothing, so make the install a part of your plan.")
        running = await executes(context, self._command(context), unconfined=self.unconfined)
        return [running, *map(connects, self.hosts)]

    async def run(self, context: ToolContext) -> Result:
        inside = context.reach and context.guard.sandbox.kind.python
        folder = environment_folder(context.workspace.path, in_container=bool(inside))
        python = folder / ("bin/python" if inside else PYTHON)
        outer = inside or outer_python(context.environment)
        is_frozen = bundle.CONTENTS and outer == bundle.python() and not python.exists()
        if is_frozen:
            folder, python = context.workspace.path / FROZEN_ENVIRONMENT, Path(outer)
        source = resources.files(__package__).joinpath("installer.py").read_text(encoding="utf-8")
        places = map(str, (folder, python, folder / INHERITED))
        argv = [outer, "-c", NOT_FROM_HERE + source, *places, *self.packages]
        result = await Execution(context, argv, self._command(context)).finish(self.timeout)
        if is_frozen and not result.failed:
            result.text += "[The python tool now has them.]"
        elif not result.failed:
            shown = context.workspace.show(python)
            result.text += (
                f"[The python tool now has them. In shell, use {shown} and the programs beside it.]"
            )
        return result
