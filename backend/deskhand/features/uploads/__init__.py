"""Files, folders and archives on their way into a conversation."""

import asyncio
from typing import TYPE_CHECKING

from deskhand.agent.attachments import remove
from deskhand.agent.run import Run
from deskhand.protocol.events import Event
from deskhand.protocol.uploads import ImagesDiscarded
from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter

    from deskhand.runtime.runs import Runs

SWEEP_SECONDS = 6 * 3600


async def _discard_images(run: Run) -> list[Event]:
    """It is asked again after its event, so the files go only once the log says that they do."""
    context = run.log.state.context
    if context.attached_images and run.guard.account.installation.settings.read().discard_images:
        return [ImagesDiscarded(files=list(context.attached_images))]
    while context.discarded_images:
        await asyncio.to_thread(remove, run.log.workspace.files / context.discarded_images.pop())
    return []


async def _sweep(runs: "Runs") -> None:
    from deskhand.base.staging import Staging

    while True:
        for folder in runs.installation.account().folder.parent.glob("*"):
            await asyncio.to_thread(Staging(folder).sweep)
        await asyncio.sleep(SWEEP_SECONDS)


def _routes() -> "APIRouter":
    from deskhand.features.uploads.routes import router

    return router


FEATURE = Feature(
    "uploads",
    events=(ImagesDiscarded,),
    on_answer=_discard_images,
    background=_sweep,
    routes=Routes(_routes, "uploads"),
)
