"""Running the Python parts of the plugins that are on, and telling open frames when a plugin changes."""

import asyncio
import hashlib
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.features.plugins.importing import Sources
from deskhand.features.plugins.shelf import CHANGED, Plugin, Shelf
from deskhand.features.plugins.shielding import Shield
from deskhand.runtime.feature import Feature

LOAD_SECONDS = 10
INDEX_TOPIC = "plugins"


@dataclass
class _Part:
    """`feature` is None if it did not load."""

    approved: object
    shield: Shield
    feature: Feature | None = None
    index: str = ""
    imports: ExitStack = field(default_factory=ExitStack)

    def drop(self) -> None:
        self.shield.is_on = False
        self.imports.close()


def _import(plugin: Plugin, part: _Part) -> Feature:
    sources = {}
    for name, approved in plugin.record.files.items():
        if name.endswith(".py"):
            sources[name] = (plugin.folder / name).read_bytes()
            if hashlib.sha256(sources[name]).hexdigest() != approved:
                raise CHANGED.with_traceback(None)
    try:
        module = part.imports.enter_context(Sources(plugin.folder, sources)).load(
            plugin.running().python or ""
        )
        if not isinstance(feature := getattr(module, "FEATURE", None), Feature):
            raise TypeError("it must define FEATURE, a Feature")
        part.index = feature.toolset.index if feature.toolset else ""
        return part.shield.around(feature)
    except SystemExit as error:
        raise RuntimeError("it tried to end the process") from error


class Host:
    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self.asking: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._parts: defaultdict[str, dict[str, _Part]] = defaultdict(dict)
        self._loading: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def announce(self) -> None:
        """Whoever waits takes `changed` before reading what may change."""
        self.changed.set()
        self.changed = asyncio.Event()

    async def features(self, account: Account) -> list[Feature]:
        """Also loads and drops parts, so that they are those of the plugins that are on now."""
        shelf, parts = Shelf(account), self._parts[account.id]

        def wanted() -> dict[str, Plugin]:
            records = shelf.records().items()
            found = [
                shelf.get(id) for id, record in records if record.enabled and "python" in record.permissions
            ]
            return {p.id: p for p in found if p.manifest and p.manifest.python and not p.problem}

        async with self._loading[account.id]:
            plugins = await asyncio.to_thread(wanted)
            approved = {id: (p.folder, p.running().python, p.record.files) for id, p in plugins.items()}
            for id in [id for id, part in parts.items() if part.approved != approved.get(id)]:
                parts.pop(id).drop()
            for id in sorted(plugins.keys() - parts.keys()):
                parts[id] = await self._load(plugins[id], approved[id])
            return [*(part.feature for part in parts.values() if part.feature), _index(list(parts.values()))]

    async def _load(self, plugin: Plugin, approved: object) -> _Part:
        part = _Part(approved, Shield(plugin.id))
        try:
            async with asyncio.timeout(LOAD_SECONDS):
                part.feature = await asyncio.to_thread(_import, plugin, part)
        except TimeoutError:
            part.shield.failed(TimeoutError(f"importing it took over {LOAD_SECONDS} s"))
        except Exception as error:
            part.shield.failed(error)
        return part

    def trouble(self, account: Account, plugin: str) -> tuple[bool, Problem | None]:
        """Whether its Python part failed to load, and its last failure."""
        part = self._parts[account.id].get(plugin)
        return (part.feature is None, part.shield.problem) if part else (False, None)

    async def stop(self, conversation: str) -> None:
        """A plugin belongs to no run."""

    async def close(self) -> None:
        for parts in self._parts.values():
            while parts:
                parts.popitem()[1].drop()


def _index(parts: list[_Part]) -> Feature:
    """The system prompt is fixed, so the lines on plugins' tools come as a note."""
    lines = [f"- {part.index}" for part in parts if part.feature and part.index]
    text = "\n".join(["Plugins' tools, found with find_tools:", *(lines or ["none"])])
    return Feature(
        "plugin tools", notes=lambda now: {INDEX_TOPIC: text} if lines or INDEX_TOPIC in now.notes else {}
    )
