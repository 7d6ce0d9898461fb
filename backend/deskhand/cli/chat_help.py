"""The terminal chat's slash commands, as they are listed and completed."""

from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from deskhand.cli import chat_connections, chat_history
from deskhand.cli.arguments import MODES
from deskhand.cli.language import t

HELP = {
    "/new": t("start a new conversation", "新建对话"),
    "/list": t("list conversations", "列出对话"),
    "/open": t("ID: show a conversation and continue in it", "ID：显示并进入某个对话"),
    "/resume": t("continue a run that stopped, failed or waits", "继续已停止、失败或等待中的运行"),
    "/later": t(
        "TEXT: while a run works, queue a message for afterwards", "内容：运行期间排队，结束后再发送"
    ),
    **chat_history.HELP,
    "/undo": t("undo the last run's file changes", "撤销上一次运行的文件更改"),
    "/redo": t("redo them", "重做这些更改"),
    "/go": t("carry out the plan, in execute mode", "在 execute 模式下执行计划"),
    "/mode": "|".join(MODES) + t(": show or set the mode", "：查看或设置模式"),
    "/model": t(
        "PROVIDER/MODEL, or a library id: show or set the model",
        "服务商/模型，或模型库中的 ID：查看或设置模型",
    ),
    "/dir": t("FOLDER: start a new conversation in another folder", "文件夹：在另一个文件夹中新建对话"),
    "/attach": t(
        "PATH: attach a file, folder or ZIP to the next message",
        "路径：将文件、文件夹或 ZIP 附加到下一条消息",
    ),
    **chat_connections.HELP,
    "/help": t("show this list", "显示此列表"),
    "/exit": t("leave (also Ctrl+D)", "退出（或 Ctrl+D）"),
}


class SlashCompleter(Completer):
    def __init__(self, known: dict[str, str]) -> None:
        self._known = known

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for name, meaning in self._known.items() if typed.startswith("/") else ():
            if name.startswith(typed):
                yield Completion(name, -len(typed), display_meta=meaning)
