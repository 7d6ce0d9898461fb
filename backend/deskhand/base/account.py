"""The installation, and one user's view of it."""

import asyncio

from sqlalchemy import ColumnElement, Connection, Select, select

from deskhand.base.database import Database
from deskhand.base.home import Home
from deskhand.base.presence import Presence
from deskhand.base.settings import SettingsFile
from deskhand.base.tables import secrets
from deskhand.base.vault import Vault

OWNER = "owner"


class Installation:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.settings = SettingsFile(home.settings)
        self.database = Database(home)
        self.vault = Vault(home)
        self.presence = Presence(home.locks)

    def account(self, user: str = OWNER) -> "Account":
        return Account(self, user)

    def close(self) -> None:
        self.database.close()
        self.presence.close()


class Account:
    """Everything that belongs to a user is reached through this."""

    def __init__(self, installation: Installation, user: str) -> None:
        self.installation = installation
        self.id = user
        self.folder = installation.home.path / "users" / user
        self.skills = self.folder / "skills"

    def _secret_row(self, name: str) -> ColumnElement[bool]:
        return (secrets.c.owner == self.id) & (secrets.c.name == name)

    async def _sealed(self, name: str) -> str | None:
        query: Select[str] = select(secrets.c.sealed).where(self._secret_row(name))
        return await self.installation.database.run(lambda connection: connection.scalar(query))

    async def has_secret(self, name: str) -> bool:
        return await self._sealed(name) is not None

    async def secret(self, name: str) -> str | None:
        sealed = await self._sealed(name)
        return sealed and await asyncio.to_thread(self.installation.vault.unseal, sealed)

    async def set_secret(self, name: str, value: str | None) -> None:
        sealed = await asyncio.to_thread(self.installation.vault.seal, value) if value else None

        def write(connection: Connection) -> None:
            connection.execute(secrets.delete().where(self._secret_row(name)))
            if sealed:
                connection.execute(secrets.insert().values(owner=self.id, name=name, sealed=sealed))

        await self.installation.database.run(write)
