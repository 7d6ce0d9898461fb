"""All that a frame can call, with the permission that each needs. None answers a request or sets a mode."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Annotated, Any

from pydantic import ConfigDict, Field, JsonValue, validate_call

from deskhand.base.problems import Problem
from deskhand.features.plugins import acting, asking, configuring, fetching, reading, storage, tables
from deskhand.features.plugins.session import Session, bounded
from deskhand.features.todo import service as todo
from deskhand.protocol.plugins import PluginCard

MOST_CARDS = 100

Key = Annotated[str, Field(max_length=200)]


async def _hello(session: Session) -> object:
    return {
        "plugin": session.plugin.id,
        "conversation": session.conversation,
        "permissions": session.manifest.permissions,
        "settings": configuring.values(session.plugin),
    }


async def _stored(session: Session) -> dict[str, JsonValue]:
    database = session.runs.installation.database
    return await database.run(
        lambda connection: storage.read(connection, session.conversation, session.plugin.id)
    )


async def _get(session: Session, key: Key) -> JsonValue:
    return (await _stored(session)).get(key)


async def _keys(session: Session) -> list[str]:
    return list(await _stored(session))


async def _set(session: Session, key: Key, value: JsonValue = None) -> None:
    await session.runs.installation.database.run(
        lambda connection: storage.write(connection, session.conversation, session.plugin.id, key, value)
    )


def _may_see(session: Session, event: dict[str, Any]) -> bool:
    """A plugin's cards and events are its own, whatever others may read."""
    owner = (
        event["plugin"] if event["type"] == "plugin_card" else event["type"].rpartition(".")[0].split(".")[0]
    )
    return bool(owner == session.plugin.id if owner else "conversation.read" in session.manifest.permissions)


async def _follow(
    session: Session, after: Annotated[int, Field(ge=0, lt=2**31)] | None = None
) -> AsyncGenerator[object]:
    async with aclosing(session.events(after)) as batches:
        async for batch in batches:
            if seen := [event for event in batch if _may_see(session, event)]:
                yield seen


async def _todo(session: Session) -> object:
    return [item.model_dump() for item in await todo.current(session.store, session.conversation)]


async def _watch_todo(session: Session) -> AsyncGenerator[object]:
    after = await session.position()
    yield await _todo(session)
    async with aclosing(session.events(after)) as batches:
        async for batch in batches:
            if any(event["type"] in todo.CHANGED_BY for event in batch):
                yield await _todo(session)


async def _set_todo(session: Session, items: JsonValue, base: JsonValue = None) -> None:
    bounded(items, 64)
    wanted = todo.checked(items)
    if base is not None:
        now = await todo.current(session.store, session.conversation)
        wanted = todo.merged(todo.checked(base), wanted, now)
    changed = todo.replacing([item.model_dump() for item in wanted], f"the plugin {session.plugin.id}")
    await session.runs.record(session.account, session.conversation, changed)


async def _compose(session: Session, text: str) -> None:
    bounded(text, 100)
    await session.tell({"kind": "compose", "text": text})


async def _show_card(session: Session, data: JsonValue = None) -> None:
    if "card" not in session.manifest.surfaces:
        raise Problem(
            "To show a card, list card under surfaces in plugin.json.",
            "要显示卡片，请在 plugin.json 的 surfaces 中加入 card。",
        )
    bounded(data, 64)
    async with session.turn:
        shown = map(
            PluginCard.model_validate_json, await session.store.events_of(session.conversation, "plugin_card")
        )
        if sum(card.plugin == session.plugin.id for card in shown) >= MOST_CARDS:
            raise Problem(
                f"A plugin can show {MOST_CARDS} cards in a conversation; start a new one.",
                f"插件在一个对话中最多显示 {MOST_CARDS} 张卡片，请新建对话。",
            )
        await session.runs.record(
            session.account, session.conversation, PluginCard(plugin=session.plugin.id, data=data)
        )


# Those with None need no permission, or check one that depends on their arguments.
_TABLE: dict[str, tuple[str | None, Callable[..., Any]]] = {
    "hello": (None, _hello),
    "storage.get": (None, _get),
    "storage.keys": (None, _keys),
    "storage.set": (None, _set),
    "events.follow": (None, _follow),
    "cards.show": (None, _show_card),
    "todo.get": ("todo.read", _todo),
    "todo.watch": ("todo.read", _watch_todo),
    "todo.set": ("todo.write", _set_todo),
    "composer.insert": ("composer", _compose),
    "messages.send": ("messages.send", acting.send),
    "model.ask": ("model", asking.ask),
    "files.list": ("files.read", reading.list_files),
    "files.read": ("files.read", reading.read_file),
    "files.summarize": ("files.read", tables.summarize_file),
    "files.write": ("files.write", acting.write_file),
    "tools.call": (None, acting.call_tool),
    "fetch": (None, fetching.fetch),
}
_checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True, strict=True))
METHODS = {name: (permission, _checked(method)) for name, (permission, method) in _TABLE.items()}
