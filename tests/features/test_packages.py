"""Installing into the workspace's own environment, from an index that the test serves."""

import functools
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.mock_model import step
from support.programs import posix_only
from support.wheels import write_wheel

pytestmark = posix_only
USE = "import sys, abacus, pytest; print(abacus.BEADS, sys.prefix, sys.argv)"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Gives a function that makes the index pip's only source, under a name for this machine."""
    (folder := tmp_path / "index/simple/abacus").mkdir(parents=True)
    write_wheel(folder)
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    for name in ("PIP_FIND_LINKS", "PIP_EXTRA_INDEX_URL", "PIP_NO_INDEX"):
        monkeypatch.delenv(name, raising=False)

    def use(host):
        monkeypatch.setenv("PIP_INDEX_URL", f"http://{host}:{server.server_port}/simple")
        monkeypatch.setenv("PIP_TRUSTED_HOST", host)
        return server.server_port

    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "index")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield use
        server.shutdown()


def install(*packages):
    return step("use_tool", name="install_packages", arguments={"packages": packages})


@pytest.mark.usefixtures("sandboxed")
def test_a_missing_module_is_installed_once_its_host_is_allowed_and_nothing_is_lost(desk, index):
    port = index("host.deskhand.internal")
    (desk.work / "venv.py").write_text("raise SystemExit('not the real one')")
    elsewhere = step("shell", command=f"{sys.executable} -c 'import abacus'")
    run = desk.run(step("python", code=USE), install("abacus>=1"), step("python", code=USE), elsewhere)
    assert '"packages": ["abacus"]' in run.results[0]["text"]
    (item,) = run[-1]["request"]["items"]
    assert [effect["target"] for effect in item["effects"]] == [f"localhost:{port}"]
    installed, used, outside = desk.answer(run).results
    assert (installed["outcome"], installed["previews"][0]["confined"]) == ("ok", True)
    assert used["text"] == f"91 {desk.work / '.venv'} ['-c']\n"
    assert "abacus is installed in .venv: run `.venv/bin/python`" in outside["text"]
    frozen = subprocess.check_output([desk.work / ".venv/bin/pip", "freeze"], text=True)
    assert frozen == "abacus==1.0\n"
    desk.local.call("POST", f"/conversations/{run.conversation}/undo", {})
    assert [path.name for path in desk.work.iterdir()] == ["venv.py"]


def test_an_environment_that_exists_is_used_as_it_is_even_without_pip(desk, index):
    index("127.0.0.1")
    desk.trust()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", desk.work / "venv"], check=True)
    run = desk.run(install("abacus"), step("python", code="import abacus"), step("python", code=USE))
    assert run.outcomes == ["ok", "ok", "error"]
    assert [path.name for path in desk.work.iterdir()] == ["venv"]
    assert not (desk.work / "venv/bin/pip").exists()


def test_a_folder_in_the_environments_place_is_left_alone(desk, index):
    index("127.0.0.1")
    desk.trust()
    (desk.work / ".venv").mkdir()
    assert "in the way" in desk.run(install("abacus")).results[0]["text"]
    assert not list((desk.work / ".venv").iterdir())


def test_only_names_and_versions_are_accepted(desk, index):
    index("127.0.0.1")
    texts = [
        "--pre",
        "-e.",
        "a --pre",
        "a\n--pre",
        "./a",
        "a @ file:///a",
        "a; touch b",
        "$(a)",
        "",
        "json",
        "cv2",
    ]
    run = desk.run(*map(install, texts), install(), mode="auto")
    assert all("Invalid arguments" in result["text"] for result in run.results)
    assert (len(run.results), run.of("tool_started")) == (len(texts) + 1, [])
    assert "opencv-python-headless" in run.results[-2]["text"]


def test_plan_mode_installs_nothing_and_ask_mode_asks(desk, index):
    index("127.0.0.1")
    assert "Plan mode" in desk.run(install("abacus"), mode="plan").results[0]["text"]
    assert desk.run(install("abacus"), mode="ask").status == "waiting"
    assert not list(desk.work.iterdir())
