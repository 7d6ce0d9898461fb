"""The SDK's client for one start of a server."""

import asyncio
import contextlib
import json
import time
from collections.abc import AsyncIterator, Coroutine

import httpx2
import mcp_types as types
from mcp import Client
from mcp.client.oauth import OAuthError
from mcp.client.subscriptions import ListenNotSupportedError, SubscriptionLost
from mcp.shared.exceptions import ConnectionClosedError, MCPError

from deskhand import __version__
from deskhand.base.problems import Problem
from deskhand.features.mcp import listing, remote, stdio
from deskhand.features.mcp.connection import Connection
from deskhand.features.mcp.eliciting import Calls
from deskhand.features.mcp.expanding import Expanded, expand
from deskhand.features.mcp.failures import root
from deskhand.features.mcp.surveying import survey
from deskhand.features.mcp.tokens import authority

# Long enough for npx or uvx to download the server first.
START_SECONDS = 120
RELIST_SECONDS = 30
LISTEN_SECONDS = 5
LEAVE_SECONDS = 2
CHANGES = (types.ToolListChangedNotification, types.PromptListChangedNotification)


def closed() -> ConnectionClosedError:
    return ConnectionClosedError(code=types.CONNECTION_CLOSED, message="Connection closed")


class Session:
    """`status` is that of the last HTTP response."""

    client: Client
    expanded: Expanded
    listing: listing.Listing

    def __init__(self, connection: Connection) -> None:
        self.calls = Calls(connection.server.name)
        self.loss: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()
        self.status = 0
        self.used = time.monotonic()
        self._connection = connection
        self._server = connection.server
        self._is_open = False
        self._stale = False
        self._surveying = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_lost(self) -> bool:
        return self.loss.done()

    def lose(self, error: BaseException | None = None) -> None:
        if self._is_open and not self.is_lost:
            self.loss.set_result(error or closed())

    def _ways(self) -> list[str]:
        """Some older servers hang up when they are asked which versions they speak."""
        definition = self.expanded.definition
        by_transport = {"http": ["auto", "legacy"], "sse": ["sse"], None: ["auto", "legacy", "sse"]}
        ways = by_transport[definition.transport if definition.url else "http"]
        before = listing.known(self._server)
        return sorted(ways, key=lambda way: not (before and before.way == way))

    async def _client(self, way: str) -> Client:
        server, definition = self._server, self.expanded.definition
        if definition.url:
            site = await remote.Site.find(server, self.expanded)
            manual = any(name.lower() == "authorization" for name in definition.headers)
            auth = None if manual or httpx2.URL(site.url).userinfo else await authority(site)
            transport = remote.transport(site, auth, self._note_status, sse=way == "sse")
        elif self.expanded.administrator:
            transport = stdio.transport(server, definition, self._connection.journal.add, self.lose)
        else:
            raise Problem(
                f"The MCP server {server.name} is a program; only an administrator can run it.",
                f"MCP 服务器 {server.name} 是本地程序，仅管理员可以运行。",
            )
        return Client(
            transport,
            mode="auto" if way == "auto" else "legacy",
            client_info=types.Implementation(name="deskhand", title="Deskhand", version=__version__),
            elicitation_callback=self.calls.elicit,
            message_handler=self._hear,
            cache=None,
            validate_tool_results=False,  # by then the call has had its effect, and the model should know
        )

    def _note_status(self, status: int) -> None:
        self.status = status

    def _may_go_otherwise(self, error: BaseException) -> bool:
        if self.expanded.definition.url:
            return self.status >= 400 and self.status not in (401, 403, 429)
        return isinstance(root(error), MCPError)

    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        self.expanded = await expand(self._server)
        self._connection.journal.secrets = self.expanded.secrets
        ways = self._ways()
        async with asyncio.timeout(START_SECONDS) as limit, contextlib.AsyncExitStack() as stack:
            for way in ways:
                try:
                    self.status = 0
                    self.client = await stack.enter_async_context(await self._client(way))
                    break
                except Exception as error:
                    if way == ways[-1] or not self._may_go_otherwise(error):
                        raise
            try:
                self._is_open = True
                async with self._surveying:
                    self._spawn(self._listen(listening := asyncio.Event()))
                    with contextlib.suppress(TimeoutError):  # so that no change falls between the two
                        await asyncio.wait_for(listening.wait(), LISTEN_SECONDS)
                    await self._survey(way)
                limit.reschedule(None)
                yield
            finally:
                self.lose()
                for task in self._tasks:
                    task.cancel()
                if self.expanded.definition.url and not limit.expired():
                    limit.reschedule(asyncio.get_running_loop().time() + LEAVE_SECONDS)

    def _spawn(self, work: Coroutine[object, object, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _survey(self, way: str) -> None:
        self._stale = False
        self.listing = await survey(self.client, self._server, way)
        await asyncio.to_thread(listing.keep, self._server, self.listing)
        self._connection.announce()

    async def catch_up(self) -> None:
        """Returns once `listing` has every change that the server has announced."""
        async with self._surveying:
            if self._stale and not self.is_lost:
                try:
                    await asyncio.wait_for(self._survey(self.listing.way), RELIST_SECONDS)
                except (MCPError, OAuthError, OSError, ValueError) as error:
                    self.lose(error)

    def _changed(self) -> None:
        was_stale, self._stale = self._stale, True
        if self._is_open and not was_stale:
            self._spawn(self.catch_up())

    async def _listen(self, listening: asyncio.Event) -> None:
        """Newer servers tell of changes only when they are asked to."""
        offered = self.client.server_capabilities
        tools, prompts = (bool(kind and kind.list_changed) for kind in (offered.tools, offered.prompts))
        if tools or prompts:
            with contextlib.suppress(
                ListenNotSupportedError, SubscriptionLost, MCPError, OAuthError, OSError
            ):
                async with self.client.listen(tools_list_changed=tools, prompts_list_changed=prompts) as news:
                    listening.set()
                    async for _ in news:
                        self._changed()
        listening.set()

    async def _hear(self, message: object) -> None:
        if isinstance(message, CHANGES):
            self._changed()
        elif isinstance(message, types.LoggingMessageNotification):
            data = message.params.data
            text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
            self._connection.journal.add(f"{message.params.level}: {text}")
        elif isinstance(message, httpx2.TransportError):
            self.lose(message)
