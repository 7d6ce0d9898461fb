"""The shell and python tools, and the two that look after background jobs."""

import asyncio
import codecs
import contextlib
from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from deskhand.agent.output import MAX_CHARACTERS
from deskhand.agent.tool import Result, Title, Tool, ToolContext
from deskhand.base.processes import ProcessTree
from deskhand.features.shell.jobs import OUTPUT_MB, Job, Jobs
from deskhand.features.shell.programs import command_environment, find_python, find_shell
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Command, Effect

TIMEOUT_SECONDS = 120
NEWS_BYTES = MAX_CHARACTERS - 1000
# Long enough for a job that cannot start to say so in the same call.
FIRST_LOOK_SECONDS = 0.3
# Runs a file as `python -c` would: imports start in the workspace, and tracebacks quote their lines.
RUN_FILE = "import sys; exec(compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv.pop(), 'exec'))"


def _executes(command: Command) -> list[Effect]:
    target = command.text if command.language != "python" else f"python: {command.text}"
    return [Effect(kind="execute", target=target, preview=command)]


async def _execute(context: ToolContext, argv: Sequence[str], command: Command, timeout: float) -> Result:
    folder, decoder = context.workspace.path, codecs.getincrementaldecoder("utf-8")("replace")
    limit = asyncio.timeout(timeout)
    flooded = False

    def on_output(data: bytes) -> None:
        nonlocal flooded
        if context.output.length <= OUTPUT_MB * 2**20:
            context.output.write(decoder.decode(data))
        elif not flooded:
            flooded = True
            with contextlib.suppress(RuntimeError):  # it is ending already
                limit.reschedule(0)

    tree = await ProcessTree.start(argv, folder, command_environment(context.environment, folder), on_output)
    try:
        with contextlib.suppress(TimeoutError):
            async with limit:
                await tree.wait()
        code = tree.exit_code
    finally:
        await tree.end()
    if flooded:
        ending = f"[Ended for writing over {OUTPUT_MB} MB of output.]"
    elif code is None:
        ending = f"[Timed out after {timeout:g} s, and was ended. Raise `timeout`, or use a background job.]"
    else:
        ending = f"[exit code {code}]" if code or not context.output.length else ""
    previews = [command.model_copy(update={"exit_code": code})]
    return Result(decoder.decode(b"", final=True) + ending, failed=code != 0 or flooded, previews=previews)


class Shell(Tool):
    """Run a command in the workspace, in a fresh shell without input. What it starts ends with it, so
    use `background` for servers.
    """

    listed: ClassVar[bool] = True
    command: str
    timeout: float = Field(TIMEOUT_SECONDS, ge=0.1, le=86_400, description="Seconds")
    background: bool = False

    def title(self, workspace: Workspace) -> Title:
        if self.background:
            return Title("Start in the background:", "Started in the background:", "在后台启动", self.command)
        return Title("Run", "Ran", "运行", self.command)

    def _preview(self, context: ToolContext) -> Command:
        return Command(text=self.command, language=find_shell(context.environment).name)

    async def effects(self, context: ToolContext) -> list[Effect]:
        return _executes(self._preview(context))

    async def run(self, context: ToolContext) -> Result:
        argv, command = find_shell(context.environment).argv(self.command), self._preview(context)
        if not self.background:
            return await _execute(context, argv, command, self.timeout)
        jobs, folder = context.services.get(Jobs), context.workspace.path
        jobs.check_room(context.conversation)
        job = Job(self.command, context.workspace.files)
        await job.start(argv, folder, command_environment(context.environment, folder))
        jobs.add(context.conversation, job)
        await job.wait(FIRST_LOOK_SECONDS)
        result = _report(context, job)
        if job.ending is None:
            result.text += (
                f' Poll it with job_output(job="{job.id}", wait=SECONDS); end it with job_stop(job).'
            )
        result.previews = [command.model_copy(update={"exit_code": job.exit_code})]
        return result


class Python(Tool):
    """Run Python code in the workspace, in a fresh process. Print what you want to see."""

    listed: ClassVar[bool] = True
    code: str
    timeout: float = Field(TIMEOUT_SECONDS, ge=0.1, le=86_400, description="Seconds")

    def title(self, workspace: Workspace) -> Title:
        return Title("Run Python code", "Ran Python code", "运行 Python 代码")

    async def effects(self, context: ToolContext) -> list[Effect]:
        return _executes(Command(text=self.code, language="python"))

    async def run(self, context: ToolContext) -> Result:
        # A file, since a command line has a length limit and others can read it.
        script = context.workspace.files / f"{context.call}.py"
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(self.code, encoding="utf-8")
        argv = [find_python(context.workspace.path, context.environment), "-c", RUN_FILE, str(script)]
        try:
            return await _execute(context, argv, Command(text=self.code, language="python"), self.timeout)
        finally:
            script.unlink(missing_ok=True)


def _report(context: ToolContext, job: Job) -> Result:
    context.output.write(job.news(NEWS_BYTES))
    return Result(f"[{job.status}]", failed=bool(job.exit_code))


class JobOutput(Tool):
    """Get a background job's state and new output, waiting up to `wait` seconds for it to end. Without
    `job`, list the jobs.
    """

    keywords: ClassVar[str] = "background poll status server log 后台 任务 输出 状态"
    job: str | None = None
    wait: float = Field(0, ge=0, le=600)

    def title(self, workspace: Workspace) -> Title:
        return Title("Check on a background job", "Checked on a background job", "查看后台任务")

    async def run(self, context: ToolContext) -> Result:
        jobs = context.services.get(Jobs)
        if self.job is None:
            lines = [f"{job.status}: {job.command[:200]}" for job in jobs.of(context.conversation)]
            return Result("\n".join(lines) or "There are no jobs.")
        job = jobs.get(context.conversation, self.job)
        await job.wait(self.wait)
        return _report(context, job)


class JobStop(Tool):
    """End a background job, with everything that it started."""

    keywords: ClassVar[str] = "background kill end terminate server 后台 任务 停止 结束"
    job: str

    def title(self, workspace: Workspace) -> Title:
        return Title("End a background job", "Ended a background job", "结束后台任务")

    async def run(self, context: ToolContext) -> Result:
        job = context.services.get(Jobs).get(context.conversation, self.job)
        await job.stop()
        return _report(context, job)
