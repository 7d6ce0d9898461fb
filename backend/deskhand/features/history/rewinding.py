"""Going back to before one of the user's messages, with or without the files."""

from deskhand.agent.log import Log
from deskhand.base.problems import NotFound
from deskhand.features.history.editing import editing
from deskhand.features.history.outline import MESSAGES, Outline
from deskhand.features.undo.service import Undo, named
from deskhand.protocol.context import Rewound
from deskhand.protocol.events import Event, MessageWithdrawn, Note, UserMessage
from deskhand.protocol.history import (
    RewindPreview,
    RewindRequest,
    RewindResult,
    UndoneChanges,
)
from deskhand.runtime.runs import Runs

# None of these comes between the start of a run and the message that opened it.
WORK = (*MESSAGES, "deleted", "tool_finished", "nudge", "run_ended")


async def find_message(outline: Outline, number: int | None) -> UserMessage:
    if number is not None:
        outline.check_message(number)
    earlier = [n for n in outline.numbers("user_message") if number is None or n <= number]
    if not earlier:
        raise NotFound(
            "There is no message of yours to go back to; send a new one.",
            "没有可回退到的消息，请发送一条新消息。",
        )
    return UserMessage.model_validate(await outline.event(earlier[-1]))


def _point(outline: Outline, message: UserMessage) -> int:
    number, type = next(
        (event for event in outline.before(message.number) if event[1] in ("run_started", *WORK)), (0, "")
    )
    return number if type == "run_started" else message.number


def as_typed(outline: Outline, message: UserMessage, text: str) -> str:
    """A message that set a goal is logged without its command."""
    set_a_goal = "goal" in map(outline.visible.get, range(_point(outline, message), message.number))
    return f"/goal {text}" if set_a_goal and not text.startswith("/goal") else text


async def _note(undo: Undo, log: Log, outline: Outline, point: int) -> list[Event]:
    """What the model would get wrong about the files, knowing only what came before the point."""
    lines = []
    later = await undo.changes_since(point)
    if later.files or later.expired:
        paths = named([file.path for file in later.files], log.workspace)
        lines.append(f"The file changes made since then are still there. {paths}".strip())
    restores = await outline.events(outline.all("files_restored", after=point))
    earlier = [number for number in outline.all("run_started") if number < point]
    runs = {started["run"] for started in await outline.events(earlier if restores else [])}
    if restored := sorted({path for event in restores if event["run"] in runs for path in event["restored"]}):
        lines.append(f"The user has since undone or redone changes to: {named(restored, log.workspace)}")
    lead = "The user rewound the conversation to this point. Read files again before relying on them."
    return [Note(topic="rewind", text="\n".join([lead, *lines]), lasting=False)] if lines else []


def _withdrawals(log: Log) -> list[Event]:
    """Messages queued for afterwards were meant to follow work that is now taken back."""
    return [MessageWithdrawn(queued=number) for number in log.state.later]


async def go_back(
    runs: Runs, log: Log, outline: Outline, message: UserMessage, request: RewindRequest
) -> UndoneChanges | None:
    outline.check_message(message.number)
    undo, point = Undo(runs, outline.account, log.conversation), _point(outline, message)
    undone = await undo.undo_since(log, point, request.uncertain) if request.files else None
    await log.append(*_withdrawals(log), Rewound(to=point), *await _note(undo, log, outline, point))
    return undone


async def preview(runs: Runs, outline: Outline, number: int | None) -> RewindPreview:
    message = await find_message(outline, number)
    undo = Undo(runs, outline.account, outline.conversation.id)
    return RewindPreview(
        message=message.number,
        text=message.text,
        attachments=message.attachments,
        later_messages=sum(later > message.number for later in outline.numbers("user_message")),
        changes=await undo.changes_since(_point(outline, message)),
    )


async def rewind(runs: Runs, seen: Outline, request: RewindRequest) -> RewindResult:
    message = await find_message(seen, request.message)
    async with editing(runs, seen) as (log, outline):
        undone = await go_back(runs, log, outline, message, request)
    text = as_typed(outline, message, message.text)
    return RewindResult(text=text, attachments=message.attachments, files=undone)


async def clear(runs: Runs, seen: Outline) -> None:
    async with editing(runs, seen) as (log, _):
        await log.append(*_withdrawals(log), Rewound(to=1))
