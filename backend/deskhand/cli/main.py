"""The entry point. Each command imports only what it uses."""

import contextlib
import gc
import io
import os
import signal
import sys
from argparse import Namespace
from types import ModuleType
from typing import NoReturn

from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.cli.arguments import parse
from deskhand.cli.language import t
from deskhand.cli.terminal import interrupt_on_termination, tell


def _dispatch(home: Home, options: Namespace) -> int:
    if options.command in ("serve", "link"):
        from deskhand.cli import serving

        return serving.serve(home, options) if options.command == "serve" else serving.link(home, options)
    if options.command == "doctor":
        from deskhand.cli.doctor import doctor

        return doctor(home, options)
    try:
        os.getcwd()
    except FileNotFoundError:
        raise Problem(
            "The current folder is gone; change to another.", "当前文件夹已不存在，请切换到其他文件夹。"
        ) from None
    from deskhand.cli import commands
    from deskhand.cli.backend import connect
    from deskhand.cli.status import warn_of_broken_settings

    warn_of_broken_settings(home)
    with connect(home) as backend:
        interrupt_on_termination()
        if options.command is None:
            from deskhand.cli.chat import chat

            return chat(backend, options)
        if "action" in options:
            return int(options.action(backend, options))
        module: ModuleType = commands
        if options.command in ("undo", "redo"):
            from deskhand.cli import undoing

            module = undoing
        elif options.command in ("grants", "grant", "revoke", "trust", "mode", "audit"):
            from deskhand.cli import safety

            module = safety
        name = "list_conversations" if options.command == "list" else options.command
        return int(getattr(module, name)(backend, options))


def main() -> NoReturn:
    # Start-up makes many objects and no garbage; the usual threshold would scan them again and again.
    gc.set_threshold(50_000)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    options, home = parse(), Home.locate()
    try:
        status = _dispatch(home, options)
    except (KeyboardInterrupt, BrokenPipeError):
        status = 130
    except Problem as problem:
        tell(t(problem.en, problem.zh), "red")
        status = 1
    except Exception as error:
        from deskhand.base.logs import as_problem

        unexpected = as_problem(error, home)
        tell(t(unexpected.en, unexpected.zh), "red")
        status = 1
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    # Everything is closed by now, and taking the SDKs' thousands of classes apart would only add a wait.
    os._exit(status)
