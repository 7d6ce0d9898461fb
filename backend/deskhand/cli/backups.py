"""`deskhand backup` and `deskhand restore`."""

import os
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from deskhand.base.problems import Problem
from deskhand.base.sizes import byte_size
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.model_options import secret
from deskhand.cli.remote import Remote
from deskhand.cli.terminal import inert, put, tell

RESTART_SECONDS = 120


def arguments(name: str, parser: ArgumentParser) -> None:
    if name == "backup":
        where = t("a file or a folder (default: this folder)", "文件或文件夹（默认为当前文件夹）")
        parser.add_argument("file", nargs="?", default=".", metavar="FILE", help=where)
        secrets = t("seal API keys inside, under a passphrase", "用口令加密 API 密钥并一同保存")
    else:
        what = t("a backup, or the folder that a restore kept", "备份文件，或恢复时保留的文件夹")
        parser.add_argument("file", metavar="FILE", help=what)
        secrets = t("ask for the passphrase of its API keys", "输入口令以恢复其中的 API 密钥")
    parser.add_argument("--secrets", action="store_true", help=secrets)
    parser.add_argument("--json", action="store_true", help=t("print JSON Lines", "输出 JSON Lines"))
    parser.set_defaults(action=_backup if name == "backup" else _restore)


def _request(options: Namespace, field: str) -> Json:
    passphrase = secret(t("Passphrase: ", "口令：")) if options.secrets else None
    return {field: os.path.abspath(os.path.expanduser(options.file)), "passphrase": passphrase}


def _backup(backend: Backend, options: Namespace) -> int:
    backup = backend.call("POST", "/backups", _request(options, "path"))
    if options.json:
        put_json(backup)
        return 0
    put(inert(backup["path"]))
    size = byte_size(max(backup["size"], 1e6))
    tell(t(f"Backed up ({size}). Keep it private.", f"已备份（{size}），请妥善保管。"))
    if backup["sealed"]:
        tell(t("Its secrets are sealed under your passphrase.", "其中的密钥已用你的口令加密。"))
    else:
        tell(
            t(
                "Its secrets work only in this installation; add --secrets to take them elsewhere.",
                "其中的密钥只能在本机的这份安装中使用，如需带到别处请加上 --secrets。",
            )
        )
    return 0


def _wait_for_restart(backend: Backend) -> None:
    deadline = time.monotonic() + RESTART_SECONDS
    while time.monotonic() < deadline:
        state = None
        with suppress(Problem):  # a request that meets the restart is dropped
            state = backend.call("GET", "/backups/state")
        if state and not state["restoring"]:
            if state["failure"]:
                raise Problem(**state["failure"])
            return
        time.sleep(0.05)
    raise Problem(
        "The backend has not come back; start Deskhand again, and see whether the data is restored.",
        "后端未能重新启动，请再次启动 Deskhand，并查看数据是否已恢复。",
    )


def _restore(backend: Backend, options: Namespace) -> int:
    request = _request(options, "source")
    if isinstance(backend, Remote):
        restored = backend.call("POST", "/backups/restore", request)
        _wait_for_restart(backend)
    else:
        from deskhand.cli.local import Local

        assert isinstance(backend, Local)
        restored = backend.restore(**request)
    if options.json:
        put_json(restored)
        return 0
    at, count = time.strftime("%Y-%m-%d %H:%M", time.localtime(restored["at"])), restored["conversations"]
    put(t(f"Restored the data of {at}. Conversations: {count}.", f"已恢复 {at} 的数据，共 {count} 个对话。"))
    if stopped := restored["stopped"]:
        tell(t(f"Unfinished runs, now stopped: {stopped}.", f"其中 {stopped} 个未完成的运行已停止。"))
    if names := inert(", ".join(restored["missing"])):
        tell(
            t(
                f"These secrets did not come along: {names}. Enter them again, or use --secrets both ways.",
                f"以下密钥未能恢复：{names}。请重新输入，或在备份和恢复时都加上 --secrets。",
            ),
            "yellow",
        )
    undo = inert(f'deskhand restore "{restored["kept"]}"')
    tell(t(f"To undo this: {undo}", f"如需撤销：{undo}"))
    return 0
