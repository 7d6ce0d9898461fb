"""Background jobs over HTTP."""

from fastapi import APIRouter

from deskhand.features.shell.jobs import Jobs
from deskhand.protocol.shape import Shape
from deskhand.runtime.caller import Caller

router = APIRouter()


class RunningJob(Shape):
    id: str
    command: str


async def _jobs(caller: Caller, conversation: str) -> Jobs:
    await caller.conversations.get(conversation)
    return caller.runs.services.get(Jobs)


@router.get("/conversations/{id}/jobs")
async def list_jobs(caller: Caller, id: str) -> list[RunningJob]:
    jobs = (await _jobs(caller, id)).of(id)
    return [RunningJob(id=job.id, command=job.command) for job in jobs if job.ending is None]


@router.delete("/conversations/{id}/jobs/{job}", status_code=204)
async def end_job(caller: Caller, id: str, job: str) -> None:
    for each in (await _jobs(caller, id)).of(id):
        if each.id == job:
            await each.stop()
