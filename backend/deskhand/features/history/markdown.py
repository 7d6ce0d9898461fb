"""Events as Markdown, in which nothing that a person, a model or a tool wrote can escape its place."""

import re
from collections.abc import Iterator

from deskhand.features.history.outline import Json

TOLD = (
    "user_message",
    "assistant_message",
    "tool_finished",
    "todo_list",
    "nudge",
    "notice",
    "compacted",
    "receipt",
    "run_ended",
)
OUTCOMES = {
    "error": ("failed", "失败"),
    "denied": ("denied", "已拒绝"),
    "stopped": ("stopped", "已停止"),
    "unknown": ("outcome unknown", "结果未知"),
}
CHANGES = {"created": ("new", "新建"), "modified": ("edited", "修改"), "deleted": ("deleted", "删除")}
FENCE = re.compile(r"( *)(`{3,}(?!.*`)|~{3,})(.*)")
# Code spans and escapes are matched so that they are passed over. The rest starts HTML or an image.
ACTIVE = re.compile(r"\\.|(`+)(?!`).*?(?<!`)\1(?!`)|`+|(<(?=[A-Za-z/!?])|!(?=\[))")
LINE_ENDS = re.compile(r"\r\n?|\n")


def plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#~&]", r"\\\g<0>", " ".join(text.split()))


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def prose(text: str) -> str:
    """Markdown as it was written, except that HTML and images stay text and every code block ends."""
    lines, indent, fence = [], "", ""
    for line in LINE_ENDS.split(text.strip()):
        mark = FENCE.fullmatch(line)
        if fence and mark and mark[2].startswith(fence) and not mark[3].strip():
            line, fence = indent + fence, ""
        elif fence:
            # A line that is indented less would end the list item, and the code block with it.
            line = line if line.startswith(indent) else indent + line.lstrip(" ")
        elif mark:
            indent, fence = mark[1][:3], mark[2]
            line = indent + fence + mark[3]
        else:
            line = ACTIVE.sub(lambda found: f"\\{found[2]}" if found[2] else found[0], line)
        lines.append(line)
    return "\n".join([*lines, indent + fence] if fence else lines)


class Story:
    def __init__(self, language: str) -> None:
        self._language = language
        self._speaker = ""

    def _t(self, en: str, zh: str) -> str:
        return zh if self._language == "zh" else en

    def blocks(self, event: Json) -> Iterator[str]:
        speaker = self._t("You", "你") if event["type"] == "user_message" else "Deskhand"
        for block in getattr(self, f"_{event['type']}", self._nothing)(event):
            if speaker != self._speaker:
                self._speaker = speaker
                yield f"## {speaker}"
            yield block

    def _nothing(self, event: Json) -> Iterator[str]:
        """For an event that was deleted while the export was being written."""
        yield from ()

    def _user_message(self, event: Json) -> Iterator[str]:
        if event["text"].strip():
            yield "\n".join(f"> {line}".rstrip() for line in prose(event["text"]).split("\n"))
        if names := [plain(attachment["name"]) for attachment in event["attachments"]]:
            yield self._t("Attached: ", "附件：") + ", ".join(names)

    def _assistant_message(self, event: Json) -> Iterator[str]:
        if event["text"].strip():
            yield prose(event["text"])
            if event["cut"]:
                yield self._t("*This reply was interrupted.*", "*此回复已中断。*")

    def _tool_finished(self, event: Json) -> Iterator[str]:
        outcome = f" ({self._t(*OUTCOMES[event['outcome']])})" if event["outcome"] in OUTCOMES else ""
        yield f"▸ {plain(event['title'][self._language])}{outcome}"
        for preview in event["previews"]:
            yield fenced(preview["patch"], "diff") if preview["kind"] == "diff" else fenced(preview["text"])
        yield fenced(event["text"], "text")

    def _todo_list(self, event: Json) -> Iterator[str]:
        if items := event["items"]:
            yield "\n".join(f"- [{'x' if i['status'] == 'done' else ' '}] {plain(i['text'])}" for i in items)

    def _nudge(self, event: Json) -> Iterator[str]:
        yield f"*{plain(event['why'][self._language])}*"

    def _notice(self, event: Json) -> Iterator[str]:
        yield f"*{plain(event['text'][self._language])}*"

    def _compacted(self, event: Json) -> Iterator[str]:
        yield self._t("*Earlier turns were shortened for the model here.*", "*此处为模型压缩了之前的对话。*")

    def _receipt(self, event: Json) -> Iterator[str]:
        if files := event["files"]:
            yield self._t("Files changed:", "改动的文件：")
            yield "\n".join(f"- {plain(file['shown'])} ({self._t(*CHANGES[file['kind']])})" for file in files)

    def _run_ended(self, event: Json) -> Iterator[str]:
        if event["problem"]:
            yield f"*{plain(event['problem'][self._language])}*"
        elif event["status"] == "stopped":
            yield self._t("*Stopped.*", "*已停止。*")
