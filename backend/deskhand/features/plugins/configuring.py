"""A plugin's settings: their values, their form, and changing them. Secrets are kept in the vault."""

import asyncio
from collections.abc import Mapping

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.features.plugins.manifest import Setting
from deskhand.features.plugins.shelf import Plugin, Record, Shelf
from deskhand.protocol.plugins import PluginSetting, SettingValue
from deskhand.protocol.shape import Words


def secret_name(plugin: str, setting: str) -> str:
    return f"plugin/{plugin}/{setting}"


def _schema(plugin: Plugin) -> Mapping[str, Setting]:
    return plugin.manifest.settings.properties if plugin.manifest else {}


def values(plugin: Plugin) -> dict[str, SettingValue | None]:
    """Without secrets. A stored value that an update no longer takes gives way to the default."""
    stored = plugin.record.settings
    return {
        name: stored[name] if setting.fits(stored.get(name)) else setting.default
        for name, setting in _schema(plugin).items()
        if not setting.secret
    }


async def secrets(account: Account, plugin: Plugin) -> dict[str, str | None]:
    names = [name for name, setting in _schema(plugin).items() if setting.secret]
    return {name: await account.secret(secret_name(plugin.id, name)) for name in names}


def form(plugin: Plugin) -> list[PluginSetting]:
    shown = values(plugin)
    return [
        PluginSetting(
            name=name,
            type=setting.type,
            title=setting.title or Words(en=name, zh=name),
            description=setting.description,
            choices=setting.enum,
            minimum=setting.minimum,
            maximum=setting.maximum,
            secret=setting.secret,
            value=shown.get(name),
            is_set=name in (plugin.record.secrets if setting.secret else plugin.record.settings),
        )
        for name, setting in _schema(plugin).items()
    ]


def _check(plugin: Plugin, name: str, value: SettingValue | None) -> None:
    setting = _schema(plugin).get(name)
    if setting is None:
        known = ", ".join(_schema(plugin)) or "none"
        raise Problem(
            f"{plugin.id} has no setting {name[:40]}; it has {known}.",
            f"{plugin.id} 没有名为 {name[:40]} 的设置，可用的有：{known}。",
        )
    if value is not None and not setting.fits(value):
        bounds = [
            f"{sign} {n:g}" for sign, n in (("≥", setting.minimum), ("≤", setting.maximum)) if n is not None
        ]
        wanted = ", ".join(setting.enum or [setting.type, *bounds])
        raise Problem(
            f"{name} cannot take that value; it takes: {wanted}.", f"{name} 不接受该值，应为：{wanted}。"
        )


async def change(shelf: Shelf, plugin: Plugin, changes: Mapping[str, SettingValue | None]) -> None:
    for name, value in changes.items():
        _check(plugin, name, value)
    hidden = {name: value for name, value in changes.items() if _schema(plugin)[name].secret}
    for name, value in hidden.items():
        await shelf.account.set_secret(secret_name(plugin.id, name), str(value) if value else None)

    def write() -> None:
        with shelf.editing() as records:
            record = records.setdefault(plugin.id, Record())
            merged = {**record.settings, **changes}
            record.settings = {k: v for k, v in merged.items() if v is not None and k not in hidden}
            record.secrets = [name for name in {*record.secrets, *hidden} if hidden.get(name, True)]

    await asyncio.to_thread(write)
