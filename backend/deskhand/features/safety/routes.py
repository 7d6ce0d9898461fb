"""Rules, grants and the audit log over HTTP."""

import os
from collections.abc import MutableMapping
from dataclasses import replace
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from fastapi import APIRouter, Depends, Query
from pydantic_core import to_json
from starlette.responses import Response, StreamingResponse

from deskhand.base.problems import Problem
from deskhand.features.safety import export
from deskhand.guard.egress.address import destination
from deskhand.guard.policy import TRUST
from deskhand.guard.rules import HOST_KINDS, PATH_KINDS
from deskhand.guard.workspace import existing_folder, within
from deskhand.protocol.effects import EffectKind
from deskhand.protocol.safety import AuditEntry, Grant, GrantRequest, SafetySettings
from deskhand.runtime.caller import Caller
from deskhand.runtime.rights import ADMINISTRATORS

router = APIRouter()


@router.get("/safety")
async def get_safety(caller: Caller) -> SafetySettings:
    return SafetySettings.model_validate(dict(_parts(caller.runs.installation.settings.read())))


def _parts(settings: SafetySettings) -> dict[str, Any]:
    return settings.model_dump(include=set(SafetySettings.model_fields), exclude_defaults=True)


@router.put("/safety", dependencies=ADMINISTRATORS)
async def change_safety(caller: Caller, settings: SafetySettings) -> SafetySettings:
    file = caller.runs.installation.settings
    before, after = _parts(file.read()), _parts(settings)
    changed = [name for name in SafetySettings.model_fields if before.get(name) != after.get(name)]

    def edit(document: MutableMapping[str, Any]) -> None:
        for name in changed:
            document.pop(name, None)
            if name in after:
                document[name] = after[name]

    file.change(edit)
    for name in changed:
        target = to_json(after.get(name, "defaults")).decode()
        await caller.guard.audit.record(kind=f"{name}_settings", target=target, decision="changed")
    return settings


@router.get("/tools")
async def list_tools(caller: Caller) -> list[str]:
    return sorted(tool.tool_name() for tool in caller.runs.toolbox.tools() if tool.tool_name() != "use_tool")


@router.get("/grants")
async def list_grants(caller: Caller) -> list[Grant]:
    return await caller.guard.grants.all()


@router.post("/grants")
async def add_grant(caller: Caller, request: GrantRequest) -> Grant:
    if request.scope == "conversation":
        request.workspace = (await caller.conversations.get(request.conversation or "")).workspace
    elif request.scope == "project":
        request.workspace = str(existing_folder(request.workspace or ""))
    if request.kind in PATH_KINDS:
        request.target = os.path.expanduser(request.target)
        if not os.path.isabs(request.target) or "\0" in request.target:
            raise Problem("A granted path must be absolute; give it in full.", "授权的路径必须是绝对路径。")
        request.target = os.path.realpath(request.target)
        if within(request.target, str(caller.runs.installation.home.path)):
            raise Problem("Deskhand's own data cannot be granted.", "不能授权访问 Deskhand 自身的数据。")
    elif request.kind in (*HOST_KINDS, "interact"):
        kind, request.target = _host(request.target, private=request.kind == "connect_private")
        if kind == "connect_private" and request.kind != "interact":
            request.kind = kind
    elif request.target == TRUST and (request.kind, request.scope) != ("unconfined", "project"):
        raise Problem(
            "Only a project can be trusted as a whole; name the command or host instead.",
            "只能整体信任某个项目，请改为指明具体的命令或主机。",
        )
    return await caller.guard.grants.add(request)


def _host(given: str, *, private: bool) -> tuple[EffectKind, str]:
    """As policy will name it, however it was typed."""
    try:
        parts = urlsplit(given if "://" in given else f"//{given}")
        found = destination(parts.hostname or "", parts.port or 443)
    except ValueError as error:
        raise Problem(
            f"{given} is not a host; write it like example.com.",
            f"{given} 不是主机名，请写成 example.com 的形式。",
        ) from error
    if not (private or found.private):
        return "connect", found.name
    if parts.port is None:
        raise Problem(
            "A private address is granted port by port; write it as host:port.",
            "内部地址需按端口授权，请写成 主机:端口。",
        )
    return "connect_private", replace(found, private=True).name


@router.delete("/grants/{id}", status_code=204)
async def revoke_grant(caller: Caller, id: str) -> None:
    await caller.guard.grants.revoke(id)


async def _filtered(
    caller: Caller,
    conversation: str | None = None,
    decision: str | None = None,
    kind: str | None = None,
    text: str | None = None,
    since: float | None = None,
) -> export.Pages:
    equal = {"conversation": conversation, "decision": decision, "kind": kind}
    return lambda limit, before: caller.guard.audit.find(limit, before, since, text, **equal)


Filtered = Annotated[export.Pages, Depends(_filtered)]


@router.get("/audit")
async def list_audit(
    find: Filtered,
    before: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
    limit: Annotated[int, Query(ge=1, le=5000)] = 100,
) -> list[AuditEntry]:
    return await find(limit, before)


@router.get("/audit/export", response_class=Response)
async def export_audit(find: Filtered, format: Literal["csv", "json"] = "csv") -> Response:
    return StreamingResponse(
        export.as_csv(find) if format == "csv" else export.as_json(find),
        media_type="text/csv" if format == "csv" else "application/json",
        headers={"Content-Disposition": f'attachment; filename="deskhand-audit.{format}"'},
    )
