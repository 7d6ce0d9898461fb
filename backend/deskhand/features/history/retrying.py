"""Sending one of the user's messages again, as it was or edited."""

import asyncio
from pathlib import Path

from deskhand.agent.conversations import Conversations
from deskhand.agent.log import Log
from deskhand.base.problems import Problem
from deskhand.features.history.outline import Json, Outline
from deskhand.features.history.rewinding import as_typed, find_message, go_back
from deskhand.features.history.titles import plain_title
from deskhand.protocol.events import Titled, UserMessage
from deskhand.protocol.history import RetryRequest, RetryResult
from deskhand.protocol.resources import RunRequest, Upload
from deskhand.runtime.runs import Runs


def _uploads(folder: Path, message: UserMessage) -> list[Upload]:
    try:
        return [
            Upload.model_construct(name=attachment.name, data=(folder / attachment.file).read_bytes())
            for attachment in message.attachments
        ]
    except OSError as error:
        raise Problem(
            f"The attached file {error.filename} cannot be read; rewind, and attach it again.",
            f"无法读取附件 {error.filename}，请回退后重新附加。",
        ) from error


async def _terms(outline: Outline, message: UserMessage) -> Json:
    """The mode and the limits under which the message was sent."""
    start = next((number for number, type in outline.before(message.number) if type == "run_started"), 0)
    numbers = [n for n in outline.numbers("run_started", "mode_changed") if start <= n < message.number]
    return {name: value for event in await outline.events(numbers) for name, value in event.items()}


async def retry(runs: Runs, seen: Outline, request: RetryRequest) -> RetryResult:
    message = await find_message(seen, request.message)
    id, terms = seen.conversation.id, await _terms(seen, message)
    text = message.text if request.text is None else request.text
    again = RunRequest(
        prompt=as_typed(seen, message, text),
        conversation=id,
        mode=request.mode or terms.get("mode"),
        model=request.model,
        max_steps=terms.get("max_steps"),
        budget=terms.get("budget"),
        origin=request.origin,
        environment=request.environment,
    )
    again.attachments = await asyncio.to_thread(_uploads, Conversations(seen.account).files(id), message)
    undone = None

    async def rewind(log: Log) -> None:
        nonlocal undone
        undone = await go_back(runs, log, await seen.current(log), message, request)
        if text != message.text and message.number == seen.numbers("user_message")[0]:
            await log.append(Titled(title=plain_title(text, log.workspace.path)))

    handle = await runs.start(seen.account, again, before=rewind)
    return RetryResult(conversation=id, after=handle.after, files=undone)
