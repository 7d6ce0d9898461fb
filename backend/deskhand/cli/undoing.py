"""`deskhand undo` and `deskhand redo`. Each returns its exit status."""

import os
from argparse import Namespace
from collections.abc import Iterator
from urllib.parse import quote, urlencode

from deskhand.cli.asking import yes_or_no
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t, words
from deskhand.cli.terminal import can_ask, put, tell

LISTED = 40
DONE = {"undo": "undone", "redo": "applied"}


def undo(backend: Backend, options: Namespace) -> int:
    return _restore(backend, options, "undo")


def redo(backend: Backend, options: Namespace) -> int:
    return _restore(backend, options, "redo")


def _covers(place: str, file: Json) -> bool:
    return any(
        f"{name}/".replace(os.sep, "/").startswith(_folder(place)) for name in (file["path"], file["shown"])
    )


def _folder(place: str) -> str:
    return os.path.normpath(place).replace(os.sep, "/").rstrip("/") + "/"


def _locate(given: str, files: list[Json]) -> str:
    """From the current folder, or else as the preview shows it: from the workspace."""
    here = os.path.abspath(os.path.expanduser(given))
    here = os.path.join(os.path.realpath(os.path.dirname(here)), os.path.basename(here))
    return here if any(_covers(here, file) for file in files) else given


def _line(file: Json, direction: str) -> str:
    if file["lost"] and direction == "undo":
        action, remark = t("lost", "丢失"), t("  (install or build it again)", "（请重新安装或构建）")
    elif file["state"] == "conflict":
        action, remark = t("keep", "保留"), t("  (changed since)", "（之后又被更改）")
    else:
        removing = file["kind"] == ("created" if direction == "undo" else "deleted")
        action = t("remove", "移除") if removing else t("restore", "恢复")
        remark = (
            t("  (may not be the run's change)", "（可能不是此次运行的更改）") if file["uncertain"] else ""
        )
    return f"{action:8} {file['shown']}{'/' if file['folder'] else ''}{remark}"


def preview_lines(changes: Json, files: list[Json], direction: str, *, whole: bool) -> list[str]:
    # What needs a decision comes first, so that it is never among the lines that are cut.
    ordered = sorted(files, key=lambda file: not (file["state"] == "conflict" or file["uncertain"]))
    lines = [_line(file, direction) for file in (ordered if whole else ordered[:LISTED])]
    if more := len(files) - len(lines):
        lines.append(t(f"and {more} more; --preview lists them all", f"另有 {more} 项，--preview 可列出全部"))
    if not files:
        lines.append(t(f"There is nothing to {direction}.", "没有需要恢复的内容。"))
    if changes["unfinished"]:
        command = f"`deskhand {changes['unfinished']}`"
        lines.append(
            t(
                f"{command} was interrupted; run it again, with the same options, to finish it.",
                f"{command} 曾被中断，用相同的选项再次运行即可完成。",
            )
        )
    if changes["head_moved"]:
        lines.append(
            t(
                "The repository's HEAD has moved since. Files are restored; commits and branches are not.",
                "仓库的 HEAD 此后已移动。只会恢复文件，不会改动提交和分支。",
            )
        )
    return lines


def report_lines(result: Json) -> Iterator[str]:
    count = len(result["restored"])
    yield (t(f"Restored {count} {'path' if count == 1 else 'paths'}.", f"已恢复 {count} 项。"))
    for conflict in result["conflicts"]:
        path, copy = conflict["path"], conflict["kept_as"]
        other = t(f" The other version is {copy}.", f"另一个版本保存在 {copy}。") if copy else ""
        yield (
            t(f"Conflict: {path} changed later, and was kept.", f"冲突：{path} 之后又被更改，已保留。")
            + other
        )
    for failure in result["failed"]:
        path, reason = failure["path"], words(failure["reason"])
        yield (t(f"Could not restore {path}: {reason}.", f"无法恢复 {path}：{reason}。"))
    if count := len(result["unconfirmed"]):
        yield (
            t(
                f"Left {count} alone that may not be the run's changes; --uncertain restores them too.",
                f"有 {count} 项可能不是此次运行的更改，未作改动；加上 --uncertain 可一并恢复。",
            )
        )


def _restore(backend: Backend, options: Namespace, direction: str) -> int:
    route = f"/conversations/{quote(options.id, safe='', errors='replace')}"
    query = f"?{urlencode({'run': options.run}, errors='replace')}" if options.run else ""
    changes = backend.call("GET", f"{route}/changes{query}", None)
    paths = [_locate(given, changes["files"]) for given in options.file] if options.file else None
    chosen = [f for f in changes["files"] if paths is None or any(_covers(place, f) for place in paths)]
    files = [file for file in chosen if file["state"] != DONE[direction]]
    if options.preview and options.json:
        put_json(changes | {"files": chosen})
    elif changes["expired"]:
        if options.preview:
            put(t("This run's checkpoints have been cleaned up.", "此次运行的检查点已被清理。"))
    else:
        for line in preview_lines(changes, files, direction, whole=options.preview):
            (put if options.preview else tell)(line)
    if options.preview:
        return 0
    uncertain = options.uncertain
    if files and can_ask() and not options.yes and not changes["expired"]:
        if not yes_or_no(t(f"{direction.title()} these changes?", "是否继续？")):
            return 0
        if not uncertain and any(file["uncertain"] for file in files):
            uncertain = yes_or_no(
                t("Also those that may not be the run's?", "是否包括可能不属于此次运行的更改？")
            )
    result = backend.call(
        "POST", f"{route}/{direction}", {"run": changes["run"], "paths": paths, "uncertain": uncertain}
    )
    if options.json:
        put_json(result)
    else:
        put("\n".join(report_lines(result)))
    return 1 if result["failed"] else 0
