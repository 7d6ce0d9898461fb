"""What differs between two sets of settings, and which differences deserve a second look."""

import json
import math
from collections.abc import Iterator
from typing import Any, get_args

from deskhand.base.settings import Settings
from deskhand.features.settings.values import Key, dotted, leaves, without_secrets
from deskhand.protocol.settings import SettingChange
from deskhand.protocol.shape import Mode, Words

MODES: tuple[Mode, ...] = get_args(Mode)
CAUTIONS = {
    "asks less": ("Runs will ask you less.", "运行时将更少征求你的同意。"),
    "rule gone": ("A rule that blocks or asks is removed.", "将移除一条禁止或询问的规则。"),
    "address": (
        "Your conversations, and perhaps your key, will be sent to a different address.",
        "你的对话（可能还有密钥）将被发送到另一个地址。",
    ),
    "provider": (
        "Your conversations will be sent to a different provider.",
        "你的对话将被发送给另一个服务商。",
    ),
    "program": ("This chooses a program that runs on your computer.", "这将决定在你的电脑上运行哪个程序。"),
    "downloads": (
        "Models and programs will come from a different address.",
        "模型和程序将改从另一个地址下载。",
    ),
    "github": (
        "What is read from GitHub and posted there will go to a different address.",
        "对 GitHub 的读取和发布将改为发往另一个地址。",
    ),
    "github app": (
        "Signing in to GitHub will authorize a different app.",
        "登录 GitHub 时将授权给另一个应用。",
    ),
    "search": ("Your searches will be sent to a different address.", "你的搜索内容将被发送到另一个地址。"),
    "sandbox": ("Commands may reach more than before.", "命令可访问的范围可能变大。"),
    "limit": ("A limit is raised or removed.", "将提高或取消一项上限。"),
    "undo": ("Less can be undone.", "可撤销的内容将减少。"),
    "folder": ("New conversations will work in a different folder.", "新对话将在另一个文件夹中工作。"),
}


def _providers(models: str | list[str] | None) -> set[str]:
    return {name.partition("/")[0] for name in ([models] if isinstance(models, str) else models or ())}


def _caution(key: Key, before: Any, after: Any) -> str | None:
    match key:
        case ("mode",) if MODES.index(after) > MODES.index(before):
            return "asks less"
        case ("second_opinion",) if not after:
            return "asks less"
        case ("rules",) if after and after["action"] == "automatic":
            return "asks less"
        case ("rules",) if before and before["action"] != "automatic":
            return "rule gone"
        case ("providers", _, "base_url") | ("models", _, "addresses"):
            return "address"
        case ("model",) | ("roles", _) | ("models", _, "model") if _providers(after) - _providers(before):
            return "provider"
        case ("downloads", "llama_server") | ("browser", "program") | ("sandbox", "container", "image"):
            return "program"
        case ("downloads", "huggingface" | "modelscope" | "github"):
            return "downloads"
        case ("github", "url"):
            return "github"
        case ("github", "client_id") if after:
            return "github app"
        case ("web", "searxng_url"):
            return "search"
        case ("sandbox", "kind"):
            return "sandbox"
        case ("sandbox", "fake_ip_dns") | ("sandbox", "container", "network") if after in (True, "proxy"):
            return "sandbox"
        case ("sandbox", "hidden_toolchains") if set(before or ()) - set(after or ()):
            return "sandbox"
        case ("max_steps",) | ("sandbox", "memory_mb" | "processes") | ("sandbox", "container", "cpus"):
            return "limit" if after > before else None
        case ("undo", _) if after < before:
            return "undo"
        case ("user_folder",):
            return "folder"
    return None


def _allowance(settings: Settings, scope: str, unit: str) -> float:
    amount = getattr(getattr(settings.budget, scope), unit) or math.inf
    return float(amount / settings.budget.per_dollar if unit == "money" else amount)


def _raises_a_budget(key: Key, old: Settings, new: Settings) -> bool:
    """A change of currency or rate does so without touching an amount."""
    if key[0] != "budget":
        return False
    limits = [(key[1], key[2])] if len(key) == 3 else [("run", "money"), ("day", "money")]
    return any(_allowance(new, *limit) > _allowance(old, *limit) for limit in limits)


def _differences(old: Settings, new: Settings) -> Iterator[tuple[Key, Any, Any]]:
    def flat(settings: Settings) -> dict[Key, Any]:
        values = settings.model_dump(exclude={"rules", "models"})
        entries = {id: entry.model_dump(exclude_defaults=True) for id, entry in settings.models.items()}
        return {key: value for key, value in leaves(values | {"models": entries}) if value not in (None, [])}

    before, after = flat(old), flat(new)
    for key in before | after:
        stays_in_library = key[:-1] == ("models",) and key[1] in old.models and key[1] in new.models
        if before.get(key) != after.get(key) and not stays_in_library:
            yield key, before.get(key), after.get(key)
    yield from ((("rules",), r.model_dump(exclude_none=True), None) for r in old.rules if r not in new.rules)
    yield from ((("rules",), None, r.model_dump(exclude_none=True)) for r in new.rules if r not in old.rules)


def _shown(value: Any, key: Key) -> str | None:
    bare = without_secrets(value, key)
    if value is None:
        return None
    if key == ("rules",):
        return " ".join(bare.values())
    text = bare if isinstance(bare, str) else json.dumps(bare, ensure_ascii=False)
    return text if bare == value and text else f"{text} •••".strip()


def changes(old: Settings, new: Settings) -> list[SettingChange]:
    """Those with a caution come first."""
    found = []
    for key, before, after in _differences(old, new):
        name = "limit" if _raises_a_budget(key, old, new) else _caution(key, before, after)
        caution = Words(en=CAUTIONS[name][0], zh=CAUTIONS[name][1]) if name else None
        found.append(
            SettingChange(
                key=dotted(key), before=_shown(before, key), after=_shown(after, key), caution=caution
            )
        )
    return sorted(found, key=lambda change: change.caution is None)
