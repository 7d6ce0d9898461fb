"""Finding the keys in the environment, and the model servers on this computer."""

import asyncio
from collections.abc import Mapping

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.models.connections import Connections
from deskhand.models.listing import list_models, told
from deskhand.models.presets import PRESETS, hosted_at
from deskhand.models.providers import Model, Provider, describe_provider, with_stored_key
from deskhand.protocol.setup import Found

ANSWER_SECONDS = 2
MOST_SHOWN = 12


def suggested(provider: Provider) -> str | None:
    hosted = hosted_at(provider.base_url)
    return hosted[0].main if hosted else None


async def best_first(provider: Provider, connections: Connections) -> list[str]:
    """Its models, beginning with the one that a newcomer should try."""
    listed = await list_models(provider, connections)
    if provider.format == "ollama":  # its list does not say which can call tools
        names = list(listed)[:MOST_SHOWN]
        shown = await asyncio.gather(*(told(Model(provider, name), connections) for name in names))
        listed |= dict(zip(names, shown, strict=True))
    return sorted(listed, key=lambda name: (name != suggested(provider), not listed[name].tools))


async def detect(account: Account, connections: Connections, environment: Mapping[str, str]) -> list[Found]:
    """Sends no key anywhere but to a local server of its own. DESKHAND_DETECT names the servers to try."""
    settings = account.installation.settings.read()
    wanted = environment.get("DESKHAND_DETECT", "").replace(",", " ").split() or PRESETS

    async def look_for(id: str) -> Found | None:
        preset = PRESETS[id]
        try:
            provider = describe_provider(id, settings, environment)
            if preset.local and id in wanted:
                provider = await with_stored_key(provider, account)
                await connections.prepare(provider)
                models = await asyncio.wait_for(best_first(provider, connections), ANSWER_SECONDS)
            elif provider.key and not preset.local:
                models = list(filter(None, [suggested(provider)]))
            else:
                return None
        except (Problem, TimeoutError):
            return None
        variable = None if preset.local else provider.key_variable
        return Found(
            provider=id, name=preset.name, base_url=provider.address, variable=variable, models=models
        )

    return list(filter(None, await asyncio.gather(*map(look_for, PRESETS))))


def no_model(found: list[Found] | None = None) -> Problem:
    if usable := [one for one in found or () if one.variable or one.models]:
        first = f"{usable[0].provider}/{next(iter(usable[0].models), 'MODEL')}"
        names = [one.variable or f"{one.name} ({one.base_url})" for one in usable]
        return Problem(
            f"No model is chosen, but Deskhand found {', '.join(names)}; "
            f"run `deskhand model use {first}`, or set DESKHAND_MODEL.",
            f"尚未选择模型，但已找到 {'、'.join(names)}，"
            f"请运行 `deskhand model use {first}`，或设置 DESKHAND_MODEL。",
        )
    return Problem(
        "No model is chosen; set DESKHAND_MODEL (such as openai/gpt-5) with its key, "
        "choose one in the app, or download one with `deskhand model pull`.",
        "尚未选择模型，请设置 DESKHAND_MODEL（如 openai/gpt-5）及其密钥、在应用中选择，"
        "或用 `deskhand model pull` 下载一个。",
    )
