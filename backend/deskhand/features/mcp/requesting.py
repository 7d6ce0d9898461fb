"""One request to a server. It is never sent twice, unless the server says that it did not take it."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import httpx2
from mcp.client.oauth import OAuthError
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

from deskhand.agent.tool import ToolContext
from deskhand.base.problems import Problem
from deskhand.features.mcp.connection import Connection
from deskhand.features.mcp.eliciting import Call
from deskhand.features.mcp.failures import explain, root
from deskhand.features.mcp.session import Session

T = TypeVar("T")
# A remote server forgets its sessions when it restarts, and tells nobody.
TRUSTED_SECONDS = 30
PROBE_SECONDS = 10


class Interrupted(Problem):
    """The request was sent, and no answer came."""


def _is_gone(error: BaseException, session: Session) -> bool:
    gone = (ConnectionClosedError, SessionNotFoundError, httpx2.HTTPError, OAuthError)
    return isinstance(root(error), gone) or session.status in (400, 401, 404)


async def _session(connection: Connection) -> Session:
    session = await connection.ready()
    if session.expanded.definition.url and time.monotonic() - session.used > TRUSTED_SECONDS:
        try:
            await asyncio.wait_for(session.client.list_tools(), PROBE_SECONDS)
        except (MCPError, OAuthError, TimeoutError) as error:
            if isinstance(error, TimeoutError) or _is_gone(error, session):
                session.lose(error)
    await session.catch_up()
    return await connection.ready()


async def request(
    connection: Connection, context: ToolContext | None, send: Callable[[Session, Call], Awaitable[T]]
) -> T:
    """Raises MCPError for what the server itself refuses."""
    with contextlib.suppress(SessionNotFoundError):
        return await _once(connection, context, send)
    return await _once(connection, context, send)


async def _once(
    connection: Connection, context: ToolContext | None, send: Callable[[Session, Call], Awaitable[T]]
) -> T:
    session = await _session(connection)
    try:
        async with session.calls.one(context) as call:
            outcome = await send(session, call)
    except (MCPError, OAuthError, TimeoutError, ValueError, RuntimeError) as error:
        if _is_gone(error, session):
            session.lose(error)
        is_reply = isinstance(root(error), MCPError) and not isinstance(error, ConnectionClosedError)
        if isinstance(error, SessionNotFoundError) or (is_reply and session.status <= 400):
            raise
        problem = await explain(error, connection, session)
        if isinstance(root(error), OAuthError):
            connection.tell(problem)
            raise problem from None
        raise Interrupted(problem.en, problem.zh) from None
    finally:
        session.used = time.monotonic()
    await session.catch_up()
    return outcome
