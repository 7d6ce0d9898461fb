"""Whether an answer fits its request, and what it leaves behind."""

from collections.abc import Callable

from sqlalchemy import Connection

from deskhand.agent.log import Log
from deskhand.base.problems import Problem
from deskhand.guard.audit import write_rows
from deskhand.guard.guard import Guard
from deskhand.guard.policy import TRUST
from deskhand.protocol.requests import Answer, Approval, Question, Request
from deskhand.protocol.safety import GrantRequest


def check_answer(request: Request, answer: Answer) -> None:
    """Refuses the mix-ups that would approve something unread, or answer a question with nothing."""
    said = bool(answer.text.strip() or answer.values)
    if isinstance(request, Question):
        if answer.accept and not said:
            raise Problem(
                "This request is a question; reply with `deskhand answer REQUEST TEXT`.",
                "此请求是一个问题，请用 `deskhand answer 请求 文本` 回答。",
            )
    elif answer.accept and said:
        raise Problem(
            "This request is not a question; use `deskhand approve` or `deskhand deny`.",
            "此请求不是问题，请使用 `deskhand approve` 或 `deskhand deny`。",
        )


def consequences(log: Log, guard: Guard, approval: Approval, answer: Answer) -> Callable[[Connection], None]:
    """The audit entries and grants, to be written together with the answer."""
    calls, conversation = log.state.open_calls, log.conversation
    rows = [
        guard.audit.row(
            kind=effect.kind,
            target=effect.target,
            decision="approved" if answer.accept else "denied",
            tool=calls[item.call].name if item.call in calls else "",
            conversation=conversation,
        )
        for item in approval.items
        for effect in item.effects
    ]
    grants = [
        GrantRequest(
            kind=effect.kind,
            target=effect.target,
            scope="conversation" if answer.scope == "once" else answer.scope,
            conversation=conversation,
            workspace=str(log.workspace.path),
        )
        for item in approval.items
        for effect in item.effects
        # A command that reads "*" must not be mistaken for trust in the whole project.
        if answer.accept and (answer.scope != "once" or effect.lasting) and effect.target not in ("", TRUST)
    ]

    def write(connection: Connection) -> None:
        write_rows(connection, rows)
        guard.grants.write(connection, grants)

    return write
