import re
import stat

import pytest
from websockets.exceptions import InvalidStatus

from deskhand.server.gate import is_own_host
from support.pictures import upload
from support.programs import Server, posix_only, read_until


def test_every_route_but_health_and_sign_in_needs_the_token(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    routes = [(method, re.sub(r"{\w+}", "x", path)) for path in paths for method in paths[path]]
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer"}):
        answers = {path: server.stranger.request(m, path, headers=headers).status_code for m, path in routes}
        assert {path for path in answers if answers[path] != 401} == {"/health", "/api/sign-in"}
        assert server.stranger.get("/openapi.json", headers=headers).status_code == 401
        with pytest.raises(InvalidStatus):
            server.socket(headers)
    assert server.stranger.get(f"/api/conversations?token={server.token}").status_code == 401
    assert server.stranger.get("/assets/%2e%2e/%2e%2e/gate.py").status_code == 404


def test_other_hosts_and_origins_are_refused_even_with_the_token(server):
    assert server.http.get("/api/conversations", headers={"Origin": server.url}).status_code == 200
    for headers in ({"Host": "rebound.example"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}):
        assert server.http.get("/api/conversations", headers=headers).status_code == 403
    with pytest.raises(InvalidStatus):
        server.socket(server.headers | {"Origin": "https://other.example"})


@pytest.mark.parametrize(
    ("host", "url", "own"),
    [
        ("localhost:80", "http://127.0.0.1:80", True),
        ("[::1]:9", "http://[::1]:9", True),
        ("192.0.2.7:9", "http://0.0.0.0:9", True),
        ("192.0.2.7:9", "http://127.0.0.1:9", False),
        ("rebound.example:9", "http://0.0.0.0:9", False),
        ("127.0.0.1:8", "http://127.0.0.1:9", False),
        ("127.0.0.1:x", "http://127.0.0.1:9", False),
        ("", "http://127.0.0.1:9", False),
    ],
)
def test_which_host_names_are_our_own(host, url, own):
    assert is_own_host(host, url) == own


def test_a_link_signs_in_once(server, cli):
    address, _, code = cli("link").stdout.strip().partition("/#code=")
    assert address == server.url
    signed_in = server.stranger.post("/api/sign-in", json={"code": code})
    assert re.search("HttpOnly.*SameSite=strict", signed_in.headers["set-cookie"])
    assert server.stranger.get("/api/conversations").status_code == 200
    assert server.stranger.post("/api/sign-in", json={"code": code}).status_code == 401
    assert server.stranger.post("/api/sign-in", json={"code": "x" * 10_000}).status_code == 413


@posix_only
def test_the_generated_token_is_private_and_never_printed(cli, home):
    printed = read_until(cli.spawn("serve", "--json"), bool)[0]
    assert list(printed) == ["url"]
    assert len(home.token.read_text()) > 40
    assert {stat.S_IMODE(path.stat().st_mode) for path in (home.token, home.backend)} == {0o600}


def test_an_attached_page_is_a_download_and_other_files_are_out_of_reach(server):
    conversation = server.start(attachments=[upload("page.html", b"<script>1</script>")])
    file = server.wait_for(conversation, "done").of("user_message")[0]["attachments"][0]["file"]
    response = server.http.get(f"/api/conversations/{conversation}/files/{file}")
    assert response.headers["content-disposition"].startswith("attachment")
    assert "default-src 'self'" in response.headers["content-security-policy"]
    for name in ("%2e%2e", "..%2f..%2f..%2f..%2fconfig.toml", "%00"):
        assert server.http.get(f"/api/conversations/{conversation}/files/{name}").status_code == 404


def test_serve_returns_to_its_port_while_that_is_free(cli, model):
    with Server(cli) as first:
        url = first.url
        first.process.terminate()
        first.process.wait()
    with Server(cli) as again, Server(cli) as beside:
        assert again.url == url != beside.url


def test_every_route_is_loaded_by_its_own_first_request():
    from fastapi.routing import iter_route_contexts

    from deskhand.app import FEATURES

    for routes in (feature.routes for feature in FEATURES if feature.routes):
        paths = [route.path for route in iter_route_contexts(routes.load().routes)]
        assert paths
        assert [path for path in paths if set(routes.segments.split()).isdisjoint(path.split("/"))] == []
