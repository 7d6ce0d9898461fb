"""The commands for the models that Deskhand runs itself."""

import os
import sys
import time
from argparse import ArgumentParser, Namespace, _SubParsersAction
from typing import TYPE_CHECKING, Any

from deskhand.base.problems import Problem
from deskhand.base.sizes import byte_size
from deskhand.cli.language import t, words
from deskhand.cli.terminal import put, tell

if TYPE_CHECKING:
    from deskhand.cli.backend import Backend

Json = dict[str, Any]
PROGRAM = "llama.cpp"


def arguments(subcommands: "_SubParsersAction[ArgumentParser]") -> None:
    def add(name: str, action: object, help: str) -> ArgumentParser:
        parser = subcommands.add_parser(name, help=help, description=help)
        parser.set_defaults(action=action)
        return parser

    pulling = add("pull", pull, t("download a model to run on this computer", "下载在本机运行的模型"))
    pulling.add_argument(
        "name",
        nargs="?",
        default="",
        help=t(
            "one from `deskhand model local`, OWNER/REPO/FILE.gguf or llama.cpp (default: recommended)",
            "`deskhand model local` 列出的模型、作者/仓库/文件.gguf 或 llama.cpp（默认为推荐的模型）",
        ),
    )
    pulling.add_argument("--file", help=t("use this file instead of downloading", "使用此文件，不下载"))
    listing = add(
        "local", local, t("list the downloaded models and those on offer", "列出已下载和可下载的模型")
    )
    for parser in (pulling, listing):
        parser.add_argument("--json", action="store_true", help=t("print JSON Lines", "输出 JSON Lines"))
    add(
        "delete", delete, t("delete a downloaded model from the disk", "从磁盘删除已下载的模型")
    ).add_argument("name")


def _path(name: str) -> str:
    from urllib.parse import quote

    return f"/local-models/{quote(name.removeprefix('local/').replace('/', ' '), safe='')}"


class _Meter:
    """One line that is redrawn on a terminal. Elsewhere, a line for each stage and each tenth."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._shown: object = None
        self._stage: object = None
        self._since = (0.0, 0)

    def show(self, progress: Json) -> None:
        stage, done, total = (progress["subject"], progress["stage"]), progress["done"], progress["total"]
        if stage != self._stage or done < self._since[1]:
            self._stage, self._since = stage, (time.monotonic(), done)
        line = _doing(progress)
        if total:
            line += f"  {done * 100 // total}%  {byte_size(done)} / {byte_size(total)}"
        seconds = time.monotonic() - self._since[0]
        if progress["stage"] == "downloading" and seconds > 1:
            line += f"  {(done - self._since[1]) / seconds / 1e6:.1f} MB/s"
        if self._live:
            self.clear()
            # Without wrapping, a long line stays one line that can be cleared.
            sys.stderr.write("\x1b[?7l")
            tell(line, end="")
            sys.stderr.write("\x1b[?7h")
            sys.stderr.flush()
        elif self._shown != (step := (stage, total and done * 10 // total)):
            self._shown = step
            tell(line)

    def clear(self) -> None:
        if self._live:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()


def _doing(progress: Json) -> str:
    name, host = progress["subject"], progress["host"]
    return {
        "finding": t(f"Looking for {name}", f"正在查找 {name}"),
        "downloading": t(f"Downloading {name} from {host}", f"正在从 {host} 下载 {name}"),
        "copying": t(f"Copying {name}", f"正在复制 {name}"),
        "checking": t(f"Checking {name}", f"正在校验 {name}"),
        "unpacking": t(f"Unpacking {name}", f"正在解压 {name}"),
        "waiting": t(f"Waiting for another download of {name}", f"正在等待另一个 {name} 下载完成"),
    }[progress["stage"]]


def pull(backend: "Backend", options: Namespace) -> int:
    from deskhand.cli.commands import put_json

    file = os.path.abspath(os.path.expanduser(options.file)) if options.file else ""
    request = {"name": options.name, "file": file, "environment": dict(os.environ)}
    model, meter = backend.call("POST", "/local-models", request), _Meter()
    name = model["name"]
    try:
        while model["state"] == "pulling":
            put_json(model) if options.json else meter.show(model["progress"])
            model = backend.call("GET", f"{_path(name)}?wait=0.5")
    except KeyboardInterrupt:
        backend.call("POST", f"{_path(name)}/pause")
        meter.clear()
        tell(t("Paused. The same command goes on from here.", "已暂停，再次运行同一命令即可继续。"))
        raise
    meter.clear()
    if options.json:
        put_json(model)
    if model["problem"]:
        raise Problem(**model["problem"])
    if model["state"] != "ready":
        raise Problem(
            "The download was stopped elsewhere; run the command again to go on.",
            "下载已在别处停止，再次运行此命令即可继续。",
        )
    if not options.json:
        put(model["source"] if name == PROGRAM else f"local/{name}")
        if name != PROGRAM:
            _advise(model, backend.call("GET", "/setup")["model"])
    return 0


def _advise(model: Json, default: str | None) -> None:
    id = f"local/{model['name']}"
    if not model["tools"]:
        tell(
            t(
                "This model was not made to call tools, so it may only chat.",
                "此模型不支持调用工具，可能只能聊天。",
            ),
            "yellow",
        )
    if default == id:
        tell(t("It is ready, and is the default model.", "模型已就绪，并且是默认模型。"))
    else:
        tell(
            t(
                f"It is ready. Make it the default with `deskhand model use {id}`.",
                f"模型已就绪，可用 `deskhand model use {id}` 设为默认。",
            )
        )


def local(backend: "Backend", options: Namespace) -> int:
    from deskhand.cli.commands import put_json

    found = backend.call("GET", "/local-models")
    entries = [*found["models"], found["program"]]
    states = {
        "offered": t("on offer   ", "可下载"),
        "pulling": t("downloading", "下载中"),
        "paused": t("paused     ", "已暂停"),
        "ready": t("ready      ", "已就绪"),
    }
    width = max(len(entry["name"]) for entry in entries)
    for entry in entries:
        if options.json:
            put_json(entry)
            continue
        size = entry["kept"] if entry["state"] == "paused" else entry["size"]
        about = words(entry["about"]) if entry["about"] else entry["source"]
        mark = t(" (recommended)", "（推荐）") if entry["recommended"] else ""
        shown = byte_size(size) if size else ""
        put(f"{entry['name']:{width}}  {states[entry['state']]}  {shown:>7}  {about}{mark}".rstrip())
    return 0


def delete(backend: "Backend", options: Namespace) -> int:
    backend.call("DELETE", _path(options.name))
    return 0
