"""Deskhand's own requests to the web: each hop is admitted, goes where it was judged to, and is bounded."""

import asyncio
import ssl
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

import httpx2

from deskhand.base.http import CONNECT_SECONDS, transport_for
from deskhand.base.problems import Problem
from deskhand.guard.egress.address import destination
from deskhand.guard.egress.admission import Admission
from deskhand.guard.egress.route import NEXT_ADDRESS_SECONDS, Route
from deskhand.guard.reach import Destination, Gate

REDIRECTS_AT_MOST = 10
PORTS = {"http": 80, "https": 443}


class Refused(Problem):
    def __init__(self, refused: Destination) -> None:
        super().__init__(
            f"{refused.name} is not allowed; see the rules and grants under Safety.",
            f"不允许访问 {refused.name}，请查看“安全”中的规则和授权。",
        )
        self.destination = refused


def locate(address: str | httpx2.URL) -> tuple[httpx2.URL, Destination]:
    """Read by the parser that will send it. The fragment is dropped."""
    try:
        url = httpx2.URL(address).copy_with(fragment=None)
        port = PORTS[url.scheme]
        # Browsers end the host at a backslash, and this parser does not.
        if b"\\" in url.userinfo or b"%5C" in url.userinfo:
            raise ValueError
        return url, destination(url.raw_host.decode(), port if url.port is None else url.port)
    except (ValueError, KeyError, httpx2.InvalidURL):
        raise Problem(
            "That is not a web address; give one that starts with http:// or https://.",
            "这不是网址，请提供以 http:// 或 https:// 开头的地址。",
        ) from None


@dataclass(frozen=True)
class Client:
    """`gate` gives what judges a destination. `seconds` leaves out the time spent waiting for the user."""

    gate: Callable[[Destination], Gate]
    environment: Mapping[str, str]
    fake_ip: bool
    seconds: float
    most_bytes: int

    async def send(self, request: httpx2.Request, *, follow: bool = True) -> httpx2.Response:
        """A redirect is followed by a GET with the same headers, so one with a key must not `follow`."""
        left, cookies = self.seconds, httpx2.Cookies()
        headers = {name: value for name, value in request.headers.items() if name != "host"}
        for _ in range(REDIRECTS_AT_MOST + 1):
            route = await self._admit(request.url)
            started = time.monotonic()
            response = await _explained(
                _exchange(route, request, self.environment, self.most_bytes), route, left, self.seconds
            )
            left -= time.monotonic() - started
            if not (follow and response.has_redirect_location):
                return response
            cookies.extract_cookies(response)
            request = httpx2.Request("GET", _next(response), headers=headers, cookies=cookies)
        raise Problem(
            f"{request.url.host} redirects in circles; it may need a browser or a sign-in.",
            f"{request.url.host} 不断重定向，可能需要浏览器或登录。",
        )

    async def _admit(self, url: httpx2.URL) -> Route:
        named, secure = locate(url)[1], url.scheme == "https"
        # Wherever a stand-in address leads, nothing is sent until a certificate has proved the name.
        admission = Admission(self.gate(named), self.environment, fake_ip=self.fake_ip or secure)
        try:
            route = await admission.admit(named, secure=secure)
        finally:
            await admission.close()
        if route is None:
            raise Refused(admission.refused[-1])
        return route


async def send_once(
    route: Route, request: httpx2.Request, environment: Mapping[str, str], seconds: float, most_bytes: int
) -> httpx2.Response:
    """By a route that the caller has judged, and following no redirect."""
    return await _explained(_exchange(route, request, environment, most_bytes), route, seconds, seconds)


async def _exchange(
    route: Route, request: httpx2.Request, environment: Mapping[str, str], most_bytes: int
) -> httpx2.Response:
    proxy = route.upstream.geturl() if route.upstream else ""
    # Never shared: a connection to an address has proved only the name that it was opened for.
    async with await asyncio.to_thread(transport_for, request.url.scheme, proxy, environment) as wire:
        response = await (wire.handle_async_request(request) if proxy else _pinned(wire, route, request))
        data = bytearray()
        length = response.headers.get("content-length", "")
        is_too_long = length.isdecimal() and int(length) > most_bytes
        if not (is_too_long or response.has_redirect_location):
            async for piece in response.aiter_bytes():
                data += piece
                if is_too_long := len(data) > most_bytes:
                    break
    if is_too_long:
        megabytes = most_bytes // 10**6
        raise Problem(
            f"The answer of {request.url.host} is over {megabytes} MB, which is too large to read.",
            f"{request.url.host} 的响应超过 {megabytes} MB，过大而无法读取。",
        )
    kept = [(name, value) for name, value in response.headers.raw if name.lower() != b"content-encoding"]
    return httpx2.Response(response.status_code, headers=kept, content=bytes(data), request=request)


def _next(response: httpx2.Response) -> httpx2.URL:
    try:
        return locate(response.url.join(response.headers["location"]))[0]
    except (Problem, ValueError, httpx2.InvalidURL):
        raise Problem(
            f"{response.url.host} redirects to something that is not a web address.",
            f"{response.url.host} 重定向到了一个不是网址的位置。",
        ) from None


async def _pinned(wire: httpx2.AsyncHTTPTransport, route: Route, request: httpx2.Request) -> httpx2.Response:
    failure: Exception = httpx2.ConnectError("no address")
    for number, address in enumerate(route.addresses, 1):
        seconds = CONNECT_SECONDS if number == len(route.addresses) else NEXT_ADDRESS_SECONDS
        pinned = httpx2.Request(
            request.method,
            request.url.copy_with(host=str(address)),
            headers=request.headers,
            content=request.content,
            extensions={"sni_hostname": route.destination.host, "timeout": {"connect": seconds}},
        )
        try:
            return await wire.handle_async_request(pinned)
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            failure = error
    raise failure


async def _explained(
    exchange: Awaitable[httpx2.Response], route: Route, left: float, seconds: float
) -> httpx2.Response:
    from socksio import SOCKSError

    host = route.destination.name
    try:
        return await asyncio.wait_for(exchange, left)
    except TimeoutError:
        raise Problem(
            f"{host} did not finish answering within {seconds:g} s; try again later.",
            f"{host} 未在 {seconds:g} 秒内完成响应，请稍后重试。",
        ) from None
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, SOCKSError, ssl.SSLError) as error:
        if "certificate" in str(error).lower():
            raise Problem(
                f"The certificate of {host} is not trusted; if it is yours, name its authority in "
                "SSL_CERT_FILE.",
                f"{host} 的证书不受信任；如果是你自己的证书，请用 SSL_CERT_FILE 指定其颁发机构。",
            ) from None
        if route.upstream:
            raise Problem(
                f"{host} cannot be reached through your proxy; check the address and the proxy.",
                f"无法通过代理连接 {host}，请检查地址和代理。",
            ) from None
        raise Problem(
            f"{host} cannot be {'reached' if route.addresses else 'found'}; check the address and network.",
            f"无法{'连接' if route.addresses else '找到'} {host}，请检查地址和网络。",
        ) from None
    except httpx2.LocalProtocolError:
        raise Problem(
            "That request is not valid; check its address and headers.", "请求无效，请检查地址和请求头。"
        ) from None
    except httpx2.HTTPError:
        raise Problem(
            f"The answer of {host} broke off or was garbled; try again.", f"{host} 的响应中断或有误，请重试。"
        ) from None
