"""Chat in the terminal, with history and slash commands."""

import os
import re
from argparse import Namespace
from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings

from deskhand import __version__
from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.cli import attaching, chat_connections, chat_history, commands
from deskhand.cli.arguments import MODES
from deskhand.cli.backend import Backend, Json
from deskhand.cli.chat_help import HELP, SlashCompleter
from deskhand.cli.courier import courier_for
from deskhand.cli.language import t
from deskhand.cli.steering import Steering
from deskhand.cli.terminal import can_ask, tell, terminations
from deskhand.cli.watching import watch

COMMAND = re.compile(r"/\w[\w:.-]*")


class _Chat:
    def __init__(self, backend: Backend, options: Namespace, session: PromptSession[str]) -> None:
        self._backend = backend
        self._session = session
        self._courier = courier_for(backend)
        self._steering = Steering(self._courier, session, HELP)
        self._draft = ""
        self._options = options
        options.json = False
        self._known()

    @property
    def _folder(self) -> str:
        return str(os.path.abspath(self._options.dir or "."))

    def _known(self) -> dict[str, str]:
        """Asked for anew, since skills and servers come and go. The backend's are sent as they are typed."""
        served = {
            f"/{name}": t(": ", "：").join(told) for name, *told in self._courier.commands(self._folder)
        }
        known = HELP | {name: meaning for name, meaning in served.items() if name not in HELP}
        self._session.completer = SlashCompleter(known)
        return known

    def listen(self) -> str:
        if self._steering.deferred:
            return self._steering.deferred.pop(0)
        draft, self._draft = self._draft, ""
        # On a thread of its own, since it would otherwise take over this thread's event loop.
        return self._session.prompt("› ", rprompt="", default=draft, in_thread=True).strip()

    def hear(self, line: str) -> None:
        name, _, argument = line.partition(" ")
        if name in chat_history.HELP:
            self._draft = chat_history.carry_out(
                self._backend, self._options, self._steering, name, argument.strip()
            )
        elif name in chat_connections.HELP:
            chat_connections.carry_out(self._backend, name, argument.strip(), self._folder)
        elif name in HELP:
            getattr(self, f"_{name[1:]}")(argument.strip())
        elif COMMAND.fullmatch(name) and not (name in self._known() or os.path.exists(name)):
            tell(
                t(f"There is no command {name}; /help lists them.", f"没有 {name} 命令，可用 /help 查看。"),
                "red",
            )
        elif line:
            self._watch(lambda: commands.start(self._backend, self._options, line))
            self._options.attach = []

    def _watch(self, begin: Callable[[], Json]) -> None:
        self._options.conversation, _ = watch(self._backend, begin, steering=self._steering)

    def _later(self, text: str) -> None:
        self.hear(text)

    def _new(self, _: str) -> None:
        self._options.conversation = None
        self._known()
        tell(t(f"New conversation in {self._folder}", f"在 {self._folder} 中新建对话"), "dim")

    def _list(self, _: str) -> None:
        commands.list_conversations(self._backend, self._options)

    def _open(self, id: str) -> None:
        if not id:
            raise Problem("Name a conversation: /list shows their ids.", "请指明对话，可用 /list 查看 ID。")
        commands.show(self._backend, Namespace(id=id, json=False))
        self._options.conversation, self._options.dir = id, None

    def _resume(self, _: str) -> None:
        if id := self._options.conversation:
            request = {
                "model": self._options.model,
                "mode": self._options.mode,
                "environment": dict(os.environ),
            }
            self._watch(lambda: self._backend.resume(id, request))
        else:
            tell(
                t(
                    "There is nothing to resume; /open a conversation first.",
                    "没有可继续的运行，请先用 /open。",
                )
            )

    def _restore(self, direction: str) -> None:
        from deskhand.cli import undoing

        if id := self._options.conversation:
            options = Namespace(
                id=id, run=None, file=None, preview=False, yes=False, uncertain=False, json=False
            )
            getattr(undoing, direction)(self._backend, options)
        else:
            tell(t("Nothing has been changed yet.", "还没有任何更改。"))

    def _undo(self, _: str) -> None:
        self._restore("undo")

    def _redo(self, _: str) -> None:
        self._restore("redo")

    def _go(self, _: str) -> None:
        self._mode("execute")
        self.hear(t("Carry out the plan.", "请执行这个计划。"))

    def _mode(self, mode: str) -> None:
        if mode and mode not in MODES:
            raise Problem(f"The modes are {', '.join(MODES)}.", f"可选模式：{', '.join(MODES)}。")
        self._options.mode = mode or self._options.mode
        tell(t("Mode: ", "模式：") + (self._options.mode or t("the default", "默认")), "dim")

    def _model(self, model: str) -> None:
        self._options.model = model or self._options.model
        shown = self._options.model or os.environ.get("DESKHAND_MODEL") or t("the default", "默认")
        tell(t("Model: ", "模型：") + shown, "dim")

    def _dir(self, folder: str) -> None:
        from deskhand.guard.workspace import existing_folder

        self._options.dir = str(existing_folder(folder.strip("'\"") or "."))
        self._new("")

    def _attach(self, path: str) -> None:
        paths = [*self._options.attach, os.path.expanduser(path.strip("'\""))]
        attaching.check(paths)
        self._options.attach = paths
        tell(t("Attached: ", "已附加：") + ", ".join(paths), "dim")

    def _help(self, _: str) -> None:
        for name, meaning in self._known().items():
            tell(f"{name:11} {meaning}")
        keys = "Alt+Enter breaks the line. Type while a run works to steer it; Ctrl+C stops it."
        tell(t(keys, "Alt+Enter 换行。运行期间可直接输入来引导它，Ctrl+C 停止运行。"), "dim")

    def _exit(self, _: str) -> None:
        raise EOFError


def chat(backend: Backend, options: Namespace) -> int:
    if not can_ask():
        tell(
            t(
                "Chat needs a terminal; use `deskhand run PROMPT`.",
                "聊天需要终端，请使用 `deskhand run 任务`。",
            )
        )
        return 2
    history, keys = Home.locate().prompt_history, KeyBindings()
    history.touch(mode=0o600)
    keys.add("escape", "enter")(lambda event: event.current_buffer.newline())
    session: PromptSession[str] = PromptSession(
        history=FileHistory(history),
        key_bindings=keys,
        reserve_space_for_menu=4,
    )
    folder = os.path.abspath(options.dir or ".")
    tell(f"Deskhand {__version__} · {folder} · " + t("/help for commands", "/help 查看命令"), "dim")
    conversation = _Chat(backend, options, session)
    while not terminations:
        try:
            conversation.hear(conversation.listen())
        except KeyboardInterrupt:
            continue
        except EOFError:
            return 0
        except Problem as problem:
            tell(t(problem.en, problem.zh), "red")
    return 130
