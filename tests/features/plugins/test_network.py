"""A plugin reaches the hosts that it was granted, and no others. Every listener here is the test's own."""

import asyncio
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

import pytest

from deskhand.base.problems import Problem
from deskhand.features.plugins import fetching
from deskhand.features.plugins.session import Session
from deskhand.features.plugins.shelf import Record, Shelf
from support.plugins import Refused, write_plugin


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.heard.append((self.path, self.headers["authorization"]))
        self.send_response(302 if self.path == "/away" else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(f"You sent {self.headers['authorization']}".encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Echo) as site:
        site.heard, site.host = [], f"127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        site.shutdown()


def test_a_granted_host_gets_the_secret_and_the_page_never_does(server, home, site, frame_of):
    own = server.url.removeprefix("http://")
    secret = {"properties": {"key": {"type": "string", "secret": True}}}
    frame = frame_of(f"network:{site.host}", f"network:{own}", settings=secret)
    server.http.patch("/api/plugins/sample", json={"settings": {"key": "hunter2-key"}})
    answer = frame("fetch", url=f"http://{site.host}/a", headers={"Authorization": "Bearer {{key}}"})
    assert (answer["status"], answer["text"]) == (200, "You sent Bearer ***")
    assert frame("fetch", url=f"http://{site.host}/away")["status"] == 302
    for url, why in {
        f"http://localhost:{site.server_port}/": "lacks the permission",
        f"{server.url}/health": "leads to Deskhand",
        f"ftp://{site.host}/": "not valid",
    }.items():
        with pytest.raises(Refused, match=why):
            frame("fetch", url=url)
    with pytest.raises(Refused, match="not valid"):
        frame("fetch", url=f"http://{site.host}/a", headers={"Authorization": "{{key}}\nMore: 1"})
    home.settings.write_text('[[rules]]\nkind = "host"\npattern = "127.0.0.1"\naction = "off"\n')
    with pytest.raises(Refused, match="a rule forbids"):
        frame("fetch", url=f"http://{site.host}/ruled")
    assert site.heard == [("/a", "Bearer hunter2-key"), ("/away", None)]
    assert "plugin:sample" in server.http.get("/api/audit").text


def test_a_public_name_that_leads_to_a_private_address_is_refused(desk, site, tmp_path, monkeypatch):
    async def resolve(host):
        return [ip_address("127.0.0.1")]

    monkeypatch.setattr("deskhand.guard.egress.route.resolve", resolve)
    host, shelf = f"plugin.example:{site.server_port}", Shelf(desk.local.account)
    with shelf.editing() as records:
        folder = write_plugin(tmp_path, permissions=[f"network:{host}"])
        records["sample"] = Record(enabled=True, link=str(folder), permissions=[f"network:{host}"])
    conversation = desk.run({"text": "Hello."}).conversation
    session = Session(
        desk.local.runs, shelf.account, shelf.get("sample"), conversation, print, asyncio.Lock()
    )
    with pytest.raises(Problem, match="cannot reach"):
        desk.local.wait(fetching.fetch(session, f"http://{host}/"))
    assert site.heard == []
