"""One git process, from its start to what it printed."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property

from deskhand.base.problems import Problem
from deskhand.base.processes import ProcessTree
from deskhand.base.text import Text, storable
from deskhand.guard.sandbox.confined import Confined
from deskhand.guard.sandbox.environment import without_tokens

OUTPUT_MB = 32
MINUTES = 15
SAID_CHARACTERS = 4000
PARTS = re.compile(r"^(?=@@ |diff --git )", re.MULTILINE)
UNATTENDED = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_PAGER": "cat",
    "GIT_EDITOR": ":",
    "LANGUAGE": "en",
    "TERM": "dumb",
}


def _decoded(part: str) -> str:
    if (kept := storable(part)) == part:
        return part
    text = Text.decode(os.fsencode(part))
    return text.content if text else kept


@dataclass(frozen=True)
class Done:
    """`output` holds standard error too. `cut` if git was ended for printing too much."""

    code: int | None
    output: str
    cut: bool = False

    @cached_property
    def text(self) -> str:
        """Git passes on each file's bytes as they are, so each part of a diff has its own encoding."""
        return "".join(map(_decoded, PARTS.split(self.output))).rstrip("\n")

    def checked(self) -> "Done":
        if self.code == 0 or self.cut:
            return self
        lines = [line for line in self.text.splitlines() if not line.startswith("hint:")]
        said = without_tokens("\n".join(lines))[-SAID_CHARACTERS:] or f"exit code {self.code}"
        raise Problem(f"Git did not finish: {said}", f"Git 未能完成：{said}")


async def finish(start: Callable[[Callable[[bytes], None]], Awaitable[ProcessTree | Confined]]) -> Done:
    output, flooded = bytearray(), asyncio.Event()

    def take(data: bytes) -> None:
        flooded.set() if len(output) > OUTPUT_MB * 2**20 else output.extend(data)

    process = await start(take)
    endings = [asyncio.ensure_future(process.wait()), asyncio.ensure_future(flooded.wait())]
    try:
        ended, _ = await asyncio.wait(endings, timeout=MINUTES * 60, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for ending in endings:
            ending.cancel()
        await process.end()
    if not ended:
        raise Problem(
            f"Git was ended after {MINUTES} minutes; run it in a terminal to see what it waits for.",
            f"Git 运行 {MINUTES} 分钟后被终止，请在终端中运行以查看它在等待什么。",
        )
    if isinstance(process, Confined) and process.breach:
        breach = process.breach.partition(", which needs")[0]
        raise Problem(
            f"Git, or a hook that it ran, was ended for {breach}; check the hooks and `git status`.",
            f"Git 或它运行的钩子被沙箱终止（{breach}），请检查钩子和仓库的状态。",
        )
    return Done(process.exit_code, os.fsdecode(bytes(output)), flooded.is_set())
