"""`deskhand serve` and `deskhand link`."""

import gc
import json
from argparse import Namespace

from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.cli.language import t
from deskhand.cli.remote import Remote
from deskhand.cli.terminal import put


def serve(home: Home, options: Namespace) -> int:
    # Starting makes many objects that last for good and little garbage, so collecting would only delay it.
    gc.disable()
    import asyncio

    from deskhand.server.serve import serve

    def ready(url: str, link: str) -> None:
        gc.freeze()
        gc.enable()
        if options.json:
            put(json.dumps({"url": url}))
        else:
            put(
                t(
                    "Deskhand is running. Sign in with this one-time link:",
                    "Deskhand 已启动，请用此一次性链接登录：",
                )
            )
            put(link)

    asyncio.run(serve(home, options.host, options.port, options.exit_with_stdin, ready))
    return 0


def link(home: Home, options: Namespace) -> int:
    remote = Remote.find(home)
    if remote is None:
        raise Problem(
            "No backend is running; start one with `deskhand serve`.",
            "后端未运行，请先运行 `deskhand serve`。",
        )
    put(remote.link())
    return 0
