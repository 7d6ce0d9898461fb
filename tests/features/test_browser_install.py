"""Finding a browser, and downloading one from a mirror on loopback."""

import io
import json
import os
import platform
import shutil
import subprocess
import sys
import threading
import zipfile

import pytest

from deskhand.features.browser.installed import browsers
from support.live_browser import Site
from support.programs import ROOT, Server, eventually, need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the mirror holds a Linux build")
FOLDER = "chrome-linux64" if platform.machine() == "x86_64" else "chrome-linux-arm64"


def program(path, text="#!/bin/sh\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


class Builds(dict):
    """Serves whichever version is asked for, once `is_open`."""

    def __init__(self):
        self.is_open = threading.Event()
        self.is_open.set()
        self.asked = threading.Event()

    def get(self, path, default):
        self.asked.set()
        self.is_open.wait()
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            archive.writestr("ffmpeg-linux" if "ffmpeg" in path else f"{FOLDER}/chrome", "#!/bin/sh\n")
            archive.writestr("padding", os.urandom(2_000_000))
        return data.getvalue()


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """The PATH of a computer with no browser."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "bin"


@pytest.fixture
def mirror(monkeypatch):
    with Site(builds := Builds()) as site:
        monkeypatch.setenv("PLAYWRIGHT_DOWNLOAD_HOST", site.url)
        monkeypatch.delenv("PLAYWRIGHT_CHROMIUM_DOWNLOAD_HOST", raising=False)
        yield builds
        builds.is_open.set()


def test_chrome_is_preferred_a_snap_is_passed_over_and_the_setting_wins(cli, bare, tmp_path):
    program(bare / "chromium-browser", '#!/bin/sh\nexec /snap/bin/chromium "$@"\n')
    missing = cli("browser", "status")
    assert missing.returncode == 1
    assert "deskhand browser install" in missing.stderr
    program(bare / "microsoft-edge")
    program(bare / "google-chrome")
    assert [f["name"] for f in cli.json("browser", "status")[0]["found"]] == [
        "Google Chrome",
        "Microsoft Edge",
    ]
    cli("config", "set", "browser.program", own := tmp_path / "my browser")
    assert "There is no program at" in cli("browser").stderr
    program(own)
    assert cli("browser").stdout.splitlines()[0].endswith(str(own))


@pytest.mark.parametrize(
    ("system", "place"),
    [
        ("win32", "Microsoft/Edge/Application/msedge.exe"),
        ("darwin", "Applications/Chromium.app/Contents/MacOS/Chromium"),
    ],
)
def test_a_browser_is_found_where_other_systems_keep_it(home, tmp_path, monkeypatch, system, place):
    path = program(tmp_path / place)
    with monkeypatch.context() as patch:
        for name in ("HOME", "PROGRAMFILES(X86)"):
            patch.setenv(name, str(tmp_path))
        patch.setattr("sys.platform", system)
        found = list(browsers(home))
    assert [each.path for each in found] == [str(path)]


def test_a_download_shows_progress_and_is_then_used(cli, bare, mirror, home):
    done = cli("browser", "install")
    assert done.returncode == 0, done.stderr
    assert "Downloading Chromium" in done.stderr
    chosen = cli.json("browser", "status")[0]["chosen"]
    assert chosen["source"] == "downloaded"
    assert chosen["path"].startswith(str(home.path / "cache"))


def test_a_download_that_fails_says_what_to_do(cli, bare, mirror):
    with Site({}) as empty:
        done = cli("browser", "install", PLAYWRIGHT_DOWNLOAD_HOST=empty.url)
    assert done.returncode == 1
    assert "PLAYWRIGHT_DOWNLOAD_HOST" in done.stderr


def test_a_cancelled_download_can_be_begun_again(cli, bare, mirror):
    mirror.is_open.clear()
    with Server(cli) as server:
        assert server.http.post("/api/browser/download", json={}).json()["download"]["percent"] == 0
        eventually(mirror.asked.is_set)
        server.http.delete("/api/browser/download")
        assert server.http.get("/api/browser").json()["download"] is None
        mirror.is_open.set()
        server.http.post("/api/browser/download", json={})
        assert eventually(lambda: server.http.get("/api/browser?wait=5").json()["chosen"], 90)


def test_a_chromium_bundled_by_the_packaging_option_is_found(mirror, home, tmp_path, monkeypatch):
    need(node := shutil.which("node"), "Node")
    step, folder = (ROOT / "scripts/steps/chromium.mjs").as_uri(), tmp_path / "resources/chromium"
    code = f"(await import({json.dumps(step)})).bundleChromium(process.env, {json.dumps(str(folder))})"
    monkeypatch.setattr("deskhand.base.bundle.CONTENTS", str(tmp_path / "resources/backend/_internal"))
    for wanted in ("1", ""):
        environment = os.environ | {"DESKHAND_BUNDLE_CHROMIUM": wanted}
        subprocess.run([node, "--input-type=module", "-e", code], env=environment, check=True)
        assert any(found.source == "bundled" for found in browsers(home)) == bool(wanted)
