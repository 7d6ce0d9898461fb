import base64
import os
import shutil
import socket
import ssl
import subprocess
import sys

import pytest

from deskhand.base.http import client_for
from deskhand.base.problems import Problem
from deskhand.base.proxies import proxy_for
from deskhand.base.settings import Settings
from deskhand.models.providers import Model, describe_provider
from support.asking import KEY, Backend, error, model_at
from support.mock_model import MockModel
from support.networks import Authority, Proxy
from support.programs import need

ANSWER = ("A short note", "mock")


@pytest.fixture
def backend():
    with Backend() as backend:
        yield backend


@pytest.fixture(autouse=True)
def lookups(monkeypatch):
    """The names that were looked up. None but localhost resolves, and no resolver is asked."""
    names, resolve = [], socket.getaddrinfo

    def getaddrinfo(host, *more, **options):
        name = host.decode() if isinstance(host, bytes) else host
        if name in ("localhost", "127.0.0.1"):
            return resolve("127.0.0.1", *more, **options)
        names.append(name)
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return names


@pytest.fixture
def authority(tmp_path, monkeypatch):
    authority = Authority(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))
    return authority


@pytest.fixture
def secure(authority):
    with authority.secure(MockModel(), "models.test", "localhost") as server:
        yield server


@pytest.fixture
def proxy(secure):
    with Proxy(secure.server_port) as proxy:
        yield proxy


def url(server, host="models.test"):
    return f"https://{host}:{server.server_port}/v1"


def from_variables(address, **variables):
    return Model(describe_provider("openai", Settings(), {"OPENAI_BASE_URL": address, **variables}), "mock")


@pytest.mark.parametrize("format", ["chat", "anthropic"])
def test_a_private_authority_is_trusted_through_ssl_cert_file(backend, secure, format):
    assert backend.ask(model_at(url(secure, "localhost"), format=format)) == ANSWER


def test_an_unknown_authority_fails_at_once_and_nothing_is_sent(backend, secure, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "is not trusted (unable to get local issuer" in backend.ask(model_at(url(secure, "localhost"))).en
    assert (len(backend.run.failures), secure.requests) == (1, [])


def test_a_missing_ssl_cert_file_is_named(backend, secure, authority):
    authority.file.unlink()
    assert str(authority.file) in backend.ask(model_at(url(secure, "localhost"))).en


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for Linux's store of authorities")
def test_an_authority_that_the_system_trusts_is_trusted(secure, authority, work, monkeypatch):
    store = os.path.realpath(ssl.get_default_verify_paths().openssl_cafile)
    store = store if os.path.isfile(store) else "/etc/ssl/certs/ca-certificates.crt"
    with_store = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", authority.file, store]
    works = shutil.which("bwrap") and subprocess.run([*with_store, "true"], check=False).returncode == 0
    need(works, "bubblewrap")
    monkeypatch.delenv("SSL_CERT_FILE")
    monkeypatch.setenv("OPENAI_BASE_URL", url(secure, "localhost"))
    monkeypatch.setenv("DESKHAND_MODEL", "openai/mock")
    command = [*with_store, sys.executable, "-m", "deskhand", "run", "Hello"]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
    assert done.stdout.strip() == "Done.", done.stderr


@pytest.mark.parametrize("variable", ["HTTPS_PROXY=http://", "https_proxy=", "ALL_PROXY=socks://"])
def test_the_proxy_carries_the_request_and_looks_the_name_up(backend, secure, proxy, lookups, variable):
    name, scheme = variable.split("=")
    assert backend.ask(from_variables(url(secure), **{name: scheme + proxy.address})) == ANSWER
    assert (proxy.asked, lookups) == (["models.test"], [])


def test_localhost_bypasses_the_proxy(backend, secure, proxy):
    assert backend.ask(from_variables(url(secure, "localhost"), ALL_PROXY=proxy.address)) == ANSWER
    assert proxy.asked == []


def test_a_proxys_password_is_sent_and_a_wrong_one_is_named_but_not_shown(backend, secure, proxy):
    proxy.credentials = base64.b64encode(b"me:right")
    failure = backend.ask(from_variables(url(secure), HTTPS_PROXY=f"http://me:wrong@{proxy.address}"))
    assert "the proxy's user name and password" in failure.en
    assert "wrong" not in failure.en
    assert backend.ask(from_variables(url(secure), HTTPS_PROXY=f"http://me:right@{proxy.address}")) == ANSWER


def test_a_proxy_that_is_down_or_misspelt_is_blamed(backend, secure):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert "through the proxy" in backend.ask(from_variables(url(secure), HTTPS_PROXY=address)).en
        assert "not valid" in backend.ask(from_variables(url(secure), HTTPS_PROXY=f"ftp://{address}")).en


@pytest.mark.parametrize(
    ("host", "exempt", "direct"),
    [
        ("a.corp.test", "x.test, *.corp.test", True),
        ("notcorp.test", "corp.test", False),
        ("192.168.1.20", "192.168.0.0/16", True),
        ("10.0.0.1", "192.168.0.0/16,", False),
        ("any.test", "*", True),
        ("::1", "", True),
    ],
)
def test_no_proxy_takes_domains_and_networks(host, exempt, direct):
    assert (proxy_for(host, "https", {"HTTPS_PROXY": "proxy:1", "NO_PROXY": exempt}) == "") == direct


def test_a_download_follows_a_redirect_from_plain_localhost_through_the_proxy(backend, model, secure, proxy):
    model.asides = [error(307, headers={"Location": f"{url(secure)}/chat/completions"})]
    body = {"model": "mock", "stream": True, "messages": [{"role": "user", "content": "Hello"}]}

    async def fetch():
        async with client_for(model.url, {**os.environ, "ALL_PROXY": proxy.address}) as client:
            return await client.post(f"{model.url}/chat/completions", json=body)

    assert "A short note" in backend.wait(fetch()).text
    assert proxy.asked == ["models.test"]


def test_a_name_that_does_not_resolve_suggests_addresses(backend, secure):
    assert "fallback IP addresses" in backend.ask(model_at(url(secure), retries=0)).en


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_addresses_stand_in_for_dns_and_the_one_that_works_is_kept(backend, secure, lookups):
    with socket.socket() as dead:
        dead.bind(("127.0.0.2", secure.server_port))
        model = model_at(url(secure), addresses=["127.0.0.2", "127.0.0.1"], retries=0)
        assert [backend.ask(model), backend.ask(model)] == [ANSWER] * 2
    assert lookups == ["models.test"]
    assert secure.headers[0]["Host"] == f"models.test:{secure.server_port}"


def test_an_address_must_still_show_the_names_certificate(backend, secure):
    failure = backend.ask(model_at(url(secure, "other.test"), addresses=["127.0.0.1"]))
    assert "not valid for 'other.test'" in failure.en
    assert secure.requests == []


@pytest.mark.parametrize("format", ["chat", "anthropic"])
def test_headers_go_with_their_model_only_and_replace_ours(backend, model, format):
    backend.ask(model_at(model.url, "one", format, headers={"X-Team": " blue ", "user-agent": "mine"}))
    backend.ask(model_at(model.url, "two", format))
    assert [headers["X-Team"] for headers in model.headers] == ["blue", None]
    assert model.headers[0].get_all("User-Agent") == ["mine"]


def test_a_header_can_replace_the_key(backend, model):
    backend.ask(model_at(model.url, headers={"authorization": "Basic abc"}))
    assert model.headers[0].get_all("Authorization") == ["Basic abc"]
    assert KEY not in str(model.headers[0])


def test_a_header_cannot_break_the_requests_framing(backend, model):
    assert backend.ask(model_at(model.url, headers={"Content-Length": "1"}, retries=0)) == ANSWER


@pytest.mark.parametrize("header", ['X-A = "hush\\r\\nX-B: 1"', 'X-A = "hush 密"', '"X A" = "hush"'])
def test_a_header_that_cannot_be_sent_is_refused_without_quoting_it(desk, home, header):
    home.settings.write_text(f'[models."openai/mock".headers]\n{header}', encoding="utf-8")
    with pytest.raises(Problem, match="header") as refusal:
        desk.run()
    assert "hush" not in refusal.value.en + refusal.value.zh


def test_a_whole_url_is_fetched_only_from_the_providers_origin(backend, model, secure):
    async def get(address):
        async with backend.connections.request(model_at(model.url), address, None) as response:
            return response.json()

    assert backend.wait(get(model.url.replace("/v1", "/refusals"))) == []
    with pytest.raises(ValueError, match="origin"):
        backend.wait(get(url(secure, "localhost")))
