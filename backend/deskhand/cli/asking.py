"""Asking the person at the terminal what a run is waiting for."""

import contextlib
import sys

from deskhand.cli.backend import Json
from deskhand.cli.language import t
from deskhand.cli.terminal import tell

YES = ("y", "yes", "是", "好")
NO = ("n", "no", "否", "不")
SCOPES = {"c": "conversation", "p": "project", "a": "always"}


def _read(prompt: str) -> str:
    tell(prompt, "bold", end=" ")
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    return line.strip()


def _forget_typed_ahead() -> None:
    """Keys pressed before the request was shown must not answer it."""
    if sys.platform != "win32":
        import termios

        with contextlib.suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _choose(prompt: str, choices: list[str]) -> str:
    while not (reply := _read(prompt)):
        pass
    picked = reply.isdecimal() and 1 <= int(reply) <= len(choices) and reply not in choices
    return choices[int(reply) - 1] if picked else reply


def yes_or_no(prompt: str) -> bool:
    while (reply := _read(f"{prompt} [y/n]").lower()) not in YES + NO:
        pass
    return reply in YES


def _fill(field: Json) -> str | float | bool:
    label = field["label"] or field["name"]
    if field["type"] == "boolean":
        return yes_or_no(label)
    offered = "".join(f"  {number}. {choice}" for number, choice in enumerate(field["choices"], 1))
    while True:
        reply = _choose(f"{label}{offered}:", field["choices"])
        if field["type"] != "number":
            return reply
        with contextlib.suppress(ValueError):
            return int(reply) if reply.lstrip("-").isdecimal() else float(reply)
        tell(t("Type a number.", "请输入数字。"))


def ask(request: Json) -> Json:
    _forget_typed_ahead()
    if request["kind"] == "step_limit":
        return {"accept": yes_or_no(t("Continue?", "是否继续？"))}
    if request["kind"] == "question" and request["fields"]:
        return {"accept": True, "values": {field["name"]: _fill(field) for field in request["fields"]}}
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
