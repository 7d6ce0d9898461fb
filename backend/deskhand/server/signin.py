"""Who is calling: the owner's token, one-time links, and the sessions that links open."""

import hashlib
import os
import secrets
import time

from sqlalchemy import Connection, Select, select

from deskhand.base.account import OWNER, Installation
from deskhand.base.files import write_atomically
from deskhand.base.home import Home
from deskhand.base.tables import sessions

LINK_SECONDS = 15 * 60
SESSION_SECONDS = 30 * 24 * 3600


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def owner_token(home: Home) -> str:
    # Taken out of the environment, so that nothing Deskhand starts inherits it.
    if token := os.environ.pop("DESKHAND_TOKEN", "").strip():
        return token
    if not home.token.exists() or not home.token.read_text().strip():
        write_atomically(home.token, secrets.token_urlsafe(32).encode(), private=True)
    return home.token.read_text().strip()


class SignIn:
    def __init__(self, installation: Installation, url: str, token: str) -> None:
        self.url = url
        self.token = token
        # Browsers share cookies between the ports of a host.
        self.cookie = f"deskhand_{url.rpartition(':')[2]}"
        self._database = installation.database
        self._links: dict[str, tuple[str, float]] = {}

    def link(self, user: str) -> str:
        """The code is in the fragment, which browsers never send."""
        code = secrets.token_urlsafe(24)
        self._links[_digest(code)] = user, time.time() + LINK_SECONDS
        return f"{self.url}/#code={code}"

    async def redeem(self, code: str) -> str | None:
        user, expires_at = self._links.pop(_digest(code), ("", 0))
        if expires_at < time.time():
            return None
        session = secrets.token_urlsafe(32)

        def write(connection: Connection) -> None:
            connection.execute(sessions.delete().where(sessions.c.expires_at < time.time()))
            row = {"digest": _digest(session), "owner": user, "expires_at": time.time() + SESSION_SECONDS}
            connection.execute(sessions.insert(), row)

        await self._database.run(write)
        return session

    async def user(self, bearer: str | None, session: str | None) -> str | None:
        if bearer is not None:
            return OWNER if secrets.compare_digest(_digest(bearer), _digest(self.token)) else None
        if session is None:
            return None
        valid = (sessions.c.digest == _digest(session)) & (sessions.c.expires_at > time.time())
        query: Select[str] = select(sessions.c.owner).where(valid)
        return await self._database.run(lambda connection: connection.scalar(query))
