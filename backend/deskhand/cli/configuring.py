"""`deskhand config`."""

import contextlib
import json
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from deskhand.base.problems import Problem
from deskhand.cli import status
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t, words
from deskhand.cli.model_options import secret
from deskhand.cli.terminal import can_ask, inert, put, tell

# Enough for the backend to see that a file is too large, in any encoding.
MOST_BYTES = 4_000_004


def arguments(name: str, parser: ArgumentParser) -> None:
    if name != "config":
        status.arguments(name, parser)
        return
    as_json = t("print JSON Lines", "输出 JSON Lines")
    parser.set_defaults(action=_show, key=None)
    parser.add_argument("--json", action="store_true", help=as_json)
    verbs = parser.add_subparsers(metavar="ACTION")

    def add(verb: str, action: Callable[[Backend, Namespace], int], help: str, *names: str) -> ArgumentParser:
        command = verbs.add_parser(verb, help=help, description=help)
        command.set_defaults(action=action)
        for positional in names:
            command.add_argument(positional, metavar=positional.upper())
        return command

    def flag(command: ArgumentParser, name: str, en: str, zh: str) -> None:
        command.add_argument(name, action="store_true", help=t(en, zh))

    add("get", _show, t("print one setting", "显示一项设置"), "key")
    add(
        "set",
        _set,
        t("change a setting, such as undo.keep_days", "修改设置，如 undo.keep_days"),
        "key",
        "value",
    )
    add("unset", _set, t("return a setting to its default", "将设置恢复为默认值"), "key").set_defaults(
        value=None
    )
    add("path", _path, t("print where config.toml is", "显示 config.toml 的位置"))
    versions = add("versions", _versions, t("list the earlier versions", "列出以前的版本"))
    versions.add_argument("--json", action="store_true", help=as_json)
    restore = add("restore", _restore, t("go back to an earlier version", "恢复到以前的版本"))
    restore.add_argument("version", nargs="?", help=t("default: the last good one", "默认为上一次有效的版本"))
    export = add("export", _export, t("print the settings, without secrets", "导出设置，不含密钥"))
    flag(export, "--secrets", "include them, under a passphrase", "包含密钥，并用口令加密")
    taken = add("import", _import, t("show what a file changes, and apply it", "预览并导入设置文件"), "file")
    flag(taken, "--replace", "replace the settings instead of merging", "替换现有设置，而不是合并")
    flag(taken, "--secrets", "also its secrets, asking for the passphrase", "同时导入密钥，需输入口令")
    flag(taken, "--yes", "apply it without asking", "直接导入，不再确认")


def _parts(key: str) -> list[str]:
    import tomllib

    parts: list[str] = []
    try:
        table: Any = tomllib.loads(f"{key} = 0")
    except tomllib.TOMLDecodeError:
        table = None
    while isinstance(table, dict) and len(table) == 1:
        ((name, table),) = table.items()
        parts.append(name)
    if table != 0:
        raise Problem(
            f"""{key} is not a key; write it like undo.keep_days or 'models."openai/gpt-5".retries'.""",
            f"""{key} 不是有效的键，请写成 undo.keep_days 或 'models."openai/gpt-5".retries' 的形式。""",
        )
    return parts


def _show(backend: Backend, options: Namespace) -> int:
    state = backend.call("GET", "/settings")
    if (value := state["values"]) is None:
        raise Problem(**state["fault"])
    for part in _parts(options.key) if options.key else ():
        if not isinstance(value, dict) or part not in value:
            raise Problem(
                f"{options.key} is not set; see `deskhand config`.",
                f"未设置 {options.key}，请查看 `deskhand config`。",
            )
        value = value[part]
    if isinstance(value, dict) and not options.json:
        import tomlkit

        put(tomlkit.dumps(value), end="")
    else:
        put(value if isinstance(value, str) and not options.json else json.dumps(value, ensure_ascii=False))
    return 0


def _set(backend: Backend, options: Namespace) -> int:
    """A value that is not TOML is taken for text, so that `set mode ask` needs no quotes."""
    import tomllib

    change: Any = options.value
    if change is not None:
        with contextlib.suppress(ValueError, TypeError):
            change = json.loads(json.dumps(tomllib.loads(f"value = {change}")["value"], allow_nan=False))
    for part in reversed(_parts(options.key)):
        change = {part: change}
    backend.call("PATCH", "/settings", {"changes": change})
    return 0


def _path(backend: Backend, options: Namespace) -> int:
    put(backend.call("GET", "/settings")["path"])
    return 0


def _described(changes: list[Json]) -> Iterator[str]:
    for change in changes:
        line = f"{change['key']}: {change['before'] or '—'} → {change['after'] or '—'}".replace("\n", " ⏎ ")
        yield inert(f"! {line}  ({words(change['caution'])})" if change["caution"] else f"  {line}")


def _versions(backend: Backend, options: Namespace) -> int:
    found = backend.call("GET", "/settings/versions")
    for version in found:
        if options.json:
            put_json(version)
        else:
            at = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(version["at"]))
            put("\n".join([f"{version['id']}  {at}", *_described(version["changes"])]))
    if not found and not options.json:
        tell(t("There are no earlier versions.", "还没有以前的版本。"))
    return 0


def _restore(backend: Backend, options: Namespace) -> int:
    state = backend.call("GET", "/settings")
    if not (state["fault"] or options.version):
        raise Problem(
            "The settings are not broken; name a version from `deskhand config versions`.",
            "设置文件没有错误，请从 `deskhand config versions` 中指定一个版本。",
        )
    backend.call("POST", "/settings/restore", {"version": options.version})
    if state["fault"]:
        tell(t(f"Your edit is kept in {state['path']}.broken.", f"你的修改已保存到 {state['path']}.broken。"))
    return 0


def _passphrase(options: Namespace) -> str | None:
    return secret(t("Passphrase: ", "口令：")) if options.secrets else None


def _export(backend: Backend, options: Namespace) -> int:
    put(backend.call("POST", "/settings/export", {"passphrase": _passphrase(options)})["text"], end="")
    return 0


def _text_of(name: str) -> str:
    from deskhand.base.text import Text

    try:
        with Path(name).expanduser().open("rb") as file:
            text = Text.decode(file.read(MOST_BYTES))
    except OSError as error:
        raise Problem(
            f"Cannot read {name} ({error.strerror}); name an exported file.",
            f"无法读取 {name}（{error.strerror}），请指定导出的文件。",
        ) from error
    if text is None:
        raise Problem(f"{name} is not text; name an exported file.", f"{name} 不是文本，请指定导出的文件。")
    return text.content


def _import(backend: Backend, options: Namespace) -> int:
    how = "replace" if options.replace else "merge"
    request = {"text": _text_of(options.file), "how": how, "passphrase": _passphrase(options)}
    preview = backend.call("POST", "/settings/import", request)
    for line in (*_described(preview["changes"]), *(inert(f"  {n}: •••") for n in preview["secrets"])):
        put(line)
    if preview["locked"]:
        tell(
            t(
                "Its secrets are left out; add --secrets for them.",
                "未包含其中的密钥，如需导入请加上 --secrets。",
            )
        )
    if not (preview["changes"] or preview["secrets"]):
        tell(t("It would change nothing.", "导入不会带来任何变化。"))
        return 0
    if not options.yes:
        if not can_ask():
            tell(t("Nothing was changed; add --yes to apply this.", "未做任何更改，加上 --yes 即可导入。"))
            return 3
        tell(t("Apply this? [y/N] ", "确认导入？[y/N] "), end="")
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            return 1
    backend.call("POST", "/settings/import", request | {"confirm": preview["digest"]})
    tell(t("Imported.", "已导入。"))
    return 0
