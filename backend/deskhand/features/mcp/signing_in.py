"""Signing in to a server: the user opens a link, and their browser comes back to a loopback port."""

import asyncio
import contextlib
import os
from urllib.parse import parse_qs

from mcp.client.oauth import OAuthError, UserAuth

from deskhand.base.problems import Conflict, Problem
from deskhand.features.mcp.configuration import OAUTH_SECRETS, Server
from deskhand.features.mcp.connection import Connection
from deskhand.features.mcp.expanding import expand
from deskhand.features.mcp.failures import refused_sign_in
from deskhand.features.mcp.remote import Site
from deskhand.features.mcp.tokens import authority
from deskhand.protocol.mcp import McpOAuth

LASTS_SECONDS = 600
WAIT_SECONDS = 20
DONE = "You are signed in, and can close this tab.\n已登录，可以关闭此标签页。"


class SigningIn:
    def __init__(self, connection: Connection, auth: UserAuth) -> None:
        self.url = ""
        self.ended = asyncio.Event()
        self._connection = connection
        self._auth = auth
        self._secret = os.urandom(16).hex()
        self._state = ""
        self._closers = contextlib.ExitStack()

    async def begin(self, site: Site) -> None:
        oauth = site.expanded.definition.oauth or McpOAuth()
        listener = await asyncio.start_server(self._serve, "127.0.0.1", oauth.callback_port)
        self._closers.callback(listener.close)
        self._closers.callback(asyncio.get_running_loop().call_later(LASTS_SECONDS, self.close).cancel)
        port = listener.sockets[0].getsockname()[1]
        # A client that was registered by hand has its address registered with it.
        fixed = oauth.client_id or oauth.client_metadata_url
        back = f"localhost:{port}" if fixed else f"127.0.0.1:{port}/{{issuer_hash}}"
        request = await self._auth.start_authorization(
            session_id=self._secret,
            redirect_uri=f"http://{back}/callback",
            additional_scopes=site.server.choice.scopes,
        )
        await site.admit(request.url)
        self.url, self._state = request.url, request.state

    def _is_ours(self, address: str) -> bool:
        return parse_qs(address.partition("?")[2]).get("state") == [self._state]

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError, asyncio.LimitOverrunError):
            head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), WAIT_SECONDS)
            target = head.decode("latin-1").partition(" ")[2].partition(" ")[0]
            try:
                await self.finish(f"http://127.0.0.1{target}")
                status, text = "200 OK", DONE
            except Problem as problem:
                status, text = "400 Bad Request", f"{problem.en}\n{problem.zh}"
            kind = "Content-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff"
            writer.write(f"HTTP/1.0 {status}\r\n{kind}\r\n\r\n{text}".encode())

    async def finish(self, address: str) -> None:
        if not self._is_ours(address):
            raise Problem(
                "This address is not from this sign-in; copy the whole address that the browser ended up at.",
                "此地址不属于本次登录，请复制浏览器最后停留的完整地址。",
            )
        connection = self._connection
        try:
            await self._auth.finish_authorization(address, session_id=self._secret)
            await connection.stop()
            connection.start()
        except OAuthError as error:
            connection.tell(problem := refused_sign_in(error, connection))
            raise problem from None
        finally:
            self.close()

    def close(self) -> None:
        self._closers.close()
        self.ended.set()
        if self._connection.signing_in is self:
            self._connection.signing_in = None
            self._connection.announce()


async def _site(server: Server) -> Site:
    if not server.definition.url:
        raise Problem(
            f"The MCP server {server.name} is a program, with no sign-in; give it its key as a variable.",
            f"MCP 服务器 {server.name} 是本地程序，无需登录，请通过环境变量提供密钥。",
        )
    return await Site.find(server, await expand(server))


async def begin(connection: Connection) -> str:
    """The link to open."""
    site = await _site(connection.server)
    if connection.signing_in:
        connection.signing_in.close()
    with contextlib.ExitStack() as undo:
        try:
            signing_in = SigningIn(connection, await authority(site, discover=True))
            undo.callback(signing_in.close)
            await signing_in.begin(site)
        except (OAuthError, OSError, ValueError, RuntimeError) as error:
            connection.tell(problem := refused_sign_in(error, connection))
            raise problem from None
        undo.pop_all()
    connection.signing_in = signing_in
    connection.announce()
    return signing_in.url


async def end(connection: Connection, address: str) -> None:
    signing_in = connection.signing_in
    if address and not signing_in:
        raise Conflict("No sign-in is waiting; start it again.", "没有等待中的登录，请重新登录。")
    if signing_in and address:
        await signing_in.finish(address.strip())
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(WAIT_SECONDS):
            if signing_in:
                await signing_in.ended.wait()
            if connection.state == "starting":
                await asyncio.shield(connection.start())


async def sign_out(server: Server) -> None:
    """The tokens are forgotten even if the service cannot be told."""
    with contextlib.suppress(OAuthError, Problem, ValueError):
        await (await authority(await _site(server))).delete_tokens()
    for name in OAUTH_SECRETS:
        await server.scope.account.set_secret(server.secret_name(name), None)
