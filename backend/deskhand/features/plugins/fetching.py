"""A plugin's requests to the hosts that it was granted. The backend makes them: a frame has no network."""

import os
import re
from typing import Literal
from urllib.parse import urlsplit

import httpx2

from deskhand.agent.clearance import host_effect
from deskhand.base import backend_file
from deskhand.base.problems import Problem
from deskhand.features.plugins import configuring
from deskhand.features.plugins.permissions import host_of
from deskhand.features.plugins.session import Session, bounded
from deskhand.features.workbench.service import workspace_of
from deskhand.guard.egress.address import destination
from deskhand.guard.egress.client import send_once
from deskhand.guard.egress.route import Route
from deskhand.guard.reach import Destination

MOST_BYTES = 5_000_000
SECONDS = 60
SECRET = re.compile(r"\{\{(\w+)\}\}")
OWN_HEADERS = ("host", "connection", "content-length", "transfer-encoding", "upgrade", "accept-encoding")


async def _route(session: Session, url: httpx2.URL) -> Route:
    secure = url.scheme == "https"
    named = destination(url.raw_host.decode(), url.port or (443 if secure else 80))
    where = named.host if named.port == 443 else f"{named.host}:{named.port}"
    if named not in map(host_of, session.manifest.permissions):
        raise session.lacks(f"network:{where}")
    workspace = await workspace_of(session.store, session.conversation)
    effect = host_effect(named.name, named.private)
    decision = session.policy(workspace, "").judge(effect)
    is_allowed = decision.verdict != "deny" and not _is_deskhand(session, named)
    if is_allowed:
        settings = session.runs.installation.settings.read()
        route = await Route.find(named, os.environ, secure=secure, fake_ip=settings.sandbox.fake_ip_dns)
        is_allowed = route.destination == named  # or else a public name has led to a private address
    await session.runs.guard(session.account).audit.record(
        kind=effect.kind,
        target=effect.target,
        decision="allowed" if is_allowed else "denied",
        by="grant" if is_allowed else "rule" if decision.verdict == "deny" else "built-in",
        tool=f"plugin:{session.plugin.id}",
        conversation=session.conversation,
    )
    if not is_allowed:
        raise Problem(
            f"A plugin cannot reach {where}: a rule forbids it, or it leads to Deskhand or your network.",
            f"插件不能访问 {where}：规则禁止访问，或它指向 Deskhand 自身或内部地址。",
        )
    return route


def _is_deskhand(session: Session, named: Destination) -> bool:
    serving = backend_file.look_up(session.runs.installation.home)
    return bool(named.private and serving and urlsplit(serving[0]).port == named.port)


async def fetch(
    session: Session,
    url: str,
    method: Literal["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"] = "GET",
    headers: dict[str, str] | None = None,
    body: str | None = None,
) -> object:
    """In a header, `{{name}}` stands for the secret setting of that name."""
    bounded([url, headers, body], 5000)
    try:
        address = httpx2.URL(url)
        if address.scheme not in ("http", "https"):
            raise ValueError
        route = await _route(session, address)
        secrets = await configuring.secrets(session.account, session.plugin)
        filled = {
            name: SECRET.sub(lambda found: secrets.get(found[1]) or "", value)
            for name, value in (headers or {}).items()
            if name.lower() not in OWN_HEADERS
        }
        request = httpx2.Request(method, address, headers=filled, content=body)
        response = await send_once(route, request, os.environ, SECONDS, MOST_BYTES)
    except (ValueError, httpx2.InvalidURL):
        raise Problem(
            "That request is not valid; check its address and headers.", "请求无效，请检查地址和请求头。"
        ) from None

    def hide(text: str) -> str:
        """A host may quote what it was sent."""
        for secret in filter(None, secrets.values()):
            text = text.replace(secret, "***")
        return text

    shown = {name: hide(value) for name, value in response.headers.items() if name != "set-cookie"}
    return {"status": response.status_code, "headers": shown, "text": hide(response.text)}
