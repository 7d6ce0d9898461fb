"""The SDK's OAuth client for one server, with all that it stores in the vault."""

import asyncio
import json
import time
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from mcp.client.auth.extensions.client_credentials import SignedJWTParameters
from mcp.client.oauth import (
    Discovery,
    OAuthApp,
    OAuthError,
    OAuthSteps,
    RegisteredClient,
    ServerSettings,
    StepContext,
    StoreKey,
    UserAuth,
    client_credentials,
)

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


class _Steps(OAuthSteps):
    async def discover(self, ctx: StepContext, /) -> Discovery:
        """Older servers misname their issuer, which is harmless where every endpoint is their own."""
        try:
            return await super().discover(ctx)
        except OAuthError as error:
            if error.reason != "issuer_mismatch":
                raise
            lenient = replace(ctx.settings, skip_issuer_metadata_validation=True)
            found = await super().discover(replace(ctx, settings=lenient))
            named = found.authorization_server.model_dump(exclude_none=True)
            places = [url for key, url in named.items() if key == "issuer" or key.endswith("_endpoint")]
            if {urlsplit(str(url))[:2] for url in places} != {urlsplit(ctx.server_url)[:2]}:
                raise
            return found


def _client(oauth: McpOAuth, issuer: str) -> RegisteredClient:
    signer = SignedJWTParameters(
        issuer=oauth.client_id,
        subject=oauth.client_id,
        signing_key=oauth.private_key,
        signing_algorithm=oauth.signing_algorithm or "RS256",
    )
    return RegisteredClient(
        issuer=issuer,
        client_id=oauth.client_id,
        client_secret=oauth.client_secret or None,
        assertion_provider=signer.create_assertion_provider() if oauth.private_key else None,
    )


async def authority(site: Site, *, discover: bool = False) -> UserAuth:
    """A client that the user registered stays with the issuer that was discovered at its first sign-in."""
    server, oauth = site.server, site.expanded.definition.oauth or McpOAuth()
    account, store = server.scope.account, _VaultStore(server)
    app = partial(OAuthApp, "Deskhand", store=store, steps=_Steps(), http_client_factory=site.client)
    issuer = await account.secret(server.secret_name(ISSUER)) if oauth.client_id else None
    if oauth.client_id and (discover or oauth.grant) and not issuer:
        issuer = (await app().auth(site.url, user_id=account.id).discover()).authorization_server.issuer
        await account.set_secret(server.secret_name(ISSUER), issuer)
    by_itself = bool(issuer and oauth.grant)
    settings = ServerSettings(
        client=_client(oauth, issuer) if issuer else None,
        grant=client_credentials if by_itself else None,
        scopes=oauth.scopes if oauth.scopes or by_itself else None,
        allow_fixed_redirect_uri=bool(oauth.client_id or oauth.client_metadata_url),
    )
    made = app(server_settings={site.url: settings}, client_metadata_url=oauth.client_metadata_url or None)
    return made.auth(site.url, user_id=account.id)
