"""The commands that work on conversations. Each returns its exit status."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator

from deskhand.base.limits import PROMPT_CHARACTERS, check_message
from deskhand.cli import story
from deskhand.cli.backend import Backend, Json
from deskhand.cli.language import t
from deskhand.cli.terminal import has_unread_input, inert, put, tell
from deskhand.cli.watching import watch


def run_request(options: Namespace, prompt: str) -> Json:
    """The run gets this terminal's variables, so it behaves the same in a backend that is serving."""
    folder = options.dir or (None if options.conversation or options.project else ".")
    return {
        "prompt": prompt,
        "conversation": options.conversation,
        "project": options.project,
        "workspace": folder and os.path.abspath(os.path.expanduser(folder)),
        "mode": options.mode,
        "model": options.model,
        "max_steps": options.max_steps,
        "budget": {"money": options.budget, "tokens": options.token_budget}
        if options.budget or options.token_budget
        else None,
        "origin": "cli",
        "environment": dict(os.environ),
    }


def start(backend: Backend, options: Namespace, prompt: str) -> Json:
    check_message(prompt, options.attach)
    request = run_request(options, prompt)
    if not options.attach:
        return backend.start(request)
    from deskhand.cli.attaching import staged

    with staged(options.attach) as uploads:
        return backend.start(request | {"uploads": uploads})


def run(backend: Backend, options: Namespace) -> int:
    prompt = options.prompt
    if prompt == "-":
        from deskhand.base.text import Text

        data = sys.stdin.buffer.read(4 * PROMPT_CHARACTERS + 4)
        prompt = (Text.decode(data) or Text(data.decode(errors="replace"))).content
    elif has_unread_input():
        tell(
            t("Standard input is read only when the prompt is -.", "仅当任务为 - 时才会读取标准输入。"),
            "yellow",
        )
    return watch(backend, lambda: start(backend, options, prompt), options.json)[1]


def resume(backend: Backend, options: Namespace) -> int:
    request = {"model": options.model, "mode": options.mode, "environment": dict(os.environ)}
    return watch(backend, lambda: backend.resume(options.id, request), options.json)[1]


def put_json(value: Json) -> None:
    put(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def list_conversations(backend: Backend, options: Namespace) -> int:
    found = [each for each in backend.conversations() if each["archived"] == options.archived]
    if options.project:
        from deskhand.cli.projects import find

        project = find(backend, options.project)["id"]
        found = [each for each in found if each["project"] == project]
    found.sort(key=lambda each: not each["pinned"])
    for conversation in found:
        if options.json:
            put_json(conversation)
        else:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(conversation["updated_at"]))
            status = story.status(conversation["status"])
            pin = "* " if conversation["pinned"] else ""
            put(f"{conversation['id']}  {when}  {status:11}  {pin}{conversation['title']}")
    if not found and not options.json:
        tell(t("There are no conversations to list.", "没有可列出的对话。"))
    return 0


def all_events(backend: Backend, conversation: str) -> Iterator[Json]:
    after = 0
    while page := backend.events(conversation, after):
        yield from page
        after = page[-1]["number"]


def show(backend: Backend, options: Namespace) -> int:
    if options.json:
        for event in all_events(backend, options.id):
            put_json(event)
    elif lines := story.whole(list(all_events(backend, options.id))):
        put("\n".join(lines))
    return 0


def stop(backend: Backend, options: Namespace) -> int:
    backend.stop(options.id)
    return 0


def pending(backend: Backend, options: Namespace) -> int:
    found = backend.pending()
    for opened in found:
        if options.json:
            put_json(opened)
        else:
            lines = [line for line, _ in story.request(opened["request"])]
            put(inert("\n".join([opened["id"], *lines, story.how_to_answer(opened), ""])))
    if not found and not options.json:
        tell(t("Nothing is waiting.", "没有待处理的请求。"))
    return 0


def _reply(backend: Backend, request: str, answer: Json) -> int:
    command = f"`deskhand resume {backend.answer(request, answer, proceed=False)['conversation']}`"
    tell(t(f"Recorded. {command} takes the run from here.", f"已记录，可用 {command} 继续。"))
    return 0


def approve(backend: Backend, options: Namespace) -> int:
    return _reply(backend, options.request, {"accept": True, "scope": options.scope})


def deny(backend: Backend, options: Namespace) -> int:
    return _reply(backend, options.request, {"accept": False, "text": options.note})


def answer(backend: Backend, options: Namespace) -> int:
    return _reply(backend, options.request, {"accept": True, "text": options.text})
