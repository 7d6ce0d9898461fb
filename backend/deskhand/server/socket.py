"""The WebSocket: live events out, commands in."""

import asyncio
import contextlib
import functools
from collections.abc import Coroutine
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from deskhand.base.logs import as_problem
from deskhand.base.problems import NotFound
from deskhand.protocol import socket as frames
from deskhand.protocol.resources import RunHandle
from deskhand.runtime.caller import Caller
from deskhand.server.live import LiveViews
from deskhand.server.refusals import invalid

router = APIRouter()
# Commands outlive the socket that sent them: a client may send one and leave.
_commands: set[asyncio.Task[None]] = set()


@functools.cache
def _client_frames() -> TypeAdapter[frames.ClientFrame]:
    return TypeAdapter(frames.ClientFrame)


def _id_in(data: str | bytes) -> int:
    try:
        return frames.SocketCommand.model_validate_json(data).id
    except ValidationError:
        return 0


class _Client:
    def __init__(self, socket: WebSocket, caller: Caller) -> None:
        self._socket = socket
        self._caller = caller
        self._feeds: dict[str | None, asyncio.Task[None]] = {}
        self._in_order = asyncio.Lock()
        self._live = LiveViews(caller, self._send)

    async def serve(self) -> None:
        with self._caller.runs.bus.changes(self._caller.account.id) as changes:
            await self._socket.accept()
            self._feed(None, self._announce(changes))
            try:
                while (message := await self._socket.receive())["type"] == "websocket.receive":
                    await self._receive(message.get("text") or message.get("bytes") or "")
            finally:
                self._live.close_all()
                for feed in self._feeds.values():
                    feed.cancel()

    async def _send(self, payload: str) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it has just closed
            await self._socket.send_text(payload)

    def _feed(self, name: str | None, source: Coroutine[Any, Any, None] | None) -> None:
        if old := self._feeds.pop(name, None):
            old.cancel()
        if source:
            self._feeds[name] = asyncio.create_task(source)

    async def _announce(self, changes: "asyncio.Queue[str]") -> None:
        while True:
            id = await changes.get()
            try:
                changed = frames.ConversationChanged(summary=await self._caller.conversations.get(id))
                await self._send(changed.model_dump_json())
            except NotFound:
                await self._send(frames.ConversationRemoved(id=id).model_dump_json())

    async def _follow(self, conversation: str, after: int) -> None:
        source = self._caller.runs.bus.follow(self._caller.conversations, conversation, after)
        try:
            async with contextlib.aclosing(source):
                async for batch in source:
                    for _, payload in batch:
                        await self._send(payload)
        except Exception as error:
            as_problem(error, self._caller.runs.installation.home)
            await self._socket.close(1011)  # the client reconnects, and reads on from its last event

    async def _receive(self, data: str | bytes) -> None:
        try:
            command = _client_frames().validate_json(data)
        except ValidationError as error:
            reply = frames.Reply(id=_id_in(data), problem=invalid(error.errors()).words)
            return await self._send(reply.model_dump_json())
        if isinstance(command, frames.LiveOpen):
            return self._live.open(command)
        if isinstance(command, frames.LiveInput):
            return self._live.take(command)
        if isinstance(command, frames.LiveClose):
            return self._live.close(command.key)
        if isinstance(command, frames.Subscribe | frames.Unsubscribe):
            return await self._answer(command)
        task = asyncio.create_task(self._answer(command))
        _commands.add(task)
        return task.add_done_callback(_commands.discard)

    async def _answer(self, command: frames.ClientFrame) -> None:
        reply = frames.Reply(id=command.id)
        try:
            reply.run = await self._obey(command)
        except Exception as error:
            reply.problem = as_problem(error, self._caller.runs.installation.home).words
        await self._send(reply.model_dump_json())

    async def _obey(self, command: frames.ClientFrame) -> RunHandle | None:
        runs, account = self._caller.runs, self._caller.account
        if isinstance(command, frames.Subscribe):
            await self._caller.conversations.get(command.conversation)
            self._feed(command.conversation, self._follow(command.conversation, command.after))
            return None
        if isinstance(command, frames.Unsubscribe):
            self._feed(command.conversation, None)
            return None
        async with self._in_order:
            match command:
                case frames.Send():
                    return await runs.start(account, command)
                case frames.AnswerRequest():
                    return await runs.answer(account, command.request, command.answer)
                case frames.Steer():
                    await runs.steer(account, command.conversation, command.text, later=command.later)
                case frames.Stop():
                    await runs.stop(account, command.conversation)
        return None


@router.websocket("/ws")
async def connect(socket: WebSocket, caller: Caller) -> None:
    await _Client(socket, caller).serve()
