"""The proxy, on the test's own listeners. Names resolve by a table, and public ones go to a mock proxy."""

import asyncio
import base64
import contextlib
import functools
import ssl
from datetime import datetime
from ipaddress import ip_address
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from deskhand.guard.egress import route
from deskhand.guard.egress.admission import Admission
from deskhand.guard.egress.indexes import Indexes
from deskhand.guard.egress.proxy import Proxy
from deskhand.guard.reach import Reach


class World(contextlib.AsyncExitStack):
    """One listener plays every origin and the user's proxy. The user approves what is in `welcome`."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.tls = None
        self.granted, self.welcome, self.dns, self.pages = set(), set(), {}, {}
        self.looked_up, self.cards, self.notes, self.heard = [], [], [], []

    async def resolve(self, host):
        self.looked_up.append(host)
        return [ip_address(address) for address in self.dns.get(host, [])]

    async def answer(self, reader, writer):
        with contextlib.closing(writer):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            self.heard.append(head)
            if head.startswith("CONNECT") and self.tls:
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                with contextlib.suppress(OSError, EOFError):
                    await writer.start_tls(self.tls)
                    await self.answer(reader, writer)
            elif head.startswith("CONNECT"):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\ntunnel:")
                writer.write(await reader.read())
            elif head.startswith("POST"):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n" + await reader.readuntil(b"0\r\n\r\n"))
                with contextlib.suppress(TimeoutError):
                    writer.write(await asyncio.wait_for(reader.read(999), 0.1))
            else:
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n" + self.pages.get(head.split()[1], "hello").encode())

    async def listen(self):
        server = await self.enter_async_context(await asyncio.start_server(self.answer, "127.0.0.1", 0))
        self.port = server.sockets[0].getsockname()[1]

    async def command(self, **variables):
        """A new command's proxy, as a function from a request to its answer."""

        async def permitted(destination):
            return destination.name in self.granted or None

        async def ask(destinations):
            self.cards.append(names := sorted(destination.name for destination in destinations))
            self.granted |= set(names) if self.welcome.issuperset(names) else set()
            return self.granted.issuperset(names)

        async def note(destination, allowed):
            self.notes.append((destination.name, allowed))

        reach = Reach(None, [], [], [], [], permitted, ask, note)
        environment = {"ALL_PROXY": f"http://me:p%40ss@127.0.0.1:{self.port}", **variables}
        proxy = Proxy(Admission(reach, environment, Indexes(self.folder / "indexes.json")))
        self.push_async_callback(proxy.close)
        url = urlsplit(proxy.variables(await proxy.serve_loopback())["HTTPS_PROXY"])

        async def send(line, rest="\r\n", credential=f"{url.username}:{url.password}"):
            reader, writer = await asyncio.open_connection(url.hostname, url.port)
            with contextlib.closing(writer):
                sign_in = f"Proxy-Authorization: Basic {base64.b64encode(credential.encode()).decode()}"
                writer.write(f"{line} HTTP/1.1\r\nHost: ignored\r\n{sign_in}\r\n{rest}".encode())
                writer.write_eof()
                return (await reader.read()).decode()

        return send


@pytest.fixture
def world(tmp_path, monkeypatch):
    world = World(tmp_path)
    monkeypatch.setattr(route, "resolve", world.resolve)
    return world


def in_world(test):
    @functools.wraps(test)
    def run(world, **parameters):
        async def main():
            async with world:
                await world.listen()
                await test(world, **parameters)

        asyncio.run(main())

    return run


@in_world
async def test_a_refused_host_is_never_looked_up_and_asks_once(world):
    send = await world.command()
    for _ in range(2):
        assert (await send("CONNECT data.example.test:443")).startswith("HTTP/1.1 403")
    assert (world.looked_up, world.heard, world.cards) == ([], [], [["data.example.test"]])
    assert world.notes == [("data.example.test", False)]


@in_world
async def test_hosts_that_are_wanted_together_share_a_card(world):
    world.welcome, send = {"a.test", "b.test"}, await world.command()
    answers = await asyncio.gather(*(send(f"GET http://{host}.test/") for host in "aba"))
    assert all(answer.endswith("hello") for answer in answers)
    assert world.cards == [["a.test", "b.test"]]


@in_world
async def test_an_allowed_name_that_leads_to_loopback_needs_its_own_approval(world):
    world.granted, world.dns = {"a.test"}, {"a.test": ["127.0.0.1"]}
    request, private = f"GET http://a.test:{world.port}/x?y", f"a.test:{world.port}"
    assert (await (await world.command())(request)).startswith("HTTP/1.1 403")
    assert (world.cards, world.heard) == ([[private]], [])
    world.granted.add(private)
    assert (await (await world.command())(request)).endswith("hello")
    assert world.heard == [f"GET /x?y HTTP/1.1\r\nHost: {private}\r\nConnection: close\r\n\r\n"]
    assert world.looked_up == ["a.test"] * 2


@in_world
async def test_a_tunnel_goes_through_the_users_proxy_with_the_users_credential(world):
    world.granted, send = {"a.test"}, await world.command()
    assert (await send("CONNECT a.test:443", "\r\nearly")).endswith("\r\n\r\ntunnel:early")
    assert world.heard[0].startswith("CONNECT a.test:443 ")
    assert base64.b64encode(b"me:p@ss").decode() in world.heard[0]


@in_world
async def test_a_second_request_cannot_ride_on_the_first(world):
    world.granted, send = {"a.test"}, await world.command()
    body = "Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\nGET http://b.test/ HTTP/1.1\r\n\r\n"
    assert (await send("POST http://a.test/", body)).endswith("2\r\nhi\r\n0\r\n\r\n")


@in_world
async def test_bad_requests_are_answered_without_asking(world):
    send = await world.command()
    assert (await send("CONNECT a.test:443", credential="deskhand:guess")).startswith("HTTP/1.1 407")
    for line in ("CONNECT a.test", "CONNECT a.test:99999", "GET /", "GET ftp://a.test/", "GET http://[/"):
        assert (await send(line)).startswith("HTTP/1.1 400")
    assert (world.cards, world.looked_up) == ([], [])


@in_world
async def test_a_proxy_that_cannot_be_used_is_not_bypassed(world):
    world.granted, send = {"a.test"}, await world.command(ALL_PROXY=f"socks4://127.0.0.1:{world.port}")
    assert "only HTTP and SOCKS5 proxies" in await send("CONNECT a.test:443")


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("/simple/pip/", '<a href="https://files.test/a/pip-25.0-py3-none-any.whl#sha256=0">pip</a>'),
        ("/config.json", '{"dl": "https://files.test/crates", "api": "https://other.test"}'),
    ],
)
@in_world
async def test_allowing_an_index_allows_the_host_of_its_files_for_good(world, page, text):
    world.welcome = {"index.test"}
    world.pages[f"http://index.test{page}"] = text + '<a href="https://other.test/">a link</a>'
    send = await world.command()
    for host in ("index.test", "files.test"):
        assert (await send(f"GET http://{host}/")).endswith("hello")
    assert (await send("GET http://other.test/")).startswith("HTTP/1.1 403")
    assert sum(f"index.test{page}" in head for head in world.heard) == 1
    assert (await (await world.command())("GET http://files.test/")).endswith("hello")
    assert world.cards == [["index.test"], ["other.test"]]
    world.granted.clear()
    assert (await (await world.command())("GET http://files.test/")).startswith("HTTP/1.1 403")


def self_signed(host, path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={host}")
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2099, 1, 1)
    )
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


@pytest.mark.parametrize(("certified", "cards"), [("index.test", []), ("other.test", [["files.test"]])])
@in_world
async def test_an_index_is_believed_only_with_its_own_certificate(world, certified, cards):
    world.granted, world.pages = {"index.test"}, {"/config.json": '{"dl": "https://files.test"}'}
    send = await world.command(SSL_CERT_FILE=str(world.folder / "ca.pem"))
    await send("CONNECT index.test:443")
    world.tls = self_signed(certified, world.folder / "ca.pem")
    await send("GET http://files.test/")
    assert world.cards == cards
