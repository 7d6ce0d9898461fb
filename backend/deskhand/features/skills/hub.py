"""ClawHub, a public registry of skills. Reading it needs no account."""

import re
from collections.abc import Mapping
from typing import TypeVar
from urllib.parse import quote, urlencode

from pydantic import BaseModel, ValidationError

from deskhand.base.packages import Package, Packages
from deskhand.base.problems import NotFound, Problem
from deskhand.base.web_files import ask, site
from deskhand.protocol.shape import Words
from deskhand.protocol.skills import HubSkill

USUAL = "https://clawhub.ai"
VARIABLE = "CLAWHUB_REGISTRY"
REFERENCE = re.compile(r"(?:clawhub:|https://clawhub\.ai/)(?:@?(\w[\w.-]*)/(?:skills/)?)?(\w[\w.-]*)/?")
ANSWER_BYTES = 4 * 2**20
FOUND_AT_MOST = 20
SUSPICIOUS = Words(
    en="ClawHub has flagged this skill as suspicious. Read every file before you install it.",
    zh="ClawHub 已将此技能标记为可疑，安装前请逐一检查其中的文件。",
)


class _Hit(BaseModel):
    source: str = "clawhub"
    slug: str = ""
    ownerHandle: str | None = None
    displayName: str = ""
    summary: str | None = None


class _Found(BaseModel):
    results: list[_Hit]


class _Version(BaseModel):
    version: str


class _Owner(BaseModel):
    handle: str | None = None


class _Moderation(BaseModel):
    isSuspicious: bool = False
    isMalwareBlocked: bool = False


class _Listing(BaseModel):
    latestVersion: _Version | None = None
    owner: _Owner | None = None
    moderation: _Moderation | None = None


class _Commit(BaseModel):
    repo: str
    path: str
    commit: str


class _Resolution(BaseModel):
    archive: _Version | None = None
    github: _Commit | None = None


Answer = TypeVar("Answer", bound=BaseModel)


class Hub:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment

    async def search(self, query: str) -> list[HubSkill]:
        found = await self._get(_Found, "search", q=query, limit=str(FOUND_AT_MOST))
        return [
            HubSkill(
                source="clawhub:" + "/".join(filter(None, [hit.ownerHandle, hit.slug])),
                title=hit.displayName or hit.slug,
                summary=hit.summary or "",
            )
            for hit in found.results
            if hit.slug and hit.source == "clawhub"
        ]

    async def fetch(self, owner: str | None, name: str, packages: Packages) -> tuple[Package, Words | None]:
        """With a warning, if the registry has one."""
        listing = await self._get(_Listing, f"skills/{quote(name)}", ownerHandle=owner)
        verdict = listing.moderation or _Moderation()
        if verdict.isMalwareBlocked:
            raise Problem(
                f"ClawHub has blocked {name} as malware; choose another skill.",
                f"ClawHub 已将 {name} 判定为恶意软件，请选择其他技能。",
            )
        owner = owner or (listing.owner.handle if listing.owner else None)
        where = _Resolution(archive=listing.latestVersion)
        if not where.archive:
            where = await self._get(_Resolution, f"skills/{quote(name)}/install", ownerHandle=owner)
        if hosted := where.github:
            page = quote(f"{hosted.repo}/tree/{hosted.commit}/{hosted.path}")
            package = await packages.fetch(f"https://github.com/{page}", self._environment)
        else:
            version = where.archive.version if where.archive else None
            url = self._url("download", slug=name, ownerHandle=owner, version=version)
            package = await packages.download(url, name, self._environment)
        return package, SUSPICIOUS if verdict.isSuspicious else None

    def _url(self, route: str, **query: str | None) -> str:
        given = urlencode({key: value for key, value in query.items() if value})
        return f"{site(self._environment.get(VARIABLE), VARIABLE, USUAL)}/api/v1/{route}?{given}"

    async def _get(self, shape: type[Answer], route: str, **query: str | None) -> Answer:
        body = bytearray()
        async with ask("GET", self._url(route, **query), self._environment) as response:
            if response.status_code != 200:
                raise _refusal(response.status_code)
            async for piece in response.aiter_bytes():
                body += piece
                if len(body) > ANSWER_BYTES:
                    break
        try:
            return shape.model_validate_json(body)
        except ValidationError:
            raise Problem(
                "ClawHub's answer cannot be read; try again later.", "无法解析 ClawHub 的响应，请稍后重试。"
            ) from None


def _refusal(status: int) -> Problem:
    if status in (404, 410):
        return NotFound(
            "ClawHub has no such skill; search for its name.", "ClawHub 上没有此技能，请搜索其名称。"
        )
    if status == 409:
        return Problem(
            "ClawHub cannot tell which skill is meant; write it as clawhub:OWNER/NAME.",
            "ClawHub 无法确定是哪个技能，请写成 clawhub:作者/名称。",
        )
    if status == 429:
        return Problem(
            "ClawHub is limiting requests; try again in a minute.", "ClawHub 正在限流，请一分钟后重试。"
        )
    return Problem(
        f"ClawHub refused the request ({status}); try again later, or choose another skill.",
        f"ClawHub 拒绝了请求（{status}），请稍后重试，或选择其他技能。",
    )
