"""The checks that every request passes before any route sees it. A route is closed unless named here."""

import ipaddress
from collections.abc import Container
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deskhand.base.problems import Problem
from deskhand.server.signin import SignIn

OPEN = ("/health", "/api/sign-in")
# A sandboxed frame has no origin and no cookie, so the route under here checks a ticket in the path.
FRAMES = "/api/frames/"
MAX_BODY_MB = 80
OPEN_BODY_BYTES = 4096
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
]

WRONG_HOST = Problem(
    "Deskhand does not answer under this host name; use the address that it printed.",
    "Deskhand 不接受此主机名，请使用它启动时显示的地址。",
)
WRONG_ORIGIN = Problem(
    "Other web pages may not call Deskhand; open it at its own address.",
    "其他网页不能调用 Deskhand，请通过它自己的地址打开。",
)
NOT_SIGNED_IN = Problem(
    "You are not signed in; send the bearer token, or open a link from `deskhand link`.",
    "尚未登录，请提供令牌，或打开 `deskhand link` 给出的链接。",
)
TOO_LARGE = Problem(
    f"The request is too large (at most {MAX_BODY_MB} MB) or states no length; send less at a time.",
    f"请求过大（最多 {MAX_BODY_MB} MB）或未声明长度，请减少单次发送的内容。",
)


def refusal(status: int, problem: Problem) -> Response:
    return JSONResponse({"problem": {"en": problem.en, "zh": problem.zh}}, status)


def is_own_host(host: str, url: str) -> bool:
    """A page on a rebound domain sends its own name, so only ours and, off loopback, bare addresses pass."""
    own = urlsplit(url)
    try:
        given = urlsplit(f"//{host}")
        if (given.port or 80) != own.port or "@" in host:
            return False
        if given.hostname in (own.hostname, "localhost"):
            return True
        ipaddress.ip_address(given.hostname or "")
        return ipaddress.ip_address(own.hostname or "").is_unspecified
    except ValueError:
        return False


class Gate:
    def __init__(self, app: ASGIApp, sign_in: SignIn, static: Container[str]) -> None:
        self._app = app
        self._sign_in = sign_in
        self._static = static

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message.get("headers", ()))
                defaults = [header for header in HEADERS if header[0] not in own]
                message["headers"] = [*message.get("headers", ()), *defaults]
            await send(message)

        refused = await self._check(HTTPConnection(scope))
        if refused is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await refused(scope, receive, send_with_headers)

    async def _check(self, request: HTTPConnection) -> Response | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "")
        if not is_own_host(host, self._sign_in.url):
            return refusal(403, WRONG_HOST)
        framed = path.startswith(FRAMES) and request.scope.get("method") == "GET"
        origin = headers.get("origin", f"http://{host}")
        if origin != f"http://{host}" and not (framed and origin == "null"):
            return refusal(403, WRONG_ORIGIN)
        limit = OPEN_BODY_BYTES
        if not framed and path not in OPEN and path not in self._static:
            scheme, _, token = headers.get("authorization", "").partition(" ")
            bearer = token.strip() if scheme.lower() == "bearer" else None
            user = await self._sign_in.user(bearer, request.cookies.get(self._sign_in.cookie))
            if user is None:
                return refusal(401, NOT_SIGNED_IN)
            request.scope["user"], limit = user, MAX_BODY_MB * 2**20
        if "transfer-encoding" in headers and limit == OPEN_BODY_BYTES:
            return refusal(411, TOO_LARGE)
        return refusal(413, TOO_LARGE) if int(headers.get("content-length", 0)) > limit else None
