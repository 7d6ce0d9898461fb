from ipaddress import ip_address

import pytest

from deskhand.guard.egress import route
from deskhand.guard.egress.address import literal
from deskhand.protocol.safety import GrantRequest
from support.mock_web import ENGINES, Site
from support.networks import Authority, Proxy

HOSTS = (
    *(place.partition("/")[0] for place, _ in ENGINES.values()),
    *("cn.bing.com", "wappass.baidu.com", "export.arxiv.org", "arxiv.org", "github.com"),
    *("zoo.example", "www.zoo.example", "news.example", "thief.example"),
)


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """What names resolve to. No real one is looked up, and no real key is used."""
    names = {}

    async def resolve(host):
        address = literal(host) or names.get(host)
        return [ip_address(address)] if address else []

    monkeypatch.setattr(route, "resolve", resolve)
    for name in ("TAVILY_API_KEY", "BRAVE_API_KEY", "BRAVE_SEARCH_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    return names


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def local(desk, site):
    """A loopback site that the user has allowed."""
    grant = GrantRequest(kind="connect_private", target=site.url.partition("//")[2], scope="always")
    desk.local.wait(desk.guard.grants.add(grant))
    return site


@pytest.fixture
def web(tmp_path, monkeypatch):
    """The public web, as one TLS server on loopback behind the user's proxy."""
    authority = Authority(tmp_path)
    with authority.secure(Site(), *HOSTS) as site, Proxy(site.server_port) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"http://{proxy.address}")
        monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))
        site.proxy = proxy
        yield site


@pytest.fixture
def configure(home, model):
    return lambda text: home.settings.write_text(f"{home.settings.read_text()}\n{text}\n")
