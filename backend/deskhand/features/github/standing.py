"""Who a token belongs to, and what is left of the rate limits."""

import asyncio
from typing import Any, get_args

from deskhand.features.github.api import Api
from deskhand.features.github.refusals import Refused
from deskhand.protocol.github import GitHubStanding, LimitName, RateLimit


async def _unless(status: tuple[int, ...], api: Api, path: str) -> Any:
    try:
        return await api.get(path) or {}
    except Refused as refused:
        if refused.status not in status:
            raise
        return {}


async def standing(api: Api) -> GitHubStanding:
    """An app's token may not ask who it is, and a server without throttling has no such route."""
    asked = [_unless((404,), api, "/rate_limit")]
    if token := api.token:
        asked.append(_unless((403, 429), api, "/user"))
    rates, *user = await asyncio.gather(*asked)
    limits = [
        RateLimit(name=name, remaining=rate["remaining"], limit=rate["limit"], resets_at=rate["reset"])
        for name in get_args(LimitName)
        if (rate := rates.get("resources", {}).get(name))
    ]
    return GitHubStanding(
        url=api.site.url,
        saved=bool(token and not token.variable),
        variable=token.variable if token else None,
        login=user[0].get("login") if user else None,
        limits=limits,
    )
