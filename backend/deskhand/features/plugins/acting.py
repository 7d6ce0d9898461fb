"""A plugin's messages and tool calls. Each is a run, so policy, approvals, receipts and undo hold for it."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from typing import get_args

from pydantic import JsonValue
from pydantic_core import to_json

from deskhand.agent.closing import like_the_last
from deskhand.agent.conversations import new_id
from deskhand.agent.prompt import MODES
from deskhand.agent.state import UNDER_WAY
from deskhand.base.limits import check_message
from deskhand.base.problems import Conflict
from deskhand.features.plugins.reading import in_workspace
from deskhand.features.plugins.session import Session, bounded, not_begun
from deskhand.protocol.events import Event, Note, Notice, ToolRequested, UserMessage
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.shape import Mode, Words

STRICTEST_FIRST = get_args(Mode)


async def _start(session: Session, events: Sequence[Event]) -> int:
    """Gives the number of the event before the run. It never ends, joins or answers one that is under way."""
    runs, store, id = session.runs, session.store, session.conversation
    async with runs.holdings.lease(store, id) as log:
        if log is None or log.state.status in UNDER_WAY:
            raise Conflict(
                "The agent is working or waiting for you; try again once it is done.",
                "智能体正在工作或等待你的回应，请等它完成后再试。",
            )
        if not log.state.context.notes:  # only the user's own message brings the prompt and the notes
            raise not_begun()
        after, started = log.state.number, like_the_last(log.state)
        started.origin = (await session.last_run()).origin
        if session.chosen_mode:
            started.origin, started.mode = "app", session.chosen_mode
        elif started.origin != "app":  # the mode that a script or the terminal chose was for its run only
            started.mode = min(
                started.mode, runs.installation.settings.read().mode, key=STRICTEST_FIRST.index
            )
        told = [] if started.mode == log.state.mode else [Note(topic="mode", text=MODES[started.mode])]
        await log.append(started, *told, *events)
        runs.holdings.launch(store, log, proceed=True)
    return after


def _notice(session: Session, en: str, zh: str) -> Notice:
    name = session.manifest.title
    return Notice(text=Words(en=f"{en} the plugin {name.en}", zh=f"由插件“{name.zh}”{zh}"))


async def send(session: Session, text: str) -> None:
    """The text is a message and nothing else: a slash command in it is not obeyed."""
    check_message(text, [])
    async with session.turn:
        # Shielded, as a page may close at once, and a run that is logged must also be launched.
        await asyncio.shield(_start(session, [UserMessage(text=text), _notice(session, "Sent by", "发送")]))


async def _call(session: Session, name: str, arguments: dict[str, JsonValue]) -> object:
    bounded(arguments, 5000)
    call = ToolCall(id=f"plugin_{new_id()}", name=name, arguments=to_json(arguments).decode())
    result = {"outcome": "stopped", "text": ""}
    notice = _notice(session, "Asked for by", "发起")
    events = [notice, ToolRequested(call=call, by=notice.text)]
    async with aclosing(session.events(await asyncio.shield(_start(session, events)))) as batches:
        async for batch in batches:
            for event in batch:
                if event["type"] == "tool_finished" and event["call"] == call.id:
                    result = {"outcome": event["outcome"], "text": event["text"]}
                elif event["type"] == "run_ended":
                    return result | {"text": event["problem"]["en"]} if event["problem"] else result
    return result


async def call_tool(session: Session, name: str, arguments: dict[str, JsonValue]) -> object:
    session.need(f"tool:{name}")
    async with session.turn:
        return await _call(session, name, arguments)


async def write_file(session: Session, path: str, content: str) -> object:
    async with session.turn:
        _, found = await in_workspace(session, path)
        return await _call(session, "write_file", {"path": str(found), "content": content})
