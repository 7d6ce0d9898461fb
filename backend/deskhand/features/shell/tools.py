"""The shell and python tools, and the two that look after background jobs."""

from typing import Annotated, ClassVar

from pydantic import Field

from deskhand.agent.output import MAX_CHARACTERS
from deskhand.agent.tool import Result, Title, Tool, ToolContext, reads, writes
from deskhand.features.shell.execution import Execution
from deskhand.features.shell.jobs import Job, Jobs
from deskhand.features.shell.programs import ShellProgram, find_shell, python_argv
from deskhand.features.shell.wants import connects, create_missing, executes
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Command, Effect

TIMEOUT_SECONDS = 120
NEWS_BYTES = MAX_CHARACTERS - 3000
# Long enough for a job that cannot start to say so in the same call.
FIRST_LOOK_SECONDS = 0.3

Timeout = Annotated[float, Field(ge=0.1, le=86_400, description="Seconds")]
Names = Annotated[list[str], Field(default_factory=list)]


async def _effects(call: "Shell | Python", context: ToolContext, command: Command) -> list[Effect]:
    return [
        await executes(context, command, unconfined=call.unconfined),
        *(reads(context.resolve(path)) for path in call.read),
        *(writes(context.resolve(path)) for path in call.write),
        *map(connects, call.hosts),
    ]


class Shell(Tool):
    """Run a command in the workspace, in a fresh shell without input. What it starts ends with it, so
    use `background` for servers. To go beyond the sandbox, ask for paths to `read` or `write` (end a new
    folder with /), for `hosts`, or as a last resort to run `unconfined`.
    """

    listed: ClassVar[bool] = True
    command: str
    timeout: Timeout = TIMEOUT_SECONDS
    background: bool = False
    read: Names
    write: Names
    hosts: Names
    unconfined: bool = False

    def title(self, workspace: Workspace) -> Title:
        if self.background:
            return Title("Start in the background:", "Started in the background:", "在后台启动", self.command)
        return Title("Run", "Ran", "运行", self.command)

    async def effects(self, context: ToolContext) -> list[Effect]:
        command = Command(text=self.command, language=find_shell(context.environment).name)
        return await _effects(self, context, command)

    async def run(self, context: ToolContext) -> Result:
        inside = context.reach and context.guard.sandbox.kind.shell
        shell = ShellProgram(inside) if inside else find_shell(context.environment)
        command = Command(text=self.command, language=shell.name, confined=context.reach is not None)
        execution = Execution(context, shell.argv(self.command), command)
        create_missing(context, self.write)
        if not self.background:
            return await execution.finish(self.timeout)
        job = await self._start_job(context, execution)
        await job.first_look(FIRST_LOOK_SECONDS)
        result = await _report(context, job)
        if job.ending is None:
            result.text += (
                f' Poll it with job_output(job="{job.id}", wait=SECONDS); end it with job_stop(job).'
            )
        result.previews = [command.model_copy(update={"exit_code": job.exit_code})]
        return result

    async def _start_job(self, context: ToolContext, execution: Execution) -> Job:
        jobs, checkpoints = context.services.get(Jobs), context.guard.checkpoints
        jobs.check_room(context.conversation)
        job = Job(self.command, execution, context.workspace.files)
        named = [context.workspace.path, *map(context.resolve, self.write)]
        folders = context.reach.write if context.reach else named
        background = context.guard.background

        def ended() -> None:
            if folders:
                checkpoints.writer_ended(job.id)
                background.ended(context.conversation, job.id)

        if folders:
            checkpoints.writer_started(job.id, folders)
            background.started(context.conversation, job.id, folders)
        await job.start(ended)
        jobs.add(context.conversation, job)
        return job


class Python(Tool):
    """Run Python code in the workspace, in a fresh process, sandboxed like `shell`. Print what you want to
    see.
    """

    listed: ClassVar[bool] = True
    code: str
    timeout: Timeout = TIMEOUT_SECONDS
    read: Names
    write: Names
    hosts: Names
    unconfined: bool = False

    def title(self, workspace: Workspace) -> Title:
        return Title("Run Python code", "Ran Python code", "运行 Python 代码")

    async def effects(self, context: ToolContext) -> list[Effect]:
        return await _effects(self, context, Command(text=self.code, language="python"))

    async def run(self, context: ToolContext) -> Result:
        # A file, since a command line has a length limit and others can read it.
        script = context.workspace.files / f"{context.call}.py"
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(self.code, encoding="utf-8")
        inside = context.guard.sandbox.kind.python if context.reach else None
        argv = [*python_argv(context.workspace.path, context.environment, inside), str(script)]
        command = Command(text=self.code, language="python", confined=context.reach is not None)
        try:
            create_missing(context, self.write)
            return await Execution(context, argv, command).finish(self.timeout)
        finally:
            script.unlink(missing_ok=True)


async def _report(context: ToolContext, job: Job) -> Result:
    context.output.write(job.news(NEWS_BYTES))
    text = f"[{job.status}]" + await job.execution.advice(job.exit_code, failed=bool(job.exit_code))
    if job.ending is None and job.execution.is_confined:
        for server in await context.guard.sandbox.servers(context.workspace.path):
            text += f"\n[Commands reach localhost:{server.port}; the user opens it at {server.url} ]"
    return Result(text, failed=bool(job.exit_code or job.execution.breach))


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
        return await _report(context, job)


class JobStop(Tool):
    """End a background job, with everything that it started."""

    keywords: ClassVar[str] = "background kill end terminate server 后台 任务 停止 结束"
    job: str

    def title(self, workspace: Workspace) -> Title:
        return Title("End a background job", "Ended a background job", "结束后台任务")

    async def run(self, context: ToolContext) -> Result:
        job = context.services.get(Jobs).get(context.conversation, self.job)
        await job.stop()
        return await _report(context, job)
