"""The engines, and which of them a user has set up."""

import re
from collections.abc import Mapping

from deskhand.agent.offers import Scope
from deskhand.base.problems import Problem
from deskhand.base.redaction import conceal
from deskhand.features.web.engines import configured, free
from deskhand.features.web.engines.contract import Engine
from deskhand.protocol.web import EngineName

ENGINES: dict[EngineName, Engine] = {
    "searxng": configured.SEARXNG,
    "tavily": configured.TAVILY,
    "brave": configured.BRAVE,
    "duckduckgo": free.DUCKDUCKGO,
    "bing": free.BING,
    "yahoo": free.YAHOO,
    "baidu": free.BAIDU,
    "360": free.SO,
}


def secret_name(name: EngineName) -> str:
    return f"search:{name}"


def variable(name: EngineName, environment: Mapping[str, str]) -> str | None:
    return next((found for found in ENGINES[name].variables if environment.get(found, "").strip()), None)


def check_key(key: str) -> None:
    conceal(key)
    if not re.fullmatch(r"[!-~]{1,500}", key):
        raise Problem(
            "That is not an API key; copy it again, whole and with nothing else.",
            "这不是 API 密钥，请重新完整复制，不要带上其他内容。",
        )


async def in_use(scope: Scope) -> dict[EngineName, str]:
    """In the order in which they are tried, each with its key or address."""
    settings = scope.account.installation.settings.read().web
    found: dict[EngineName, str] = {"searxng": settings.searxng_url} if settings.searxng_url else {}
    for name, engine in ENGINES.items():
        if engine.variables:
            given = scope.environment.get(variable(name, scope.environment) or "", "").strip()
            if key := await scope.account.secret(secret_name(name)) or given:
                found[name] = key
    return found | dict.fromkeys(settings.engines, "")
