"""Sending one of the user's messages again, as it was or edited."""

import asyncio

from deskhand.agent.conversations import Conversations
from deskhand.agent.log import Log
from deskhand.agent.preparing import stage_again
from deskhand.base.staging import Staging
from deskhand.features.history.outline import Json, Outline
from deskhand.features.history.rewinding import as_typed, find_message, go_back
from deskhand.features.history.titles import plain_title
from deskhand.protocol.events import Titled, UserMessage
from deskhand.protocol.history import RetryRequest, RetryResult
from deskhand.protocol.resources import RunRequest
from deskhand.runtime.runs import Runs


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
    undone = None

    async def rewind(log: Log) -> None:
        nonlocal undone
        undone = await go_back(runs, log, await seen.current(log), message, request)
        renamed = await Conversations(seen.account).is_renamed(id)
        if text != message.text and message.number == seen.numbers("user_message")[0] and not renamed:
            await log.append(Titled(title=plain_title(text, log.workspace.path)))

    staging, folder = Staging(seen.account.folder), Conversations(seen.account).files(id)
    try:
        for sent in message.attachments:
            again.uploads.append((await asyncio.to_thread(stage_again, staging, folder, sent)).id)
        handle = await runs.start(seen.account, again, before=rewind)
    finally:
        await asyncio.to_thread(staging.discard, again.uploads)
    return RetryResult(conversation=id, after=handle.after, files=undone)
