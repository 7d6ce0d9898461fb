"""What a call asks for beyond the sandbox's usual bounds, as effects for policy to judge."""

import os
from collections.abc import Sequence
from urllib.parse import urlsplit

from deskhand.agent.tool import ToolContext, ToolError
from deskhand.base.beneath import beneath
from deskhand.protocol.effects import Command, Effect


async def executes(context: ToolContext, command: Command, *, unconfined: bool) -> Effect:
    target = command.text if command.language != "python" else f"python: {command.text}"
    if unconfined or await context.is_trusted():
        return Effect(kind="unconfined", target=target, preview=command)
    if problem := await context.guard.sandbox.problem():
        return Effect(kind="unconfined", target=target, preview=command, why=problem.words)
    return Effect(kind="execute", target=target, preview=command.model_copy(update={"confined": True}))


def connects(given: str) -> Effect:
    from deskhand.guard.egress.address import destination

    try:
        url = urlsplit(given if "://" in given else f"//{given}")
        # A command reaches this address of the user's only by its name.
        host = "localhost" if url.hostname in ("127.0.0.1", "::1") else url.hostname or ""
        port = url.port or {"http": 80, "https": 443}.get(url.scheme)
        wanted = destination(host, port or 443)
    except ValueError:
        raise ToolError(f"{given!r} is not a host. Give a name or an address, without wildcards.") from None
    if wanted.private and not port:
        raise ToolError(f"{given!r} is a private address, so give its port too, as in {given}:8080.")
    return Effect(kind="connect_private" if wanted.private else "connect", target=wanted.name, lasting=True)


def create_missing(context: ToolContext, given: Sequence[str]) -> None:
    """A sandbox can open only what exists. A name with a dot is taken for a file, any other for a folder."""
    allowed = context.reach.write if context.reach else ()
    for name in given:
        path = context.resolve(name)
        if path not in allowed or os.path.lexists(path):
            continue
        if any(parent in allowed for parent in path.parents):
            continue
        with beneath(path, create=True) as (last, folder):
            if "." in path.name and not name.endswith(("/", os.sep)):
                os.close(os.open(last, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o666, dir_fd=folder))
            else:
                os.mkdir(last, dir_fd=folder)
