"""A plugin's pages and the SDK, for its frame."""

import asyncio
import os
import posixpath
from pathlib import Path

from deskhand.agent.services import Services
from deskhand.features.plugins.shelf import Shelf
from deskhand.features.previews.service import Framed, frame_address, framed_file

# The build copies it here from plugins/sdk.
SDK = Path(__file__).resolve().with_name("sdk")
SDK_FOLDER = ".deskhand"
# A parser ignores the page's own doctype after this, and merges its <html> and <head>.
PRELUDE = (
    '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="{sdk}/deskhand.css">'
    '<script type="importmap">{{"imports":{{"deskhand":"{sdk}/deskhand.js"}}}}</script>'
)


def address(services: Services, shelf: Shelf, id: str, entry: str) -> str:
    """It serves nothing once the plugin is off."""

    def locate(name: str) -> tuple[Path, Path]:
        plugin = shelf.get(id, verify=False)
        plugin.running()
        folder = SDK if name.startswith(f"{SDK_FOLDER}/") else plugin.folder
        path = folder / name.removeprefix(f"{SDK_FOLDER}/").replace("\0", "")
        return Path(os.path.realpath(folder)), Path(os.path.realpath(path))

    async def load(name: str) -> Framed | None:
        found = await framed_file(*await asyncio.to_thread(locate, name))
        if found and found[1] == "text/html":
            sdk = posixpath.join(".", *[".."] * name.count("/"), SDK_FOLDER)
            return PRELUDE.format(sdk=sdk).encode() + found[0], found[1]
        return found

    return frame_address(services, entry, load)
