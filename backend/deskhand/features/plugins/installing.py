"""Showing, installing, switching and removing plugins. Showing one imports nothing of it."""

import asyncio
import os
from pathlib import Path

from deskhand.base import packages
from deskhand.base.account import Account
from deskhand.base.packages import Package, Packages
from deskhand.base.problems import Conflict, Problem
from deskhand.features.plugins import configuring, manifest, permissions, storage
from deskhand.features.plugins.hosting import Host
from deskhand.features.plugins.manifest import Manifest
from deskhand.features.plugins.shelf import (
    WANTS_MORE,
    Plugin,
    Record,
    Shelf,
    listing,
    needs_approval,
    shipped,
)
from deskhand.protocol.plugins import (
    PluginAbout,
    PluginFile,
    PluginInfo,
    PluginInstall,
    PluginPermission,
    PluginPreview,
)
from deskhand.protocol.shape import Words
from deskhand.runtime.rights import is_administrator


def _about(read: Manifest, record: Record) -> PluginAbout:
    return PluginAbout(
        id=read.id,
        name=read.title,
        version=read.version,
        description=read.description,
        surfaces=read.surfaces,
        permissions=[
            PluginPermission(name=name, text=permissions.words(name), new=name not in record.permissions)
            for name in read.permissions
        ],
        python=bool(read.python),
    )


def info(account: Account, plugin: Plugin, host: Host) -> PluginInfo:
    is_broken, failure = host.trouble(account, plugin.id)
    problem, read = plugin.problem or failure, plugin.manifest
    about = (
        _about(read, plugin.record)
        if read
        else PluginAbout(id=plugin.id, name=Words(en=plugin.id, zh=plugin.id))
    )
    is_on = plugin.record.enabled
    return PluginInfo(
        **dict(about),
        state="broken" if is_broken or not read else "review" if plugin.problem else "on" if is_on else "off",
        enabled=is_on,
        problem=problem.words if problem else None,
        origin=plugin.origin,
        folder=str(plugin.folder),
        settings=configuring.form(plugin),
    )


def _manifest(package: Package) -> Manifest:
    listing(package.folder)
    read = manifest.read(package.folder)
    if read.id in shipped():
        raise Conflict(
            f"{read.id} is the id of a plugin that comes with Deskhand; choose another in plugin.json.",
            f"{read.id} 是 Deskhand 自带插件的 id，请在 plugin.json 中换一个。",
        )
    return read


def preview(account: Account, package: Package) -> PluginPreview:
    try:
        read = _manifest(package)
    except Problem:
        Packages(account).discard(package.id)
        raise
    record = Shelf(account).records().get(read.id)
    return PluginPreview(
        **dict(_about(read, record or Record())),
        package=package.id,
        digest=package.digest,
        files=[PluginFile(path=file.path, size=file.size) for file in package.files],
        replaces=record.version if record else None,
    )


async def need_trust(account: Account) -> None:
    if not await is_administrator(account):
        raise Problem(
            "This plugin's Python would have all of Deskhand's rights; ask an administrator to add it.",
            "此插件的 Python 代码将拥有 Deskhand 的全部权限，因此只有管理员可以添加。",
        )


async def install(account: Account, request: PluginInstall) -> str:
    """Exactly what was shown, or nothing. An update keeps the plugin's settings and storage."""
    staging, shelf = Packages(account), Shelf(account)
    package = await asyncio.to_thread(staging.get, request.package, request.digest)
    read = await asyncio.to_thread(_manifest, package)
    if read.python:
        await need_trust(account)

    def place() -> None:
        link = request.link and _linked(request.link, package)
        with shelf.editing() as records:
            record = records.setdefault(read.id, Record())
            if link:
                packages.remove(shelf.folder / read.id)
            else:
                shelf.folder.mkdir(parents=True, exist_ok=True)
                packages.install(package.folder, shelf.folder / read.id)
            record.enabled, record.version, record.permissions = True, read.version, read.wants
            record.link = link or None
            record.files = {
                f.path: f.sha256 for f in package.files if needs_approval(f.path, linked=bool(link))
            }
        staging.discard(package.id)

    await asyncio.to_thread(place)
    return read.id


def _linked(given: str, package: Package) -> str:
    folder = Path(os.path.realpath(os.path.expanduser(given.strip().replace("\0", ""))))
    is_plugin = os.path.isfile(folder / manifest.NAME) and listing(folder)
    if not is_plugin or packages.contents(folder) != package.files:
        raise Conflict(
            "To develop a plugin, give the very folder that holds its plugin.json, and look it over again.",
            "要开发插件，请提供直接包含其 plugin.json 的文件夹，并重新检查。",
        )
    return str(folder)


def switch(shelf: Shelf, plugin: Plugin, enabled: bool, shown: list[str]) -> None:
    with shelf.editing() as records:
        record = records.setdefault(plugin.id, Record())
        if enabled and plugin.origin == "shipped" and plugin.manifest:
            if not set(plugin.manifest.wants) <= {*record.permissions, *shown}:
                raise WANTS_MORE.with_traceback(None)
            record.permissions = plugin.manifest.wants
        record.enabled = enabled


async def remove(shelf: Shelf, plugin: Plugin) -> None:
    """With its settings, secrets and storage. A linked folder is its author's, and stays."""
    account = shelf.account

    def unlist() -> None:
        with shelf.editing() as records:
            records.pop(plugin.id, None)
            packages.remove(shelf.folder / plugin.id)

    await asyncio.to_thread(unlist)
    for name in plugin.record.secrets:
        await account.set_secret(configuring.secret_name(plugin.id, name), None)
    await account.installation.database.run(
        lambda connection: storage.forget(connection, account.id, plugin.id)
    )
