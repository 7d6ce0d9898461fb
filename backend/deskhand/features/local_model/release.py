"""Installing llama.cpp's own release. Its checksums are fixed here, so no mirror can send another program."""

import asyncio
import platform
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from deskhand.base.archives import unpack
from deskhand.base.downloads import Progress, Source, download, sha256_of
from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.base.web_files import Unreachable, site
from deskhand.models.local.program import FILE, own_folder, program_in
from deskhand.protocol.local_models import DownloadSettings

# The build of llama.cpp 0.5.0. GitHub states each asset's size and digest on the release's page.
TAG = "b11146"
ASSETS = {
    ("darwin", "arm64"): (
        "macos-arm64.tar.gz",
        11_189_714,
        "1ad3f9eff80edb9dbef4259ad564d1720612ef7eea48fa4afed0e54f5f3d5711",
    ),
    ("darwin", "x64"): (
        "macos-x64.tar.gz",
        11_237_237,
        "305f0e3a17d2c01eb205cd0a62128357f1ec3b55329cb084d94e5ec0115d7a3b",
    ),
    ("linux", "arm64"): (
        "ubuntu-arm64.tar.gz",
        13_598_346,
        "4aeda6fe68831547e49b7fa87607383ca5352b3d72ca5f70d52ed265f58c131f",
    ),
    ("linux", "x64"): (
        "ubuntu-x64.tar.gz",
        16_998_357,
        "c150306eb16b5ab696f76a8bdf810c35fd98a24e82158742e6fa28f420ff8410",
    ),
    ("win32", "arm64"): (
        "win-cpu-arm64.zip",
        12_034_624,
        "1727d241f3bf6d27360e984e851cf013928fd655bf89f8628e70da027f377b7d",
    ),
    ("win32", "x64"): (
        "win-cpu-x64.zip",
        18_560_055,
        "14cf1303ca9ac3abd94816850532f9f9a69ac66fbaca3776fc6f9061c2fac1d1",
    ),
}
PROCESSORS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}
# Room for the builds for graphics cards, which a user may bring as a file.
UNPACKED_BYTES = 4_000_000_000


def github_site(settings: DownloadSettings) -> str:
    return site(settings.github, "downloads.github", "https://github.com")


def this_platform() -> tuple[str, str]:
    machine = platform.machine().lower()
    return sys.platform, PROCESSORS.get(machine, machine)


def archive_path(home: Home) -> Path:
    return home.path / "downloads" / f"llama.cpp-{TAG}"


def _file_name(ending: str) -> str:
    return f"llama-{TAG}-bin-{ending}"


async def fetch_release(
    home: Home, settings: DownloadSettings, environment: Mapping[str, str], progress: Progress
) -> None:
    if this_platform() not in ASSETS:
        system = " ".join(this_platform())
        raise Problem(
            f"llama.cpp has no release for {system}; install it yourself, with {FILE} on the PATH.",
            f"llama.cpp 没有适用于 {system} 的发行版，请自行安装，并将 {FILE} 加入 PATH。",
        )
    ending, size, sha256 = ASSETS[this_platform()]
    url = f"{github_site(settings)}/ggml-org/llama.cpp/releases/download/{TAG}/{_file_name(ending)}"
    try:
        await download(Source(url, sha256, size), archive_path(home), environment, progress)
    except Unreachable as error:
        raise Problem(
            f"Cannot download llama.cpp from {error.where}; try again, set a mirror for GitHub, "
            f"or use a local copy of {_file_name(ending)}.",
            f"无法从 {error.where} 下载 llama.cpp，请重试、设置 GitHub 镜像，"
            f"或改用本地的 {_file_name(ending)}。",
        ) from error


async def check_brought(archive: Path, progress: Progress) -> None:
    """A file with the name of a known one must be that one. Any other is the user's own choice."""
    known = {_file_name(ending): sha256 for ending, _, sha256 in ASSETS.values()}
    if archive.name in known and await sha256_of(archive, progress) != known[archive.name]:
        raise Problem(
            f"{archive} is not the file that llama.cpp published under that name; get it again.",
            f"{archive} 与 llama.cpp 发布的同名文件不一致，请重新获取。",
        )


async def install(archive: Path, home: Home, progress: Progress) -> None:
    progress.begin("unpacking")
    unpacking = asyncio.ensure_future(asyncio.to_thread(_install, archive, own_folder(home)))
    try:
        await asyncio.shield(unpacking)
    finally:
        # The thread cannot be stopped, and the next pull must not meet it.
        await asyncio.wait([unpacking])


def _install(archive: Path, folder: Path) -> None:
    fresh = folder.with_name(f"{folder.name}.new")
    shutil.rmtree(fresh, ignore_errors=True)
    unpack(archive, fresh, UNPACKED_BYTES)
    program = program_in(fresh)
    if program is None:
        shutil.rmtree(fresh)
        raise Problem(
            f"{archive.name} holds no {FILE}; choose llama.cpp's release for this system.",
            f"{archive.name} 中没有 {FILE}，请选择适用于本系统的 llama.cpp 发行版。",
        )
    program.chmod(0o755)
    shutil.rmtree(folder, ignore_errors=True)
    fresh.rename(folder)
