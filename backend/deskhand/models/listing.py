"""A server's own word on the models that it has, and on their limits."""

import contextlib
import re
from typing import Any
from urllib.parse import quote

from pydantic_core import from_json, to_json

from deskhand.base.problems import Problem
from deskhand.models import failures
from deskhand.models.catalog import Facts
from deskhand.models.connections import Connections
from deskhand.models.providers import Model, Provider
from deskhand.protocol.models import ModelOptions, Price

Json = dict[str, Any]
# Ollama's own default is 4,096 on most computers, and each token of it costs memory.
OLLAMA_WINDOW = 32_768
SILENCE_SECONDS = 15
MALFORMED = (ValueError, LookupError, TypeError, AttributeError)
NOT_FOR_CHAT = re.compile(r"embed|rerank|whisper|moderation|dall-e|\b(tts|asr|transcribe|realtime)\b", re.I)


async def _ask(model: Model, connections: Connections, path: str, body: Json | None = None) -> Any:
    async with connections.request(model, path, to_json(body) if body else None) as response:
        return from_json(await response.aread())


def _own(model: Model, path: str) -> str:
    """Servers keep their own routes beside /v1."""
    return model.provider.base_url.removesuffix("/v1") + path


def _count(*values: object) -> int | None:
    return next((value for value in values if type(value) is int and value > 0), None)


def _price(pricing: Json) -> Price | None:
    """OpenRouter quotes dollars a token, and -1 where that depends on the route."""
    try:
        cached = pricing.get("input_cache_read")
        return Price(
            input=float(pricing["prompt"]) * 1e6,
            output=float(pricing["completion"]) * 1e6,
            cached=None if cached is None else float(cached) * 1e6,
        )
    except MALFORMED:
        return None


def _listed(entry: Json) -> Facts:
    """Reads the fields of Anthropic, vLLM, OpenRouter, Kimi and llama.cpp."""
    top, capabilities = entry.get("top_provider") or {}, entry.get("capabilities")
    inputs = (entry.get("architecture") or {}).get("input_modalities")
    vision = "image" in inputs if inputs else entry.get("supports_image_in")
    if isinstance(capabilities, dict) and "image_input" in capabilities:
        vision = capabilities["image_input"]["supported"]
    parameters = entry.get("supported_parameters")
    return Facts(
        window=_count(
            *map(entry.get, ("max_input_tokens", "max_model_len")),
            top.get("context_length"),
            *map(entry.get, ("context_length", "context_window")),
            (entry.get("meta") or {}).get("n_ctx"),
        ),
        max_output=_count(entry.get("max_tokens"), top.get("max_completion_tokens")),
        vision=None if vision is None else bool(vision),
        tools="tools" in parameters if parameters else None,
        price=_price(entry.get("pricing") or {}) if top else None,
    )


async def _entries(model: Model, connections: Connections) -> dict[str, Json]:
    if model.provider.format == "ollama":
        tags = await _ask(model, connections, _own(model, "/api/tags"))
        return {str(entry["name"]): {} for entry in tags["models"] or ()}
    path = "/v1/models?limit=1000" if model.provider.format == "anthropic" else "/models"
    listed = await _ask(model, connections, path)
    entries = listed if isinstance(listed, list) else listed["data"] or ()
    return {str(entry["id"]).removeprefix("models/"): entry for entry in entries}  # Gemini adds this prefix


async def list_models(provider: Provider, connections: Connections) -> dict[str, Facts]:
    """The chat models that it offers, in its own order."""
    model = Model(provider, "", ModelOptions(timeout=SILENCE_SECONDS))
    try:
        entries = await _entries(model, connections)
        return {name: _listed(entry) for name, entry in entries.items() if not NOT_FOR_CHAT.search(name)}
    except MALFORMED as error:
        raise failures.not_a_model(model) from error


async def told(model: Model, connections: Connections) -> Facts:
    """At most two requests. Whatever goes wrong with them, less is known and nothing fails."""
    facts = Facts()
    with contextlib.suppress(Problem, *MALFORMED):
        if model.provider.format == "ollama":
            return await _ollama(model, connections)
        if model.provider.format == "anthropic":
            return _listed(await _ask(model, connections, f"/v1/models/{quote(model.name, safe='')}"))
        entries = await _entries(model, connections)
        first = next(iter(entries.values()), {})
        # llama.cpp with one model answers to any name.
        alone = first.get("owned_by") == "llamacpp" and len(entries) == 1
        entry = first if alone else entries.get(model.name) or entries[f"{model.name}:latest"]
        facts = _listed(entry)
        if alone:
            return (await _llama_cpp(model, connections)).over(facts)
        if model.provider.id == "lmstudio" or entry.get("owned_by") == "organization_owner":
            return await _lm_studio(model, connections)
        if entry.get("owned_by") == "library":
            return await _ollama_as_loaded(model, connections)
    return facts


async def _llama_cpp(model: Model, connections: Connections) -> Facts:
    props = await _ask(model, connections, _own(model, "/props"))
    return Facts(
        window=_count(props["default_generation_settings"]["n_ctx"]),
        vision=props.get("modalities", {}).get("vision"),
    )


async def _lm_studio(model: Model, connections: Connections) -> Facts:
    listed = await _ask(model, connections, _own(model, "/api/v0/models"))
    entry = {entry["id"]: entry for entry in listed["data"]}[model.name]
    return Facts(
        window=_count(entry.get("loaded_context_length"), entry.get("max_context_length")),
        vision=entry["type"] == "vlm",
    )


async def _ollama(model: Model, connections: Connections) -> Facts:
    """The window is the one to ask for: modest, unless the model is set up for more or runs elsewhere."""
    shown = await _ask(model, connections, _own(model, "/api/show"), {"model": model.name})
    about, can = shown.get("model_info") or {}, shown.get("capabilities")
    most = _count(about.get(f"{about.get('general.architecture')}.context_length"))
    own = re.search(r"^num_ctx\s+(\d+)", shown.get("parameters") or "", re.M)
    wanted = max(OLLAMA_WINDOW, int(own[1]) if own else 0)
    return Facts(
        window=most if shown.get("remote_host") else min(wanted, most or wanted),
        vision="vision" in can if can else None,
        tools="tools" in can if can else None,
    )


async def _ollama_as_loaded(model: Model, connections: Connections) -> Facts:
    """Through /v1, Ollama keeps the window that it loaded the model with, and drops what does not fit."""
    loaded = (await _ask(model, connections, _own(model, "/api/ps")))["models"]
    names = (model.name, f"{model.name}:latest")
    return Facts(window=_count(*(entry.get("context_length") for entry in loaded if entry["name"] in names)))
