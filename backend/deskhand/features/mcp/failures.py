"""What went wrong with a server, in one sentence."""

import asyncio
import logging
from typing import TYPE_CHECKING

import httpx2
from mcp.client.oauth import AuthorizationRequiredError, OAuthError, PreRegistrationRequiredError
from mcp.shared.exceptions import ConnectionClosedError, MCPError

from deskhand.base.problems import Problem
from deskhand.features.mcp import choices
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.connection import Connection, NeedsSignIn

if TYPE_CHECKING:
    from deskhand.features.mcp.session import Session

DETAIL_CHARACTERS = 300


def root(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, MCPError) and isinstance(error.__cause__, OAuthError | httpx2.RequestError):
        return error.__cause__
    return error


def _detail(error: BaseException, connection: Connection) -> str:
    text = f"{error.strerror}: {error.filename or ''}" if isinstance(error, OSError) else str(error)
    return (
        " ".join(connection.journal.clean(text).split())[:DETAIL_CHARACTERS].strip(": .")
        or type(error).__name__
    )


def refused_sign_in(error: BaseException, connection: Connection) -> Problem:
    name, detail = connection.server.name, _detail(error, connection)
    if isinstance(error, PreRegistrationRequiredError):
        return Problem(
            f"The MCP server {name} admits only registered apps; give it a client ID, or a token header.",
            f"MCP 服务器 {name} 只接受已注册的应用，请填写客户端 ID，或在请求头中提供令牌。",
        )
    return Problem(
        f"Signing in to the MCP server {name} failed ({detail}); try again, or give it a token as a header.",
        f"登录 MCP 服务器 {name} 失败（{detail}），请重试，或在请求头中提供令牌。",
    )


def _remember(server: Server, scopes: tuple[str, ...]) -> None:
    with choices.changing(server.scope.account, server.identity) as choice:
        choice.scopes = list(scopes)


async def explain(error: BaseException, connection: Connection, session: "Session | None") -> Problem:
    error, server = root(error), connection.server
    name, status = server.name, session.status if session else 0
    if isinstance(error, Problem):
        return Problem(connection.journal.clean(error.en), connection.journal.clean(error.zh))
    if isinstance(error, AuthorizationRequiredError):
        if error.challenge and error.challenge.scopes:
            await asyncio.to_thread(_remember, server, tuple(error.challenge.scopes))
        return NeedsSignIn(server)
    if isinstance(error, OAuthError):
        return refused_sign_in(error, connection)
    if isinstance(error, TimeoutError):
        return Problem(
            f"The MCP server {name} did not answer in time; look at its log, and restart it.",
            f"MCP 服务器 {name} 未及时响应，请查看其日志并重启。",
        )
    if status in (401, 403):
        return Problem(
            f"The MCP server {name} refused its credentials (HTTP {status}); check its headers.",
            f"MCP 服务器 {name} 拒绝了凭据（HTTP {status}），请检查请求头。",
        )
    if status >= 400 or isinstance(error, httpx2.HTTPError):
        detail = f"HTTP {status}" if status >= 400 else _detail(error, connection)
        return Problem(
            f"The MCP server {name} cannot be reached ({detail}); check its URL and that it is running.",
            f"无法连接 MCP 服务器 {name}（{detail}），请检查网址以及它是否在运行。",
        )
    if isinstance(error, ConnectionClosedError):
        return Problem(
            f"The MCP server {name} stopped unexpectedly; its log may say why.",
            f"MCP 服务器 {name} 意外停止，可查看其日志了解原因。",
        )
    if not isinstance(error, MCPError | OSError | ValueError):
        logging.getLogger(__name__).warning("The MCP server %s failed", name, exc_info=error)
    detail = _detail(error, connection)
    return Problem(
        f"The MCP server {name} failed ({detail}); check its settings and its log.",
        f"MCP 服务器 {name} 出错（{detail}），请检查其设置和日志。",
    )
