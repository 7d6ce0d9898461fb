"""Deleting a message, and whatever was made from it, for good."""

import asyncio
import itertools
from pathlib import Path

from pydantic_core import to_json
from sqlalchemy import Connection, bindparam

from deskhand.agent import attachments
from deskhand.agent.conversations import Conversations
from deskhand.base.tables import events
from deskhand.features.history.editing import editing
from deskhand.features.history.outline import MESSAGES, Json, Outline, files_of
from deskhand.features.history.titles import plain_title
from deskhand.protocol.catalog import CORE_EVENTS
from deskhand.protocol.context import Deleted, EventsDeleted
from deskhand.protocol.events import Titled
from deskhand.runtime.feature import purge
from deskhand.runtime.runs import Runs

OF_CALLS = (
    *("tool_started", "tool_finished", "host_contacted", "source_read"),
    *("request_opened", "request_answered"),
)
CORE = {event.model_fields["type"].default for event in CORE_EVENTS}
_REPLACE = (
    events.update()
    .where(events.c.conversation == bindparam("c"), events.c.number == bindparam("n"))
    .values(type=bindparam("t"), payload=bindparam("p"))
)


def _until(outline: Outline, number: int, *types: str) -> range:
    """The numbers after that one, up to the next event of these types."""
    return range(number + 1, min(outline.all(*types, after=number), default=len(outline.types) + 1))


async def _of_message(outline: Outline, message: Json) -> list[Json]:
    """The message, the copies that retrying left behind, the files they mention and the goals they set."""
    rewound = await outline.events(set(outline.all("user_message")) - outline.visible.keys())
    copies = [message, *(other for other in rewound if message["text"] and other["text"] == message["text"])]
    found = [*copies, *await outline.events({copy["queued"] for copy in copies if copy["queued"]})]
    moments = {copy["at"] for copy in copies}
    notes = await outline.events(outline.all("note"))
    found += [note for note in notes if note["topic"] == "mentions" and note["at"] in moments]
    goals = await outline.events(outline.all("goal"))
    if goals := [goal for goal in goals if goal["text"] and goal["text"] == message["text"]]:
        # The note that announces a goal, and the nudge that repeats it, come right after it.
        spoken = {goal["number"] + 1 for goal in goals}.intersection(outline.all("note", "nudge"))
        found += goals + await outline.events(spoken)
    return found


async def _of_reply(outline: Outline, reply: Json) -> list[Json]:
    """The reply, the attempts at it that were cut short, and what its calls asked and gave."""
    found = [reply]
    for number in reversed(range(1, reply["number"])):
        if outline.types[number] in (*MESSAGES, "deleted"):
            if not (earlier := await outline.event(number)).get("cut"):
                break
            found.append(earlier)
    following = await outline.events(_until(outline, reply["number"], "assistant_message", "run_ended"))
    calls = {call["id"] for call in reply["calls"]}
    results = [event for event in following if event["type"] == "tool_finished" and event["call"] in calls]
    # What a tool logs, such as a todo list, is written in one go with its result.
    last, moments = max((e["number"] for e in results), default=0), {e["at"] for e in results}
    return found + [
        event
        for event in following
        if event["number"] <= last
        and (event["type"] in OF_CALLS or (event["type"] not in CORE and event["at"] in moments))
    ]


async def _receipts(outline: Outline, message: int, doomed: list[Json]) -> list[Json]:
    """The run's receipts without the deleted calls' commands. Undo still needs the rest."""
    commands = [p["text"] for e in doomed for p in e.get("previews", ()) if p["kind"] == "command"]
    requests = [event["request"] for event in doomed if event["type"] == "request_opened"]
    titles = [item["title"] for request in requests for item in request.get("items", ())]
    sent = [words for event in doomed for words in event.get("sent", ())]
    read = [event["url"] for event in doomed if event["type"] == "source_read"]
    in_run = [n for n in _until(outline, message, "run_started") if outline.types[n] == "receipt"]
    receipts = await outline.events(in_run if commands or titles or sent or read else [])
    for receipt in receipts:
        receipt["commands"] = [
            ran for ran in receipt["commands"] if not any(text.startswith(ran["text"]) for text in commands)
        ]
        receipt["approvals"] = [item for item in receipt["approvals"] if item["title"] not in titles]
        receipt["sent"] = [words for words in receipt["sent"] if words not in sent]
        receipt["sources"] = [source for source in receipt["sources"] if source["url"] not in read]
    return receipts


async def _new_title(outline: Outline, doomed: set[int]) -> str | None:
    """A title is made from the user's first message, which may since have been rewound."""
    remaining = [number for number in outline.numbers("user_message") if number not in doomed]
    messages = doomed.intersection(outline.all("user_message"))
    if not messages or (remaining and remaining[0] < min(messages)):
        return None
    text = (await outline.event(remaining[0]))["text"] if remaining else ""
    return plain_title(text, Path(outline.conversation.workspace))


def _remove(folder: Path, doomed: list[Json]) -> None:
    for name in itertools.chain.from_iterable(map(files_of, doomed)):
        attachments.remove(folder / name)


async def delete(runs: Runs, seen: Outline, number: int) -> None:
    seen.check_message(number, rewound_too=True)
    async with editing(runs, seen) as (log, outline):
        outline.check_message(number, rewound_too=True)
        message = await outline.event(number)
        doomed = await (_of_message if message["type"] == "user_message" else _of_reply)(outline, message)
        numbers = {event["number"] for event in doomed}
        chosen = await Conversations(outline.account).is_renamed(log.conversation)
        title = None if chosen else await _new_title(outline, numbers)
        made = outline.all("compacted", after=min(numbers)) + (outline.all("titled") if title else [])
        doomed += await outline.events(made)
        blanks = {
            e["number"]: Deleted(conversation=log.conversation, number=e["number"], at=e["at"]).model_dump()
            for e in doomed
        }
        rows = [
            {"c": log.conversation, "n": event["number"], "t": event["type"], "p": to_json(event).decode()}
            for event in (*blanks.values(), *await _receipts(outline, number, doomed))
        ]

        def replace(connection: Connection) -> None:
            connection.execute(_REPLACE, rows)
            purge(runs.features, connection, log.conversation, blanks.keys())

        renamed = [Titled(title=title)] if title else []
        await log.append(EventsDeleted(numbers=sorted(blanks)), *renamed, also=replace)
        await asyncio.to_thread(_remove, log.workspace.files, doomed)
    await runs.installation.database.forget_deleted()
