"""Runs, conversations and requests over HTTP."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated, Any

from fastapi import APIRouter, Header, Query
from starlette.responses import FileResponse, Response, StreamingResponse

from deskhand.base.problems import NotFound
from deskhand.guard.workspace import existing_folder
from deskhand.protocol.requests import Answer
from deskhand.protocol.resources import (
    Conversation,
    ModeChoice,
    PendingRequest,
    ResumeRequest,
    RunHandle,
    RunRequest,
    SlashCommandInfo,
    TypedMessage,
)
from deskhand.protocol.shape import Words
from deskhand.runtime.caller import Caller
from deskhand.runtime.commands import available

router = APIRouter(prefix="/api")

EVENTS: dict[int | str, dict[str, Any]] = {
    200: {
        "content": {
            "application/json": {
                "schema": {"type": "array", "items": {"$ref": "#/components/schemas/LogEvent"}}
            },
            "text/event-stream": {"schema": {"type": "string"}},
        }
    }
}
INLINE_TYPES = {".png": "image/png", ".jpeg": "image/jpeg", ".txt": "text/plain; charset=utf-8"}


@router.post("/runs")
async def start_run(caller: Caller, request: RunRequest) -> RunHandle:
    return await caller.runs.start(caller.account, request)


@router.get("/conversations")
async def list_conversations(caller: Caller) -> list[Conversation]:
    return await caller.conversations.newest_first()


@router.get("/conversations/{id}")
async def get_conversation(caller: Caller, id: str) -> Conversation:
    return await caller.conversations.get(id)


@router.get("/conversations/{id}/events", response_class=Response, responses=EVENTS)
async def list_events(
    caller: Caller,
    id: str,
    after: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=5000)] = 1000,
    accept: Annotated[str, Header(include_in_schema=False)] = "",
    last_event_id: Annotated[int, Header(ge=0, lt=2**31, include_in_schema=False)] = 0,
) -> Response:
    """A page of events or, with `Accept: text/event-stream`, all of them and then whatever follows."""
    if "text/event-stream" not in accept:
        page = await caller.conversations.events(id, after, limit)
        return Response(f"[{','.join(payload for _, payload in page)}]", media_type="application/json")
    await caller.conversations.get(id)

    async def stream() -> AsyncIterator[str]:
        async with aclosing(
            caller.runs.bus.follow(caller.conversations, id, last_event_id or after)
        ) as batches:
            async for frames in batches:
                yield "".join(
                    f"id: {n}\ndata: {data}\n\n" if n else f"data: {data}\n\n" for n, data in frames
                )

    return StreamingResponse(stream(), media_type="text/event-stream", headers={"Cache-Control": "no-store"})


@router.get("/conversations/{id}/files/{file}", response_class=FileResponse)
async def get_file(caller: Caller, id: str, file: str) -> Response:
    await caller.conversations.get(id)
    folder = caller.conversations.files(id)
    path = folder / file
    if "\0" in file or path.parent != folder or path.is_symlink() or not path.is_file():
        raise NotFound(f"The conversation has no file named {file}.", f"此对话没有名为 {file} 的文件。")
    # Anything else is a download, so that an attached page can never run as Deskhand's own.
    if media_type := INLINE_TYPES.get(path.suffix):
        return FileResponse(path, media_type=media_type)
    return FileResponse(path, media_type="application/octet-stream", filename=file)


@router.post("/conversations/{id}/resume")
async def resume_run(caller: Caller, id: str, request: ResumeRequest | None = None) -> RunHandle:
    return await caller.runs.resume(caller.account, id, request or ResumeRequest())


@router.post("/conversations/{id}/stop", status_code=204)
async def stop_run(caller: Caller, id: str) -> None:
    await caller.runs.stop(caller.account, id)


@router.post("/conversations/{id}/messages", status_code=204)
async def send_message(caller: Caller, id: str, message: TypedMessage) -> None:
    await caller.runs.steer(caller.account, id, message.text, later=message.later)


@router.delete("/conversations/{id}/queue/{number}", status_code=204)
async def withdraw_message(caller: Caller, id: str, number: int) -> None:
    await caller.runs.withdraw(caller.account, id, number)


@router.get("/commands")
async def list_commands(caller: Caller, folder: str = "") -> list[SlashCommandInfo]:
    scope = caller.runs.scope(caller.account, folder and existing_folder(folder))
    return [
        SlashCommandInfo(
            name=command.name,
            argument=Words(en=command.argument[0], zh=command.argument[1]),
            help=Words(en=command.help[0], zh=command.help[1]),
        )
        for command in (await available(caller.runs.features, scope)).values()
    ]


@router.put("/conversations/{id}/mode", status_code=204)
async def change_mode(caller: Caller, id: str, choice: ModeChoice) -> None:
    await caller.runs.change_mode(caller.account, id, choice.mode)


@router.get("/requests")
async def list_requests(caller: Caller) -> list[PendingRequest]:
    return await caller.conversations.pending()


@router.post("/requests/{id}/answer")
async def answer_request(caller: Caller, id: str, answer: Answer) -> RunHandle:
    return await caller.runs.answer(caller.account, id, answer)
