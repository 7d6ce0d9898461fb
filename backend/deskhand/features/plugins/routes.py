"""The Plugins page over HTTP. A plugin's own calls come over the WebSocket, in `view`."""

import asyncio
import os
import tempfile
from pathlib import Path

from fastapi import APIRouter, Request

from deskhand.base.packages import Packages
from deskhand.features.plugins import configuring, installing
from deskhand.features.plugins.hosting import Host
from deskhand.features.plugins.shelf import Shelf
from deskhand.protocol.plugins import PluginChange, PluginInfo, PluginInstall, PluginPreview, PluginSource
from deskhand.runtime.caller import Caller

router = APIRouter(prefix="/plugins")

ZIP = {"requestBody": {"content": {"application/zip": {"schema": {"type": "string", "format": "binary"}}}}}


async def _applied(caller: Caller) -> Host:
    host = caller.runs.services.get(Host)
    host.announce()
    await host.features(caller.account)
    return host


async def _info(caller: Caller, id: str) -> PluginInfo:
    host = await _applied(caller)
    return installing.info(caller.account, await asyncio.to_thread(Shelf(caller.account).get, id), host)


@router.get("")
async def list_plugins(caller: Caller) -> list[PluginInfo]:
    host = caller.runs.services.get(Host)
    await host.features(caller.account)
    plugins = await asyncio.to_thread(Shelf(caller.account).all)
    return [installing.info(caller.account, plugin, host) for plugin in plugins]


@router.post("/preview")
async def preview_plugin(caller: Caller, request: PluginSource) -> PluginPreview:
    """Fetches a plugin and says what it holds and asks for. Nothing of it runs."""
    package = await Packages(caller.account).fetch(request.source, os.environ)
    return await asyncio.to_thread(installing.preview, caller.account, package)


@router.post("/preview/zip", openapi_extra=ZIP)
async def preview_plugin_zip(caller: Caller, request: Request) -> PluginPreview:
    """The same, for a ZIP file that is the request's body."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "plugin.zip")
        await asyncio.to_thread(file.write_bytes, await request.body())
        return await preview_plugin(caller, PluginSource(source=str(file)))


@router.delete("/preview/{package}", status_code=204)
def discard_plugin_preview(caller: Caller, package: str) -> None:
    Packages(caller.account).discard(package)


@router.post("")
async def install_plugin(caller: Caller, request: PluginInstall) -> PluginInfo:
    """Agrees to what the preview showed, and turns the plugin on. A Python part needs an administrator."""
    return await _info(caller, await installing.install(caller.account, request))


@router.patch("/{id}")
async def change_plugin(caller: Caller, id: str, change: PluginChange) -> PluginInfo:
    """Holds at once, in open frames and in runs."""
    shelf = Shelf(caller.account)
    plugin = await asyncio.to_thread(shelf.get, id, verify=False)
    if change.enabled and plugin.manifest and plugin.manifest.python:
        await installing.need_trust(caller.account)
    if change.settings:
        await configuring.change(shelf, plugin, change.settings)
    if change.enabled is not None:
        await asyncio.to_thread(installing.switch, shelf, plugin, change.enabled, change.permissions)
    return await _info(caller, id)


@router.delete("/{id}", status_code=204)
async def remove_plugin(caller: Caller, id: str) -> None:
    """With its settings, secrets and storage. A shipped one stays in the list, as if never used."""
    shelf = Shelf(caller.account)
    await installing.remove(shelf, await asyncio.to_thread(shelf.get, id, verify=False))
    await _applied(caller)
