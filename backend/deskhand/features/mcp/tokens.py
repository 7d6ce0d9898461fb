"""The SDK's OAuth client for one server, with all that it stores in the vault."""

import asyncio
import json
import time
from functools import partial
from typing import Any

from mcp.client.oauth import OAuthApp, RegisteredClient, ServerSettings, StoreKey, UserAuth

from deskhand.features.mcp import choices
from deskhand.features.mcp.configuration import ISSUER, SIGN_INS, TOKENS, Server
from deskhand.features.mcp.remote import Site
from deskhand.protocol.mcp import McpOAuth

LOCK_SECONDS = 0.01


class _VaultStore:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._account = server.scope.account

    def _name(self, key: StoreKey) -> str:
        return self._server.secret_name(TOKENS if key.kind == "tokens" else SIGN_INS)

    async def _live(self, key: StoreKey) -> dict[str, Any]:
        kept = json.loads(await self._account.secret(self._name(key)) or "{}")
        return {name: one for name, one in kept.items() if not one["until"] or one["until"] > time.time()}

    async def get(self, key: StoreKey, /) -> str | None:
        value: str | None = (await self._live(key)).get(str(key), {}).get("value")
        return value

    async def compare_and_set(
        self, key: StoreKey, expected: str | None, value: str | None, ttl: int | None, /
    ) -> bool:
        """Under a lock, since a refresh token may work only once and another process may hold it too."""
        lock = choices.lock(self._account, "mcp-tokens")
        while not lock.acquire():
            await asyncio.sleep(LOCK_SECONDS)
        try:
            kept = await self._live(key)
            if kept.pop(str(key), {}).get("value") != expected:
                return False
            if value is not None:
                kept[str(key)] = {"value": value, "until": ttl and time.time() + ttl}
            await self._account.set_secret(self._name(key), json.dumps(kept) if kept else None)
            return True
        finally:
            lock.release()


async def authority(site: Site, *, discover: bool = False) -> UserAuth:
    """A client that the user registered stays with the issuer that was discovered at its first sign-in."""
    server, oauth = site.server, site.expanded.definition.oauth or McpOAuth()
    account = server.scope.account
    app = partial(OAuthApp, "Deskhand", store=_VaultStore(server), http_client_factory=site.client)
    issuer = await account.secret(server.secret_name(ISSUER)) if oauth.client_id else None
    if oauth.client_id and discover and not issuer:
        issuer = (await app().auth(site.url, user_id=account.id).discover()).authorization_server.issuer
        await account.set_secret(server.secret_name(ISSUER), issuer)
    client = None
    if issuer:
        secret = oauth.client_secret or None
        client = RegisteredClient(issuer=issuer, client_id=oauth.client_id, client_secret=secret)
    settings = ServerSettings(
        client=client,
        scopes=oauth.scopes or None,
        allow_fixed_redirect_uri=bool(oauth.client_id or oauth.client_metadata_url),
    )
    made = app(server_settings={site.url: settings}, client_metadata_url=oauth.client_metadata_url or None)
    return made.auth(site.url, user_id=account.id)
