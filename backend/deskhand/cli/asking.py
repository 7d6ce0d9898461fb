"""Asking the person at the terminal what a run is waiting for."""

import contextlib
import select
import sys
from argparse import Namespace
from collections.abc import Callable
from contextvars import ContextVar

from deskhand.base.problems import Problem
from deskhand.cli.backend import Json
from deskhand.cli.language import t
from deskhand.cli.terminal import can_ask, tell

YES = ("y", "yes", "ok", "okay", "是", "好", "好的", "可以", "同意", "允许")
NO = ("n", "no", "否", "不")
LOOK_SECONDS = 0.5
SCOPES = {"c": "conversation", "p": "project", "a": "always"}


class Overtaken(Exception):
    """The request was answered, or its run stopped, somewhere else."""


_still_open: ContextVar[Callable[[], bool]] = ContextVar("still_open", default=lambda: True)


def _read(prompt: str) -> str:
    tell(prompt, "bold", end=" ")
    line = ""
    try:
        while sys.platform != "win32" and not select.select([sys.stdin], [], [], LOOK_SECONDS)[0]:
            if not _still_open.get()():
                raise Overtaken
        line = sys.stdin.readline()
    finally:
        if not line:
            tell("")
    if not line:
        raise EOFError
    return line.strip()


def _forget_typed_ahead() -> None:
    """Keys pressed before the request was shown must not answer it."""
    if sys.platform != "win32":
        import termios

        with contextlib.suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _choose(prompt: str, choices: list[str], *, optional: bool = False) -> str:
    while not (reply := _read(prompt)) and not optional:
        pass
    picked = reply.isdecimal() and 1 <= int(reply) <= len(choices) and reply not in choices
    return choices[int(reply) - 1] if picked else reply


def yes_or_no(prompt: str) -> bool:
    while (reply := _read(f"{prompt} [y/n]").lower()) not in YES + NO:
        pass
    return reply in YES


def confirmed(options: Namespace, question: str) -> bool:
    if not (options.yes or can_ask()):
        raise Problem("Nothing was changed; add --yes to confirm.", "未做任何更改，请加上 --yes 确认。")
    return bool(options.yes or yes_or_no(question))


def _fill(field: Json) -> str | float | bool:
    label = field["label"] or field["name"]
    if field["type"] == "boolean":
        return yes_or_no(label)
    offered = "".join(f"  {number}. {choice}" for number, choice in enumerate(field["choices"], 1))
    while True:
        reply = _choose(f"{label}{offered}:", field["choices"], optional=True)
        if field["type"] != "number" or not reply:
            return reply
        with contextlib.suppress(ValueError):
            return int(reply) if reply.lstrip("-").isdecimal() else float(reply)
        tell(t("Type a number.", "请输入数字。"))


def ask(request: Json, still_open: Callable[[], bool]) -> Json:
    token = _still_open.set(still_open)
    try:
        return _ask(request)
    finally:
        _still_open.reset(token)


def _ask(request: Json) -> Json:
    _forget_typed_ahead()
    if request["kind"] == "step_limit":
        return {"accept": yes_or_no(t("Continue?", "是否继续？"))}
    if request["kind"] == "budget":
        return {"accept": yes_or_no(t("Allow as much again?", "是否再追加同样的额度？"))}
    if request["kind"] == "question" and request["fields"]:
        tell(t("Enter leaves a field empty.", "直接按 Enter 可留空。"), "dim")
        values = {field["name"]: value for field in request["fields"] if (value := _fill(field)) != ""}
        if values or not request["choices"]:
            return {"accept": bool(values), "values": values}
    if request["kind"] == "question":
        return {"accept": True, "text": _choose(t("Answer:", "回答："), request["choices"])}
    prompt = t(
        "y: once · always for this c: conversation, p: project, a: anywhere · n, or a note: deny",
        "y：仅此一次 · 总是允许 c：本对话，p：本项目，a：任何位置 · n 或输入说明：拒绝",
    )
    reply = _choose(prompt + " ›", [])
    if reply.lower() in (*YES, *SCOPES):
        return {"accept": True, "scope": SCOPES.get(reply.lower(), "once")}
    return {"accept": False, "text": "" if reply.lower() in NO else reply}
