"""Whether an answer fits the request that it is for."""

from deskhand.base.problems import Problem
from deskhand.protocol.requests import Answer, Question, Request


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
