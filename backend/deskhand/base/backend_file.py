"""How the CLI finds the backend that serves its home folder, and knows it before it shows its token."""

import contextlib
import hashlib
import hmac
import json

from deskhand.base.files import write_atomically
from deskhand.base.home import Home


def publish(home: Home, url: str, token: str) -> None:
    write_atomically(home.backend, json.dumps({"url": url, "token": token}).encode(), private=True)


def look_up(home: Home) -> tuple[str, str] | None:
    try:
        found = json.loads(home.backend.read_bytes())
        return str(found["url"]), str(found["token"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def withdraw(home: Home, url: str, token: str) -> None:
    if look_up(home) == (url, token):
        with contextlib.suppress(OSError):
            home.backend.unlink()


def proof(url: str, token: str, challenge: str) -> str:
    """After a crash the file is stale, and someone else may be listening on its port."""
    return hmac.new(token.encode(), f"{url} {challenge}".encode(), hashlib.sha256).hexdigest()
