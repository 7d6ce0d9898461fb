"""A backend that is already serving. Only the standard library is loaded, so that it starts at once."""

import hmac
import json
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from deskhand.base import backend_file
from deskhand.base.home import Home
from deskhand.base.problems import Conflict, Problem
from deskhand.models.sse import EventSplitter

if TYPE_CHECKING:
    from http.client import HTTPResponse

Json = dict[str, Any]
GREETING_SECONDS = 5


class Remote:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self._headers: dict[str, str] = {}
        self._token = token

    @classmethod
    def find(cls, home: Home) -> "Remote | None":
        if found := backend_file.look_up(home):
            remote = cls(*found)
            return remote if remote._is_genuine() else None
        return None

    def _is_genuine(self) -> bool:
        challenge = os.urandom(16).hex()
        try:
            with self._request("GET", f"/health?challenge={challenge}", timeout=GREETING_SECONDS) as response:
                given = json.loads(response.read(1000))["proof"]
            genuine = hmac.compare_digest(given, backend_file.proof(self.url, self._token, challenge))
        except (Problem, ValueError, LookupError, TypeError):
            return False
        if genuine:
            self._headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        return genuine

    @contextmanager
    def _request(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        accept: str = "*/*",
        timeout: float | None = None,
    ) -> "Iterator[HTTPResponse]":
        from http.client import HTTPConnection, HTTPException

        with closing(HTTPConnection(self.url.removeprefix("http://"), timeout=timeout)) as connection:
            try:
                data = None if body is None else json.dumps(body, ensure_ascii=False).encode(errors="replace")
                connection.request(method, path, data, self._headers | {"Accept": accept})
                response = connection.getresponse()
                if response.status >= 400:
                    raise refused(response.status, response.read())
                yield response
            except (OSError, HTTPException) as error:
                raise _gone() from error

    def fetch(self, method: str, path: str, body: Json | None = None) -> bytes:
        with self._request(method, f"/api{path}", body) as response:
            return response.read()

    def call(self, method: str, path: str, body: Json | None = None) -> Any:
        return json.loads(self.fetch(method, path, body) or "null")

    def start(self, request: Json) -> Json:
        return dict(self.call("POST", "/runs", request))

    def resume(self, conversation: str, request: Json) -> Json:
        return dict(self.call("POST", f"{_path(conversation)}/resume", request))

    def stop(self, conversation: str) -> None:
        self.call("POST", f"{_path(conversation)}/stop")

    def is_driven_here(self, conversation: str) -> bool:
        return False

    def answer(self, request: str, answer: Json, *, proceed: bool) -> Json:
        """A backend that is serving always proceeds."""
        return dict(self.call("POST", f"/requests/{quote(request, safe='')}/answer", answer))

    def conversations(self) -> list[Json]:
        return list(self.call("GET", "/conversations"))

    def pending(self) -> list[Json]:
        return list(self.call("GET", "/requests"))

    def events(self, conversation: str, after: int) -> list[Json]:
        return list(self.call("GET", f"{_path(conversation)}/events?after={after}"))

    def link(self) -> str:
        return str(self.call("POST", "/sign-in-links")["link"])

    def follow(self, conversation: str, after: int, take: Callable[[str], bool]) -> None:
        # Taken outside the request, so that a failure to print is not mistaken for the backend's.
        with closing(self._stream(f"/api{_path(conversation)}/events?after={after}")) as stream:
            if not any(map(take, stream)):
                raise _gone()

    def _stream(self, path: str) -> Generator[str]:
        splitter = EventSplitter()
        with self._request("GET", path, accept="text/event-stream") as response:
            while chunk := response.read1(2**16):
                yield from (data.decode() for data in splitter.feed(chunk))


def refused(status: int, body: bytes) -> Problem:
    return (Conflict if status == 409 else Problem)(**json.loads(body)["problem"])


def _path(conversation: str) -> str:
    return f"/conversations/{quote(conversation, safe='')}"


def _gone() -> Problem:
    return Problem(
        "The backend went away; find the run with `deskhand list` and continue it with `deskhand resume ID`.",
        "后端已退出，可用 `deskhand list` 查看被中断的对话，并用 `deskhand resume ID` 继续。",
    )
