"""From a name to a model, with its options and all that is known about it."""

import asyncio
import re
import time
from collections.abc import Mapping
from dataclasses import replace

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.base.settings import Settings
from deskhand.models import catalog, listing
from deskhand.models.catalog import Facts
from deskhand.models.connections import Connections
from deskhand.models.headers import with_stored_headers
from deskhand.models.presets import hosted_at
from deskhand.models.providers import MANAGED, Model, describe_provider, with_stored_key
from deskhand.protocol.models import ModelOptions

ANSWER_SECONDS = 3
# A server of one's own may be restarted with another window at any time.
LOCAL_SECONDS, REMOTE_SECONDS, SILENT_SECONDS = 60, 3600, 30
# The instructions and tools take a good part of this before the task is even read.
LEAST_WINDOW = 8000
LEAST_SETTABLE = 1000


def _window_variable(environment: Mapping[str, str]) -> int | None:
    if not (text := environment.get("DESKHAND_CONTEXT_WINDOW", "").strip()):
        return None
    if not (re.fullmatch(r"[0-9]{1,9}", text) and int(text) >= LEAST_SETTABLE):
        raise Problem(
            f"DESKHAND_CONTEXT_WINDOW is '{text[:40]}'; set it to a whole number of tokens from "
            f"{LEAST_SETTABLE} up, such as 32000.",
            f"DESKHAND_CONTEXT_WINDOW 的值“{text[:40]}”无效，"
            f"请设为不小于 {LEAST_SETTABLE} 的 token 数，如 32000。",
        )
    return int(text)


def _unfit(model: Model, facts: Facts) -> Problem | None:
    if facts.tools is False:
        return Problem(
            f"{model.id} cannot call tools, which every task needs; choose a model that can.",
            f"{model.id} 不支持调用工具，无法执行任务，请换一个支持工具的模型。",
        )
    if not facts.window or facts.window >= LEAST_WINDOW:
        return None
    en, zh = (
        ("choose a model with a larger one", "请换一个上下文更长的模型")
        if model.provider.format == "ollama" or hosted_at(model.provider.base_url)
        else ("serve it with 32,768 or more", "请将服务的上下文长度设为 32,768 或以上")
    )
    return Problem(
        f"{model.id} has a context of only {facts.window:,} tokens, too small for a task; {en}.",
        f"{model.id} 的上下文只有 {facts.window:,} 个 token，不足以执行任务，{zh}。",
    )


def _key(model: Model) -> tuple[str, str, str]:
    return model.provider.base_url, model.provider.format, model.name


class Library:
    def __init__(self, connections: Connections) -> None:
        self.connections = connections
        self._known: dict[tuple[str, str, str], tuple[float, Facts]] = {}
        self._learned: dict[tuple[str, str, str], Facts] = {}

    def describe(self, name: str, settings: Settings, environment: Mapping[str, str]) -> Model:
        """The model as the settings name it, without the secrets that are stored for it."""
        options = settings.models.get(name) or ModelOptions()
        id, _, model = (options.model or name).partition("/")
        if not model:
            raise Problem(
                f"'{id}' is neither an id in the model library nor PROVIDER/MODEL, such as openai/gpt-5; "
                "see `deskhand model list`.",
                f"“{id}”既不是模型库中的名称，也不是“服务商/模型”（如 openai/gpt-5），"
                "请查看 `deskhand model list`。",
            )
        if id == MANAGED:
            found = self.connections.local.describe(model)
        else:
            found = Model(describe_provider(id, settings, environment), model)
        return replace(
            found,
            options=options,
            alias=name if options.model else None,
            window=options.context_window or found.window,
        )

    async def find(self, name: str | None, account: Account, environment: Mapping[str, str]) -> Model:
        """`name` is PROVIDER/MODEL or an id from the library. No server is asked unless it is missing."""
        _window_variable(environment)
        if not name:
            from deskhand.models.detection import detect, no_model

            raise no_model(await detect(account, self.connections, environment))
        model = self.describe(name, account.installation.settings.read(), environment)
        if not model.provider.managed:
            model = replace(model, provider=await with_stored_key(model.provider, account))
            model.provider.check()
        return await with_stored_headers(model, account)

    async def inspect(self, model: Model, environment: Mapping[str, str]) -> Model:
        """The model with its window, vision and output limit, for which its server may be asked once."""
        facts = await self.facts(model, environment)
        usual = listing.OLLAMA_WINDOW if model.provider.format == "ollama" else model.window
        chosen = _window_variable(environment) or model.options.context_window
        return replace(
            model,
            window=facts.window or usual,
            vision=facts.vision,
            max_output=facts.max_output,
            price=facts.price,
            unfit=_unfit(model, replace(facts, window=None) if chosen else facts),
        )

    async def facts(self, model: Model, environment: Mapping[str, str]) -> Facts:
        """The user's word comes first, then what refusals showed, the server's word and the catalog's."""
        window = _window_variable(environment) or model.options.context_window
        if model.provider.managed:
            known = Facts(model.window, model.max_output, model.vision)
        elif window:
            known = catalog.family(model.name)
        else:
            known = await self._look_up(model)
        return Facts(window, vision=model.options.vision).over(self.learned(model)).over(known)

    async def _look_up(self, model: Model) -> Facts:
        until, before = self._known.get(_key(model), (0, None))
        if before and time.monotonic() < until:
            return before
        told, published = await asyncio.gather(self._ask(model), catalog.published(model))
        if model.provider.format == "ollama":  # Ollama is given the window, and the whole of it may not fit
            published = replace(published, window=None)
        facts = told.over(published)
        if before and facts != before:
            self._learned.pop(_key(model), None)
        seconds = LOCAL_SECONDS if model.provider.is_loopback else REMOTE_SECONDS
        self._known[_key(model)] = time.monotonic() + (seconds if facts.window else SILENT_SECONDS), facts
        return facts

    async def _ask(self, model: Model) -> Facts:
        hosted = hosted_at(model.provider.base_url)
        if hosted and not hosted[0].tells:
            return Facts()
        try:
            await self.connections.prepare(model.provider, tuple(model.options.addresses))
            return await asyncio.wait_for(listing.told(model, self.connections), ANSWER_SECONDS)
        except (Problem, TimeoutError):
            return Facts()

    def learn(self, model: Model, *, window: int | None = None, vision: bool | None = None) -> Model:
        """A refusal showed what the model really takes. From now on `inspect` says so too."""
        self._learned[_key(model)] = Facts(window, vision=vision).over(self.learned(model))
        return replace(
            model, window=window or model.window, vision=model.vision if vision is None else vision
        )

    def learned(self, model: Model) -> Facts:
        return self._learned.get(_key(model), Facts())

    def forget(self, model: Model) -> None:
        self._known.pop(_key(model), None)
        self._learned.pop(_key(model), None)

    def fast_beside(self, model: Model) -> str | None:
        """A cheaper model of the same provider, for when no fast model is chosen."""
        hosted = hosted_at(model.provider.base_url)
        if not hosted or hosted[1].plan or hosted[0].fast in (None, model.name):
            return None
        # A gateway's headers or fallback addresses belong to this entry, and another model would lack them.
        if model.options.headers or model.options.addresses:
            return None
        return f"{model.provider.id}/{hosted[0].fast}"
