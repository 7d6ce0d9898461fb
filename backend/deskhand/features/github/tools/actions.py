"""Workflow runs, their jobs, and the logs of those that failed."""

import asyncio
import re
from typing import ClassVar, Literal

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext
from deskhand.base.problems import Problem
from deskhand.features.github.api import Api, Json
from deskhand.features.github.places import Place, is_address
from deskhand.features.github.tools.contract import InRepository, Paged, Reading, as_number
from deskhand.features.github.tools.wording import day, line, lines, outcome, quoted
from deskhand.guard.workspace import Workspace

FAILED = ("failure", "timed_out")
MOST_JOBS = 300
MOST_LOGS = 3
LINE_CHARACTERS = 400
NOISE = re.compile(r"^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?|\x1b\[[0-9;]*[A-Za-z]")


def _run(item: Json) -> str:
    return line(
        item["id"],
        item.get("name"),
        outcome(item),
        item.get("display_title"),
        item["event"],
        item.get("head_branch"),
        item["head_sha"][:10],
        day(item["created_at"]),
    )


def _job(item: Json) -> str:
    failed = [step["name"] for step in item.get("steps") or () if step.get("conclusion") in FAILED]
    return line(f"job {item['id']}", item["name"], outcome(item), failed and f"at {', '.join(failed)}")


def _ending(log: bytes, count: int) -> str:
    """Up to the last error, since what follows that is only the clearing up."""
    end = log.find(b"\n", error) if (error := log.rfind(b"##[error]")) >= 0 else -1
    rows = (log[:end] if end >= 0 else log).rstrip().rsplit(b"\n", count)[-count:]
    return "\n".join(NOISE.sub("", row.decode(errors="replace")).rstrip()[:LINE_CHARACTERS] for row in rows)


class GithubRuns(InRepository, Paged):
    """List the GitHub Actions workflow runs of a repository, newest first."""

    keywords: ClassVar[str] = "CI builds pipeline status passing 工作流 运行记录 持续集成 构建 流水线 状态"
    workflow: str | None = Field(None, description="Its file's name, such as ci.yml")
    branch: str | None = None
    status: Literal["success", "failure", "cancelled", "in_progress", "queued"] | None = None
    limit: int = Field(15, ge=1, le=300)

    def title(self, workspace: Workspace) -> Title:
        return Title(
            "List workflow runs", "Listed workflow runs", "列出工作流运行", self.named(self.workflow)
        )

    async def read(self, api: Api, context: ToolContext) -> str:
        place = await self.place(context, self.workflow)
        pasted = place.rest[2] if place.after("actions")[:1] == ("workflows",) and place.rest[2:] else None
        workflow = self.workflow.rpartition("/")[2].partition("?")[0] if self.workflow else pasted
        listing = await api.pages(
            place.route("actions", *(["workflows", workflow] if workflow else []), "runs"),
            self.limit,
            self.skip,
            under="workflow_runs",
            branch=self.branch,
            status=self.status,
        )
        return self.rows(f"Workflow runs of {place}", listing, _run)


class GithubRun(InRepository, Reading):
    """Read a GitHub Actions workflow run: its jobs, and the logs of those that failed or of one `job`."""

    keywords: ClassVar[str] = (
        "CI build why failing broken error check 工作流 日志 构建 失败 原因 报错 持续集成"
    )
    id: str = Field(description="The run's id or URL")
    job: str | None = None
    log_lines: int = Field(60, ge=1, le=2000)

    def title(self, workspace: Workspace) -> Title:
        return Title("Read workflow run", "Read workflow run", "查看工作流运行", self.named(self.id))

    async def _log(self, api: Api, place: Place, job: int) -> str:
        try:
            text = _ending(await api.log(place.route("actions", "jobs", job, "logs")), self.log_lines)
        except Problem as problem:
            return f"The log of job {job} cannot be read. {problem.en}"
        return lines(f"The log of job {job} ends:", quoted(text, len(text)))

    async def read(self, api: Api, context: ToolContext) -> str:
        place, id, job = await self.place(context, self.id), self.id.strip(), self.job
        if is_address(id, api.site):
            rest = place.after("actions")
            pasted = dict(zip(rest[::2], rest[1::2], strict=False))
            id, job = pasted.get("runs", ""), job or pasted.get("job")
        run = as_number(id, "run")
        found, jobs = await asyncio.gather(
            api.get(place.route("actions", "runs", run)),
            api.pages(place.route("actions", "runs", run, "jobs"), MOST_JOBS, under="jobs"),
        )
        failed = [item["id"] for item in jobs.items if item.get("conclusion") in FAILED]
        wanted = [as_number(job, "job")] if job else failed
        logs = await asyncio.gather(*(self._log(api, place, one) for one in wanted[:MOST_LOGS]))
        more = "[For the other logs, name a `job`]" * (len(wanted) > MOST_LOGS)
        return lines(f"{place} run {_run(found)}", found["html_url"], *map(_job, jobs.items), *logs, more)
