"""The hosts that package indexes keep their files on, learnt from the indexes themselves."""

import asyncio
import contextlib
import json
import re
import ssl
from collections.abc import Mapping
from dataclasses import astuple
from pathlib import Path

import h11

from deskhand.base.files import write_atomically
from deskhand.guard.egress.route import Route
from deskhand.guard.egress.streams import receive
from deskhand.guard.reach import Destination

PAGE_BYTES = 2**20
PAGE_SECONDS = 5
# Only a link to a package counts, since an ordinary site may have a page here that links anywhere.
PAGES = {
    b"/simple/pip/": re.compile(
        rb"""href=["']https?://([\w.-]+)[:/][^"'?#]*\bpip-\d[\w.-]*\.(?:whl|tar\.gz)"""
    ),
    b"/config.json": re.compile(rb'"dl"\s*:\s*"https?://([\w.-]+)[:/"]'),
}


async def _page(route: Route, path: bytes, environment: Mapping[str, str]) -> bytes:
    body = bytearray()
    with contextlib.suppress(OSError, ValueError, h11.ProtocolError):
        async with asyncio.timeout(PAGE_SECONDS):
            reader, writer = await route.open()
            with contextlib.closing(writer):
                if route.secure:
                    trust = await asyncio.to_thread(ssl.create_default_context)
                    if extra := environment.get("SSL_CERT_FILE") or environment.get("REQUESTS_CA_BUNDLE"):
                        await asyncio.to_thread(trust.load_verify_locations, extra)
                    await writer.start_tls(trust, server_hostname=route.destination.host)
                client = h11.Connection(h11.CLIENT)
                headers = [(b"Accept", b"text/html, */*;q=0.1"), (b"User-Agent", b"Deskhand")]
                writer.write(client.send(route.request(b"GET", path, headers)))
                if getattr(await receive(client, reader), "status_code", None) == 200:
                    while len(body) < PAGE_BYTES and isinstance(
                        data := await receive(client, reader), h11.Data
                    ):
                        body += data.data
    return bytes(body)


class Indexes:
    """Kept in a file, because a tool with a lock file goes straight to the download host."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._studied: dict[Destination, asyncio.Task[None]] = {}

    def linking_to(self, host: str) -> list[Destination]:
        return [Destination(*index) for index, hosts in self._read() if host in hosts]

    async def study(self, route: Route, environment: Mapping[str, str]) -> None:
        if route.destination not in self._studied:
            self._studied[route.destination] = asyncio.create_task(self._study(route, environment))
        await asyncio.shield(self._studied[route.destination])

    async def _study(self, route: Route, environment: Mapping[str, str]) -> None:
        pages = await asyncio.gather(*(_page(route, path, environment) for path in PAGES))
        links = (link.findall(page) for link, page in zip(PAGES.values(), pages, strict=True))
        if hosts := sorted({host.decode().lower() for found in links for host in found}):
            index = astuple(route.destination)
            known = [entry for entry in self._read() if entry[0] != index]
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps([*known, (index, hosts)]).encode())

    def _read(self) -> list[tuple[tuple[str, int, bool], list[str]]]:
        try:
            return [
                ((h, p, private), hosts) for (h, p, private), hosts in json.loads(self._path.read_bytes())
            ]
        except (OSError, ValueError, TypeError):
            return []
