"""Container mode on a real engine, against files and listeners that the tests make."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import httpx2
import pytest

from deskhand.guard.sandbox import container, container_mounts
from support.mock_model import step
from support.programs import eventually, need

IMAGE = os.environ.get("DESKHAND_TEST_IMAGE")
ENGINE = os.environ.get("DESKHAND_TEST_ENGINE", "podman")
# What Podman needs on a machine without systemd, and with low hard limits.
CONTAINERS_CONF = """
[containers]
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
"""
ENDLESS = "setsid sleep 600 & touch started; echo so far; sleep 600"


@pytest.fixture
def work(tmp_path):
    folder = tmp_path.resolve() / 'work, 文件夹:ro="x"'
    folder.mkdir()
    return folder


@pytest.fixture
def configure(home, model, tmp_path, monkeypatch):
    need(IMAGE and shutil.which(ENGINE), f"{ENGINE}, and DESKHAND_TEST_IMAGE from .ci/make-image")
    (tmp_path / "containers.conf").write_text(CONTAINERS_CONF)
    monkeypatch.setenv("CONTAINERS_CONF", str(tmp_path / "containers.conf"))
    others = home.settings.read_text()

    def write(sandbox="", **settings):
        chosen = {"engine": ENGINE, "image": IMAGE} | settings
        rows = "".join(f"{name} = {json.dumps(value)}\n" for name, value in chosen.items())
        home.settings.write_text(
            f'{others}[sandbox]\nkind = "container"\n{sandbox}\n[sandbox.container]\n{rows}'
        )

    write()
    return write


@pytest.fixture
def desk(configure, desk):
    return desk


@pytest.fixture
def site():
    """A server on the host's loopback. `visits` lists what was asked of it."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            server.visits.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"from the host")

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        server.visits = []
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.shutdown()


def sandbox(desk):
    return desk.local.runs.guard(desk.local.account).sandbox


def engine(*arguments):
    return subprocess.run([ENGINE, *arguments], check=True, capture_output=True, text=True).stdout


def containers(desk):
    label = f"--filter=label=deskhand.sandbox={sandbox(desk).kind.owner}"
    return engine("ps", "--all", "--quiet", label).split()


def shell(desk, command, **arguments):
    result = desk.call("shell", command=command, **arguments)
    assert result["previews"][0]["confined"], result["text"]
    return result["text"]


def problem(desk):
    status = desk.local.wait(sandbox(desk).status())
    assert not status.works
    assert status.problem.zh != status.problem.en
    return status.problem.en


def test_a_command_runs_unasked_at_the_same_path_and_its_files_are_the_users(desk):
    command = step("shell", command="pwd; echo 你好 >笔记.txt; echo 错误 >&2; read nothing; exit 3")
    run = desk.run(command, {"text": "Done"})
    assert run.status == "done"
    assert run.results[0]["text"] == f"{desk.work}\n错误\n[exit code 3]"
    made = desk.work / "笔记.txt"
    assert (made.read_text(), made.stat().st_uid, made.stat().st_gid) == ("你好\n", os.getuid(), os.getgid())


def test_python_is_the_images_and_home_and_tmp_outlast_a_command(desk):
    shell(desk, "echo one >~/kept; echo two >/tmp/kept")
    code = "import os; print(open(os.path.expanduser('~/kept')).read() + open('/tmp/kept').read(), end='')"
    text = desk.call("python", code=code + "; import sys; print(sys.executable)")["text"]
    assert text == "one\ntwo\n/usr/bin/python3\n"


def test_a_command_has_no_capabilities_and_no_keys(desk, monkeypatch):
    monkeypatch.setenv("ftp_proxy", "http://li:hunter2@127.0.0.1:1")
    text = shell(desk, "cat /proc/self/status; env; touch /usr/bin/x")
    assert set(re.findall(r"Cap\w+:\t(\w+)", text)) == {"0" * 16}
    assert "NoNewPrivs:\t1" in text
    assert "Read-only file system" in text
    assert not re.search("sk-test|hunter2", text)


def test_protected_paths_are_read_only_or_out_of_sight(desk, home, tmp_path):
    files = [".git/config", ".cursor/mcp.json", "deploy/.ssh/id", ".netrc", "../outside"]
    for name in files:
        (desk.work / name).parent.mkdir(parents=True, exist_ok=True)
        (desk.work / name).write_text(f"content of {name}\n")
    each = f"for name in {' '.join(files)} {home.settings}; do cat $name; echo changed >$name; done"
    text = shell(desk, f"{each}; mv .cursor moved; mv deploy moved; mv .git moved")
    assert re.findall(r"content of (\S+)", text) == [".git/config", ".cursor/mcp.json"]
    assert "[sandbox" not in text
    assert [(desk.work / name).read_text() for name in files] == [f"content of {name}\n" for name in files]


def test_a_workspace_that_holds_deskhands_home_does_not_show_it(desk, home, tmp_path):
    desk.work = tmp_path.resolve()
    text = shell(desk, f"ls {home.path}; touch {home.path}/new; echo kept >~/file; cat ~/file")
    assert home.settings.name not in text
    assert "Read-only file system" in text
    assert "kept" in text


def test_a_socket_of_the_host_in_a_workspace_cannot_be_reached(desk, tmp_path_factory):
    desk.work = tmp_path_factory.mktemp("short").resolve()
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(desk.work / "s"))
        listener.listen()
        code = "import socket; socket.socket(socket.AF_UNIX).connect('s')"
        assert re.search(
            "ConnectionRefusedError|Errno 30|PermissionError", desk.call("python", code=code)["text"]
        )


def test_a_folder_that_is_swapped_while_it_is_mounted_runs_nothing(desk, monkeypatch):
    (desk.work / ".git").mkdir()
    shell(desk, "true")

    def swapping(layout, covers):
        planned = container_mounts.mounts(layout, covers)
        (desk.work / ".git").rename(desk.work / "aside")
        (desk.work / ".git").mkdir()
        return planned

    monkeypatch.setattr(container, "mounts", swapping)
    assert "changed while it was being mounted" in desk.call("shell", command="touch ran")["text"]
    assert not (desk.work / "ran").exists()


def test_memory_and_processes_are_limited(desk, configure):
    configure("memory_mb = 64\nprocesses = 16")
    text = desk.call("python", code="data = b'x' * 200_000_000; print('survived')")["text"]
    assert "sandbox.memory_mb" in text
    assert "survived" not in text
    code = "import subprocess\nfor count in range(40): subprocess.Popen(['sleep', '60'])"
    assert "BlockingIOError" in desk.call("python", code=code)["text"]


@pytest.mark.parametrize(("cpus", "share"), [(0.5, 0.5), (10_000, os.cpu_count())])
def test_the_processor_is_limited_to_at_most_what_there_is(desk, configure, cpus, share):
    configure(cpus=cpus)
    text = shell(desk, "cd /sys/fs/cgroup; cat cpu.max 2>/dev/null || cat cpu/cpu.cfs_{quota,period}_us")
    quota, period = map(int, text.split())
    assert 0.5 <= quota / period <= share


def test_the_only_way_out_is_the_proxy(desk, site):
    port = site.server_port
    text = shell(desk, f"ls /sys/class/net; curl -sS --noproxy '*' http://127.0.0.1:{port}/direct")
    assert text.startswith("lo\ncurl: (7)")
    fetch = step("shell", command=f"curl -sS http://host.deskhand.internal:{port}/proxied")
    asked = desk.run(fetch, {"text": "Done"})
    assert (asked.status, site.visits) == ("waiting", [])
    assert desk.answer(asked).results[0]["text"] == "from the host"
    assert site.visits == ["/proxied"]


def test_with_the_network_off_there_is_no_proxy(desk, configure):
    configure(network="none")
    text = shell(desk, "ls /sys/class/net; env | grep -ci '_proxy=.'; tail -n +2 /proc/net/tcp")
    assert text == "lo\n0\n"


def test_a_server_is_open_to_its_workspace_and_the_user_but_not_to_another_workspace(desk, tmp_path):
    (desk.work / "page").write_bytes(page := os.urandom(3_000_000))
    shell(desk, "python3 -m http.server 8123 --bind 127.0.0.1", background=True)
    [server] = eventually(lambda: desk.local.wait(sandbox(desk).servers(desk.work)))
    assert server.port == 8123
    assert shell(desk, "curl -sS localhost:8123/page | cmp - page && echo same") == "same\n"
    address = urlsplit(server.url)
    url, host = f"http://127.0.0.1:{address.port}/page", {"Host": address.netloc}
    assert desk.local.wait(asyncio.to_thread(httpx2.get, url, headers=host)).content == page
    desk.work = tmp_path.resolve() / "other"
    desk.work.mkdir()
    assert "curl: (7)" in shell(desk, "curl -sS localhost:8123/page")


def test_a_timeout_and_stop_leave_only_the_workspaces_network_and_closing_leaves_nothing(desk):
    assert shell(desk, ENDLESS, timeout=3).startswith("so far\n[Timed out")
    [holder] = containers(desk)
    run = desk.run(step("shell", command=ENDLESS), mode="auto", until=lambda frame: frame["type"] == "delta")
    assert len(containers(desk)) == 2
    desk.stop(run)
    eventually(lambda: containers(desk) == [holder])
    desk.local.wait(sandbox(desk).close())
    assert containers(desk) == []


def test_a_network_that_is_idle_ends_and_one_that_was_removed_is_made_again(desk, monkeypatch):
    shell(desk, "true")
    engine("rm", "--force", *containers(desk))
    monkeypatch.setattr(container, "IDLE_SECONDS", 0)
    assert shell(desk, "echo again") == "again\n"
    eventually(lambda: containers(desk) == [])


def test_deskhands_death_leaves_no_container(desk, cli):
    desk.model.script += [step("shell", command=ENDLESS)]
    process = cli.spawn("run", "--mode", "auto", "Do it")
    eventually((desk.work / "started").exists, seconds=60)
    assert len(containers(desk)) == 2
    process.kill()
    eventually(lambda: containers(desk) == [], seconds=60)


def test_a_stopped_container_that_a_crash_left_is_removed(desk):
    label = f"--label=deskhand.sandbox={sandbox(desk).kind.owner}"
    engine("run", "--pull=never", "--network=none", label, IMAGE, "true")
    assert len(containers(desk)) == 1
    assert desk.local.wait(sandbox(desk).status()).works
    assert containers(desk) == []


def test_a_missing_image_is_not_pulled_and_commands_ask(desk, configure):
    configure(image="localhost/deskhand-absent")
    assert problem(desk) == (
        "The image localhost/deskhand-absent is not on this machine; "
        f"run `{ENGINE} pull localhost/deskhand-absent`, or choose another."
    )
    assert desk.run(step("shell", command="touch ran")).status == "waiting"
    assert not (desk.work / "ran").exists()


def test_a_missing_engine_is_named(desk, configure, tmp_path, monkeypatch):
    configure(engine="auto")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert problem(desk) == "Container mode needs Podman or Docker; install it, or choose the native sandbox."


def test_an_engine_that_does_not_answer_is_quoted(desk, tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent")
    (tmp_path / "containers.conf").write_text("not = [toml")
    assert re.fullmatch(rf"{ENGINE.title()} does not answer \(.{{20,}}\); start it, .*", problem(desk))
