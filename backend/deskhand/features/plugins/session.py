"""One call from a plugin's frame: whose it is, where, and what it may do."""

import asyncio
import json
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

from sqlalchemy import func, select

from deskhand.agent.conversations import Conversations
from deskhand.base.account import Account
from deskhand.base.problems import Conflict, Problem
from deskhand.base.tables import events
from deskhand.features.plugins.shelf import Plugin
from deskhand.guard.policy import Policy
from deskhand.guard.rules import Rules
from deskhand.guard.workspace import Workspace
from deskhand.protocol.events import RunStarted
from deskhand.protocol.shape import Mode
from deskhand.runtime.runs import Runs


class Session:
    """`tell` speaks to the page around the frame. `turn` is held by calls that go one at a time."""

    def __init__(
        self,
        runs: Runs,
        account: Account,
        plugin: Plugin,
        conversation: str,
        tell: Callable[[object], Awaitable[None]],
        turn: asyncio.Lock,
    ) -> None:
        self.manifest = plugin.running()
        self.runs = runs
        self.account = account
        self.plugin = plugin
        self.conversation = conversation
        self.tell = tell
        self.turn = turn
        self.chosen_mode: Mode | None = None
        self.store = Conversations(account)

    def need(self, permission: str) -> None:
        if permission not in self.manifest.permissions:
            raise self.lacks(permission)

    def lacks(self, permission: str) -> Problem:
        return Problem(
            f"{self.plugin.id} lacks the permission {permission[:150]}; its plugin.json must ask for it.",
            f"{self.plugin.id} 没有 {permission[:150]} 权限，需在其 plugin.json 中申请。",
        )

    async def last_run(self) -> RunStarted:
        if started := await self.store.events_of(self.conversation, "run_started"):
            return RunStarted.model_validate_json(started[-1])
        raise not_begun()

    async def position(self) -> int:
        query = select(func.max(events.c.number)).where(events.c.conversation == self.conversation)
        return await self.runs.installation.database.run(lambda connection: connection.scalar(query)) or 0

    async def events(self, after: int | None) -> AsyncGenerator[list[dict[str, Any]]]:
        """Batches of the log from that number on, or from now."""
        after = await self.position() if after is None else after
        async with aclosing(self.runs.bus.follow(self.store, self.conversation, after)) as batches:
            async for batch in batches:
                yield [json.loads(payload) for number, payload in batch if number]

    def policy(self, workspace: Workspace, tool: str) -> Policy:
        """For what the user has granted the plugin outright, which their rules can still forbid."""
        rules = Rules(self.runs.installation.settings.read().rules, "default", workspace)
        return Policy("execute", workspace, rules, tool)


def not_begun() -> Conflict:
    return Conflict(
        "This conversation has not begun; send a message first.", "此对话尚未开始，请先发送一条消息。"
    )


def bounded(value: object, kilobytes: int) -> None:
    if len(json.dumps(value, ensure_ascii=False).encode()) > kilobytes * 1000:
        raise Problem(
            f"That is more than {kilobytes:,} KB; send less.", f"内容超过 {kilobytes:,} KB，请减少。"
        )
