"""How this feature's requests present themselves, and the client that sends them."""

from collections.abc import Callable

from deskhand import __version__
from deskhand.agent.offers import Scope
from deskhand.guard.egress.client import Client
from deskhand.guard.reach import Destination, Gate

HEADERS = {
    # Many sites answer only what begins like a browser.
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0 "
    f"Deskhand/{__version__}",
    "Accept": "text/html,application/xhtml+xml,text/markdown,application/json;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}


def client(scope: Scope, gate: Callable[[Destination], Gate], seconds: float, most_bytes: int) -> Client:
    fake_ip = scope.account.installation.settings.read().sandbox.fake_ip_dns
    return Client(gate, scope.environment, fake_ip, seconds, most_bytes)
