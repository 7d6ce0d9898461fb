import base64
import hashlib
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx2
import pytest

from deskhand.base.problems import Problem


class Service(BaseHTTPRequestHandler):
    """An MCP server with its own authorization server, whose refresh tokens work once."""

    def log_message(self, *_):
        pass

    def reply(self, status, body=None, **headers):
        data = json.dumps(body).encode() if body is not None else b""
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        own, (path, _, query) = self.server, self.path.partition("?")
        own.seen.append(path)
        if path == "/.well-known/oauth-protected-resource/mcp":
            self.reply(200, {"resource": f"{own.url}/mcp", "authorization_servers": [own.url]})
        elif path == "/.well-known/oauth-authorization-server":
            ends = {
                f"{n}_endpoint": f"{own.url}/{n}"
                for n in ("authorization", "token", "registration", "revocation")
            }
            self.reply(
                200, {"issuer": own.url, "code_challenge_methods_supported": ["S256"], **ends, **own.metadata}
            )
        elif path == "/authorization":
            own.asked = dict(parse_qsl(query))
            answer = urlencode({**own.verdict, "state": own.asked["state"]})
            self.reply(302, Location=f"{own.asked['redirect_uri']}?{answer}")
        else:
            self.reply(404)

    def do_POST(self):
        own, body = self.server, self.rfile.read(int(self.headers["Content-Length"])).decode()
        own.seen.append(self.path)
        if self.path == "/registration":
            self.reply(201, {**json.loads(body), "client_id": "client", "token_endpoint_auth_method": "none"})
        elif self.path == "/token":
            self.grant(dict(parse_qsl(body)))
        elif self.path == "/revocation":
            self.reply(200)
        elif self.headers["Authorization"] != f"Bearer {own.access}":
            self.reply(401, **{"WWW-Authenticate": "Bearer"})
        else:
            self.serve(json.loads(body))

    def grant(self, form):
        own = self.server
        proof = base64.urlsafe_b64encode(hashlib.sha256(form.get("code_verifier", "").encode()).digest())
        if (
            proof.decode().rstrip("=") != own.asked["code_challenge"]
            and form.get("refresh_token") != own.refresh
        ):
            return self.reply(400, {"error": "invalid_grant"})
        own.grants.append(form["grant_type"])
        own.access, own.refresh = (f"{kind}-sesame-{len(own.grants)}" for kind in ("access", "refresh"))
        return self.reply(
            200, {"access_token": own.access, "refresh_token": own.refresh, "token_type": "Bearer"}
        )

    def serve(self, message):
        about = {"name": "locked", "version": "1"}
        result = {
            "initialize": {
                "protocolVersion": "2025-11-25",
                "capabilities": {"tools": {}},
                "serverInfo": about,
            },
            "tools/list": {"tools": [{"name": "who", "inputSchema": {"type": "object"}}]},
            "tools/call": {"content": [{"type": "text", "text": "Ada"}]},
        }.get(message["method"])
        outcome = {"result": result} if result else {"error": {"code": -32601, "message": "No"}}
        self.reply(
            *((200, {"jsonrpc": "2.0", "id": message["id"], **outcome}) if "id" in message else (202,))
        )


@pytest.fixture
def service(servers):
    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as own:
        own.url, own.access, own.refresh = f"http://127.0.0.1:{own.server_port}", "manual-sesame", "none"
        own.seen, own.grants, own.metadata, own.verdict = [], [], {}, {"code": "c"}
        threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        servers.write(locked={"url": f"{own.url}/mcp"})
        yield own
        own.shutdown()


def sign_in(servers):
    link = servers("POST", "/locked/sign-in")["url"]
    assert servers.get("locked")["sign_in_url"] == link
    with ThreadPoolExecutor() as browser:
        page = browser.submit(httpx2.get, link, follow_redirects=True, timeout=60)
        servers.eventually(page.done)
    return page.result().text, servers("POST", "/locked/sign-in/finish", {})


def test_signing_in_lasts_is_refreshed_and_can_be_ended(desk, home, servers, service):
    assert "needs you to sign in" in desk.call("locked__who")["text"]
    assert servers.get("locked")["state"] == "needs_sign_in"
    page, server = sign_in(servers)
    assert "You are signed in" in page
    assert (server["state"], server["signed_in"], server["sign_in_url"]) == ("running", True, None)

    servers.end_all()
    assert desk.call("locked__who")["text"] == "Ada"
    service.access = "expired"
    assert desk.call("locked__who")["text"] == "Ada"
    assert service.grants == ["authorization_code", "refresh_token"]
    assert not any(b"-sesame-" in path.read_bytes() for path in home.path.rglob("*") if path.is_file())

    assert not servers("DELETE", "/locked/sign-in")["signed_in"]
    assert "/revocation" in service.seen
    assert "needs you to sign in" in desk.call("locked__who")["text"]


def test_a_sign_in_that_the_service_revokes_is_asked_for_again(desk, servers, service):
    sign_in(servers)
    service.access = service.refresh = "revoked"
    assert "needs you to sign in" in desk.call("locked__who")["text"]
    assert servers.get("locked")["state"] == "needs_sign_in"
    assert sign_in(servers)[1]["state"] == "running"


def test_a_browser_on_another_computer_signs_in_by_pasting_its_address(servers, service):
    address = httpx2.get(servers("POST", "/locked/sign-in")["url"]).headers["Location"]
    with pytest.raises(Problem, match="not from this sign-in"):
        servers(
            "POST",
            "/locked/sign-in/finish",
            {"address": urlsplit(address)._replace(query="state=x").geturl()},
        )
    assert servers("POST", "/locked/sign-in/finish", {"address": address})["state"] == "running"


def test_declining_in_the_browser_is_told(servers, service):
    service.verdict = {"error": "access_denied"}
    page, server = sign_in(servers)
    assert "access_denied" in page
    assert "access_denied" in server["problem"]["en"]
    assert not server["signed_in"]


@pytest.mark.parametrize("misnamed", [False, True])
def test_no_link_is_given_out_that_is_no_web_address_or_not_the_issuers(servers, service, misnamed):
    elsewhere = service.url.replace("127.0.0.1", "localhost")
    service.metadata = {"authorization_endpoint": elsewhere if misnamed else "file:///tmp/page"}
    service.metadata |= {"issuer": elsewhere} if misnamed else {}
    with pytest.raises(Problem, match="Signing in to the MCP server locked failed"):
        servers("POST", "/locked/sign-in")
    assert servers.get("locked")["sign_in_url"] is None


def test_a_header_stands_in_for_signing_in(desk, servers, service):
    def start(token):
        definition = {"url": f"{service.url}/mcp", "headers": {"Authorization": f"Bearer {token}"}}
        servers("PUT", "/locked", {"name": "locked", "definition": definition})
        return servers("POST", "/locked/start")

    assert "HTTP 401" in start("wrong-sesame")["problem"]["en"]
    assert start("manual-sesame")["state"] == "running"
    assert "sesame" not in servers.file.read_text()


def test_a_public_server_cannot_send_deskhand_to_a_private_address(desk, servers, service, monkeypatch):
    from mcp.client.oauth import OAuthError

    from deskhand.features.mcp import configuration, expanding, remote

    async def resolve(host):
        return [] if host == "public.example" else [ip_address("127.0.0.1")]

    async def follow(address):
        server = configuration.read(desk.local.runs.scope(desk.local.account, None)).find("far")
        async with (await remote.Site.find(server, await expanding.expand(server))).client() as client:
            await client.get(address)

    monkeypatch.setattr("deskhand.guard.egress.route.resolve", resolve)
    servers.write(far={"url": "https://public.example/mcp"})
    for address in (service.url, service.url.replace("127.0.0.1", "localhost")):
        with pytest.raises(OAuthError, match="private network"):
            desk.local.wait(follow(address))
    assert service.seen == []
