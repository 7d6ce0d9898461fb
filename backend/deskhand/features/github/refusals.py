"""What GitHub's refusals mean, and how long its throttling asks to wait."""

import json
import math
import time
from datetime import datetime

import httpx2

from deskhand.base.problems import Problem
from deskhand.base.redaction import redact
from deskhand.features.github.site import Token

UNTOLD_WAIT = 60
DAY = 86_400
CONNECT = "connect GitHub with /connect github", "请用 /connect github 连接 GitHub"


class Refused(Problem):
    def __init__(self, status: int, en: str, zh: str) -> None:
        super().__init__(en, zh)
        self.status = status


class Uncertain(Problem):
    """The request may have been carried out."""


def clock(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment).astimezone():%H:%M %Z}"


def said(response: httpx2.Response) -> str:
    try:
        body = response.json()
        details = [
            error if isinstance(error, str) else error.get("message") or f"{error['field']} {error['code']}"
            for error in body.get("errors") or ()
        ]
        text = ": ".join([body["message"], *details])
    except (json.JSONDecodeError, UnicodeDecodeError, AttributeError, KeyError, TypeError):
        text = response.reason_phrase
    return " ".join(redact(text[:2000]).split())[:400]


def wait_asked(response: httpx2.Response) -> float | None:
    """In seconds. None unless the request was throttled."""
    if response.status_code not in (403, 429):
        return None
    after, reset = (response.headers.get(name, "")[:12] for name in ("retry-after", "x-ratelimit-reset"))
    if after.isdecimal():
        return min(int(after), DAY)
    if response.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return min(max(math.ceil(int(reset) - time.time()), 1), DAY)
    return UNTOLD_WAIT if response.status_code == 429 or "rate limit" in said(response).lower() else None


def throttled(wait: float, token: Token | None) -> Refused:
    until = clock(time.time() + wait + 59)
    en, zh = (
        ("", "") if token else (f", or {CONNECT[0]} for a higher limit", f"；如需更高的限额，{CONNECT[1]}")
    )
    return Refused(
        429,
        f"GitHub's rate limit is reached; try again at {until}, in {math.ceil(wait / 60)} min{en}.",
        f"已达到 GitHub 的请求限额，请在 {until}（约 {math.ceil(wait / 60)} 分钟后）重试{zh}。",
    )


def refusal(response: httpx2.Response, token: Token | None) -> Problem:
    status, reason = response.status_code, f"{response.status_code}, {said(response)}"
    if status >= 500:
        return Uncertain(
            f"GitHub failed ({reason}); try again later.", f"GitHub 出错（{reason}），请稍后重试。"
        )
    if status == 401 and token:
        en, zh = (
            (f"renew {token.variable} or unset it", f"请更新或取消 {token.variable}")
            if token.variable
            else ("sign in with a new one", "请使用新令牌登录")
        )
        return Refused(
            status,
            f"GitHub does not accept the token, which may have expired; {en}.",
            f"GitHub 不接受此令牌，它可能已过期，{zh}。",
        )
    if status == 404:
        en, zh = (
            ("check the name, and that the token may see it", "请检查名称，以及令牌是否有权访问")
            if token
            else (
                f"check the name, or if it is private {CONNECT[0]}",
                f"请检查名称；如果是私有内容，{CONNECT[1]}",
            )
        )
    elif status not in (401, 403):
        en, zh = "correct the request", "请更正请求"
    elif not token:
        en, zh = CONNECT
    elif "x-github-sso" in response.headers:
        en, zh = "authorize the token for that organization's single sign-on", "请为令牌授权该组织的单点登录"
    else:
        needed = response.headers.get("x-accepted-github-permissions", "")[:200]
        en, zh = f"give the token the permission {needed or 'for it'}", f"请为令牌添加权限 {needed}".strip()
    return Refused(status, f"GitHub refused ({reason}); {en}.", f"GitHub 拒绝了请求（{reason}），{zh}。")
