"""Text for the editor, and saving it in the file's own encoding and line ends."""

import hashlib
import os
import re
import threading
from collections import Counter
from pathlib import Path

from deskhand.base.files import write_resolved
from deskhand.base.problems import Conflict, NotFound, Problem
from deskhand.base.text import Text, storable
from deskhand.features.previews.opening import EDITABLE_BYTES, open_file
from deskhand.protocol.previews import FileText, SaveText

LINE_END = re.compile(r"(\r\n?|\n)")
# Two windows that save at once must not both pass the check.
_saving = threading.Lock()


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read(path: Path) -> tuple[Text | None, str]:
    with open_file(path) as file:
        data = file.read(EDITABLE_BYTES + 1)
    return Text.decode(data) if len(data) <= EDITABLE_BYTES else None, _version(data)


def read_text(path: Path) -> FileText:
    text, version = _read(path)
    if text is None:
        raise Problem(
            f"{storable(path.name)} is over 2 MB or not all text; edit it with another program.",
            f"{storable(path.name)} 超过 2 MB 或含有非文本内容，请用其他程序编辑。",
        )
    return FileText(text=LINE_END.sub("\n", text.content), version=version)


def _with_line_ends(edited: str, before: str) -> str:
    """A line that is still there keeps its own end, and a new one gets the file's usual end."""
    parts, lines = LINE_END.split(before), LINE_END.split(edited)[::2]
    old, old_ends = parts[:-1:2], parts[1::2]
    counts = Counter(old_ends)
    ends = [max(counts, key=counts.__getitem__, default="\n")] * (len(lines) - 1)
    if len(counts) > 1:
        from rapidfuzz.distance import Levenshtein

        for same in Levenshtein.opcodes(old, lines[:-1], score_hint=1).as_matching_blocks():
            ends[same.b : same.b + same.size] = old_ends[same.a : same.a + same.size]
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))


def _encoded(edited: str, before: Text, name: str) -> bytes:
    try:
        return before.encode(_with_line_ends(edited, before.content))
    except UnicodeEncodeError as error:
        sign = storable(error.object[error.start])
        raise Problem(
            f"{name} is encoded as {before.encoding}, which has no “{sign}”; remove it, then save again.",
            f"{name} 的编码是 {before.encoding}，无法表示“{sign}”，请删除该字符后再保存。",
        ) from None


def save_text(path: Path, request: SaveText) -> FileText:
    name = storable(path.name)
    with _saving:
        try:
            before, version = _read(path)
        except NotFound:
            before, version = None, None
        if request.version not in (None, version):
            raise Conflict(
                f"{name} changed on disk after you opened it; choose which version to keep.",
                f"{name} 在你打开后已被更改，请选择要保留的版本。",
            )
        data = _encoded(request.text, before or Text(""), name)
        if len(data) > EDITABLE_BYTES:
            raise Problem(
                f"{name} would be over 2 MB, the most that can be edited here; shorten it.",
                f"{name} 将超过此处可编辑的上限 2 MB，请缩短内容。",
            )
        # Replacing a file needs only the right to write to its folder.
        if version and not os.access(path, os.W_OK):
            raise Problem(
                f"{name} is read-only; make it writable, then save again.",
                f"{name} 是只读文件，请取消只读后再保存。",
            )
        try:
            write_resolved(path, data)
        except OSError as error:
            raise Problem(
                f"{name} was not saved ({error.strerror}); check the folder's permissions and free space.",
                f"{name} 未能保存（{error.strerror}），请检查文件夹的权限和剩余空间。",
            ) from error
    return FileText(text=request.text, version=_version(data))
