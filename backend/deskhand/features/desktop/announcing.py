"""Which turns of a conversation deserve a notification, and in what words."""

import re
from collections.abc import Collection
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, select

from deskhand.agent.state import STATUS_AFTER
from deskhand.base.tables import conversations, events
from deskhand.protocol.desktop import Announcement
from deskhand.protocol.events import RequestOpened, RunEnded
from deskhand.protocol.requests import Approval, Question, Request, StepLimit
from deskhand.protocol.shape import Words

BODY_LENGTH = 200
# A notification shows plain text.
MARKDOWN = re.compile(r"^ *(#+|>) |\*\*|`+", re.MULTILINE)


def _line(text: str) -> str:
    line = " ".join(text[: BODY_LENGTH * 10].split())
    return line if len(line) <= BODY_LENGTH else line[: BODY_LENGTH - 1] + "…"


def _words(en: str, zh: str) -> Words:
    return Words(en=_line(en), zh=_line(zh))


def _asking(request: Request) -> Words:
    if isinstance(request, Question):
        return _words(request.question, request.question)
    if isinstance(request, Approval):
        return _words(
            "Approval needed: " + "; ".join(item.title.en for item in request.items),
            "需要你批准：" + "；".join(item.title.zh for item in request.items),
        )
    if isinstance(request, StepLimit):
        return _words("Step limit reached", "已达到步数上限")
    if request.scope == "run":
        return _words("Run budget reached", "已达到本次运行的预算")
    return _words("Daily budget reached", "已达到今日预算")


def _last(connection: Connection, conversation: str, types: Collection[str]) -> dict[str, Any]:
    query = select(events.c.payload).where(events.c.conversation == conversation, events.c.type.in_(types))
    return dict(from_json(connection.scalar(query.order_by(events.c.number.desc()).limit(1)) or "{}"))


def _ending(connection: Connection, conversation: str, ended: RunEnded) -> Words | None:
    started = _last(connection, conversation, ["run_started"])
    # A terminal shows the end of its own run, and a parent goes on after its child's.
    if ended.status == "stopped" or ended.followed or started.get("origin") == "cli" or started.get("parent"):
        return None
    if ended.status == "failed":
        cause = ended.problem
        return _words(f"Failed: {cause.en}", f"失败：{cause.zh}") if cause else _words("Failed", "失败")
    reply = _last(connection, conversation, ["assistant_message", "run_started"])
    if answer := MARKDOWN.sub("", reply.get("text", "")[: BODY_LENGTH * 10]).strip():
        return _words(f"Finished: {answer}", f"已完成：{answer}")
    return _words("Finished", "已完成")


def latest_announcement(connection: Connection, conversation: str, since: float) -> Announcement | None:
    """For the state that the conversation is in, if it came to it after `since`."""
    row = conversations.c
    found = connection.execute(select(row.title, row.created_at).where(row.id == conversation)).first()
    event = _last(connection, conversation, [*STATUS_AFTER, "run_ended"])
    # A fork's events are older than the fork.
    if not found or event.get("at", 0) < max(since, found.created_at):
        return None
    body = None
    if event["type"] == "request_opened":
        body = _asking(RequestOpened.model_validate(event).request)
    elif event["type"] == "run_ended":
        body = _ending(connection, conversation, RunEnded.model_validate(event))
    if body is None:
        return None
    title = _words(found.title or "Deskhand", found.title or "Deskhand")
    id = f"{conversation}-{event['number']}"
    return Announcement(id=id, conversation=conversation, title=title, body=body)
