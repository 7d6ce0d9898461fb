"""Copying a conversation, up to one of its messages, into a new one on the same folder."""

import asyncio
import bisect
import contextlib
import re
import time
from collections.abc import Sequence
from pathlib import Path

from pydantic_core import to_json
from sqlalchemy import Connection

from deskhand.agent import attachments
from deskhand.agent.closing import bare_title
from deskhand.agent.conversations import Conversations, new_id
from deskhand.base import tables
from deskhand.base.problems import NotFound
from deskhand.features.history.outline import MESSAGES, Json, Outline, files_of
from deskhand.features.history.titles import visible_title
from deskhand.protocol.events import Event, RunEnded, Titled, ToolFinished
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.resources import Conversation
from deskhand.runtime.runs import Runs

# The original's own business: its queue, its spending, its background jobs and its name.
LEFT_BEHIND = (
    "message_queued",
    "message_withdrawn",
    "events_deleted",
    "model_used",
    "jobs_watched",
    "titled",
)
UNFINISHED = "This call had not finished when the conversation was forked, so its outcome is unknown."


def _extent(outline: Outline, message: int | None) -> list[int]:
    """A reply comes with its calls' results, and an answer with the end of its run."""
    numbers = [number for number, type in outline.visible.items() if type not in LEFT_BEHIND]
    if message is None:
        return numbers
    last = message
    if outline.visible[message] == "assistant_message":
        for number in numbers[bisect.bisect(numbers, message) :]:
            if outline.visible[number] in (*MESSAGES, "nudge", "deleted", "run_started"):
                break
            if outline.visible[number] in ("tool_finished", "run_ended"):
                last = number
    return numbers[: bisect.bisect(numbers, last)]


def _ending(copied: Sequence[Json]) -> list[Event]:
    """Closes the last run, if the copy stops in the middle of it."""
    finished: set[str] = set()
    for event in reversed(copied):
        if event["type"] == "run_ended":
            return []
        if event["type"] == "tool_finished":
            finished.add(event["call"])
        elif event["type"] in (*MESSAGES, "nudge", "run_started") and not event.get("cut"):
            calls = [ToolCall(**call) for call in event.get("calls", ()) if call["id"] not in finished]
            results = [
                ToolFinished(call=call.id, outcome="unknown", title=bare_title(call).words(), text=UNFINISHED)
                for call in calls
            ]
            return [*results, RunEnded(status="done" if event.get("calls") == [] else "stopped")]
    return []


def _renumber(event: Json, numbers: Sequence[int]) -> None:
    def new(old: int) -> int:
        """Of that event, or of the next that was copied."""
        return old and bisect.bisect_left(numbers, old) + 1

    if event["type"] == "compacted":
        event |= {"trimmed": new(event["trimmed"]), "summarised": new(event["summarised"])}
        event["quoted"] = list(map(new, event["quoted"]))
    elif event["type"] == "rewound":  # it hides nothing here, but may be all that ends a run
        event["to"] = new(event["to"])
    elif event["type"] == "user_message":
        event["queued"] = None
    elif event["type"] == "run_ended":
        event["followed"] = False


def _copy_files(copied: Sequence[Json], source: Path, target: Path) -> None:
    for event in copied:
        for name in files_of(event):
            target.mkdir(parents=True, exist_ok=True)
            with contextlib.suppress(FileNotFoundError):
                attachments.copy(source / name, target / name)
        if event.get("output_file"):
            event["text"] = event["text"].replace(str(source), str(target))


def _title(original: str, taken: set[str]) -> str:
    stem = re.sub(r" \(\d+\)$", "", original)
    return next(title for n in range(2, len(taken) + 3) if (title := f"{stem} ({n})") not in taken)


async def fork(runs: Runs, outline: Outline, message: int | None) -> Conversation:
    if message is not None:
        outline.check_message(message)
    elif not outline.numbers(*MESSAGES):
        raise NotFound(
            "This conversation has no messages to fork; start a new one.",
            "此对话没有可复制的消息，请新建对话。",
        )
    store, id, now = Conversations(outline.account), new_id(), time.time()
    title = _title(await visible_title(outline), {other.title for other in await store.newest_first()})
    numbers = _extent(outline, message)
    copied = await outline.events(numbers)
    copied += [event.model_dump() | {"at": now} for event in (*_ending(copied), Titled(title=title))]
    endings = [event["status"] for event in copied if event["type"] == "run_ended"]

    def prepare() -> list[Json]:
        _copy_files(copied, store.files(outline.conversation.id), store.files(id))
        rows = []
        for number, event in enumerate(copied, 1):
            _renumber(event, numbers)
            place = {"conversation": id, "number": number}
            rows.append(place | {"type": event["type"], "payload": to_json(event | place).decode()})
        return rows

    rows = await asyncio.to_thread(prepare)
    forked = Conversation(
        id=id,
        title=title,
        workspace=outline.conversation.workspace,
        project=outline.conversation.project,
        status=endings[-1],
        created_at=now,
        updated_at=now,
    )

    def write(connection: Connection) -> None:
        row = forked.model_dump() | {"owner": outline.account.id, "epoch": 0}
        connection.execute(tables.conversations.insert(), row)
        connection.execute(tables.events.insert(), rows)

    await runs.installation.database.run(write)
    runs.bus.announce(outline.account.id, id)
    return forked
