"""What a plugin's Python part may ask of Deskhand."""

import asyncio

from deskhand.base.account import Account
from deskhand.features.plugins import configuring
from deskhand.features.plugins.shelf import Shelf
from deskhand.protocol.plugins import SettingValue


async def settings_of(account: Account, plugin: str) -> dict[str, SettingValue | None]:
    """As they are now, secrets included."""
    found = await asyncio.to_thread(Shelf(account).get, plugin, verify=False)
    return {**configuring.values(found), **await configuring.secrets(account, found)}
