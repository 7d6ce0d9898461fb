"""Opening a conversation from its end."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from deskhand.runtime.caller import Caller
from deskhand.server.tail import read_tail

router = APIRouter(prefix="/api")

EVENT = {"$ref": "#/components/schemas/LogEvent"}
FIELDS = {
    "last": {"type": "integer"},
    "whole": {"type": "boolean"},
    "events": {"type": "array", "items": {"anyOf": [EVENT, {"$ref": "#/components/schemas/Omitted"}]}},
    "latest": {"type": "array", "items": EVENT},
}
SCHEMA = {"type": "object", "properties": FIELDS, "required": list(FIELDS)}
TAIL: dict[int | str, dict[str, Any]] = {200: {"content": {"application/json": {"schema": SCHEMA}}}}


@router.get("/conversations/{id}/tail", response_class=Response, responses=TAIL)
async def get_tail(caller: Caller, id: str) -> Response:
    """The last events, after the earlier ones that drawing them needs. Follow the log from number `last`.

    `whole` says that nothing visible was left out. `latest` has the newest event of each type, unless that is
    among `events`.
    """
    await caller.conversations.get(id)
    tail = await caller.account.installation.database.run(lambda connection: read_tail(connection, id))
    return Response(tail, media_type="application/json")
