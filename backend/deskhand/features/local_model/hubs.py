"""Getting a model's file from Hugging Face or ModelScope, checked against the SHA-256 that the hub states."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from deskhand.base.downloads import Progress, Source, download
from deskhand.base.problems import Problem
from deskhand.base.web_files import Unreachable, ask, host_of, site
from deskhand.protocol.local_models import DownloadSettings, Hub

SHA256 = re.compile(r"[0-9a-f]{64}")
LISTING_BYTES = 20_000_000


def hub_sites(settings: DownloadSettings, environment: Mapping[str, str]) -> dict[Hub, str]:
    """In the order in which to try them."""
    variable = environment.get("HF_ENDPOINT", "").strip()
    setting = "HF_ENDPOINT" if variable else "downloads.huggingface"
    sites: dict[Hub, str] = {
        "huggingface": site(variable or settings.huggingface, setting, "https://huggingface.co"),
        "modelscope": site(settings.modelscope, "downloads.modelscope", "https://www.modelscope.cn"),
    }
    return {settings.hub: sites[settings.hub]} if settings.hub else sites


async def fetch_model(
    name: str, target: Path, settings: DownloadSettings, environment: Mapping[str, str], progress: Progress
) -> None:
    """`name` is OWNER/REPO/FILE."""
    owner, repository, file = name.split("/", 2)
    failed: list[str] = []
    for hub, address in hub_sites(settings, environment).items():
        progress.begin("finding")
        progress.host = host_of(address)
        find = _on_huggingface if hub == "huggingface" else _on_modelscope
        try:
            if source := await find(address, f"{owner}/{repository}", file, environment):
                return await download(source, target, environment, progress)
        except Unreachable as error:
            failed.append(error.where)
            continue
        if not failed:
            raise Problem(
                f"{progress.host} has no public file {name}; check the name, or use a local file.",
                f"{progress.host} 上没有公开的文件 {name}，请检查名称，或改用本地文件。",
            )
        failed.append(f"{progress.host} (no such file)")
    raise Problem(
        f"Cannot download from {' or '.join(failed)}; try again, set a mirror, or use a local file.",
        f"无法从 {' 或 '.join(failed)} 下载，请重试、设置镜像，或改用本地文件。",
    )


async def _on_huggingface(
    address: str, repository: str, file: str, environment: Mapping[str, str]
) -> Source | None:
    url = f"{address}/{repository}/resolve/main/{quote(file)}"
    # The hub's redirect states the SHA-256. The storage that it leads to has an ETag of another kind.
    async with ask("HEAD", url, environment, enough=lambda hop: "x-linked-etag" in hop.headers) as response:
        status, headers = response.status_code, response.headers
    if status in (401, 404) or headers.get("x-error-code") == "GatedRepo":
        return None
    if status >= 400:
        raise Unreachable(host_of(address), f"HTTP {status}")
    tag = headers.get("x-linked-etag") or headers.get("etag", "")
    size = headers.get("x-linked-size") or (headers.get("content-length", "") if status == 200 else "")
    return _source(url, tag.removeprefix("W/").strip('"'), int(size) if size.isdecimal() else None)


async def _on_modelscope(
    address: str, repository: str, file: str, environment: Mapping[str, str]
) -> Source | None:
    listing, body = f"{address}/api/v1/models/{repository}/repo/files?Revision=master&Recursive=true", b""
    async with ask("GET", listing, environment) as response:
        if response.status_code in (401, 404):
            return None
        if response.status_code != 200:
            raise Unreachable(host_of(address), f"HTTP {response.status_code}")
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > LISTING_BYTES:
                break
    try:
        sums = [entry["Sha256"] for entry in json.loads(body)["Data"]["Files"] if entry["Path"] == file]
    except (ValueError, LookupError, TypeError) as error:
        raise Unreachable(host_of(address), "not a list of files") from error
    # The listing's sizes are not always those of the files.
    url = f"{address}/models/{repository}/resolve/master/{quote(file)}"
    return _source(url, str(sums[0]), None) if sums else None


def _source(url: str, sha256: str, size: int | None) -> Source:
    if not SHA256.fullmatch(sha256.lower()):
        raise Unreachable(host_of(url), "no checksum")
    return Source(url, sha256.lower(), size or None)
