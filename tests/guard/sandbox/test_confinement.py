"""Each confinement, on real bubblewrap. test_ordinary_user.py runs these again without root."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import AsyncMock
from urllib.parse import urlsplit

import psutil
import pytest

from deskhand.guard.sandbox import service
from deskhand.protocol.changes import Uncovered
from deskhand.protocol.shape import Words
from support.mock_model import step
from support.programs import eventually, need

FETCH = "$1 -c 'import sys, urllib.request as u; print(u.urlopen(sys.argv[1]).read().decode())'"


@pytest.fixture(autouse=True)
def untested(monkeypatch):
    """The self-test has tests of its own, and would double the time of each of these."""
    monkeypatch.setattr(service, "self_test", AsyncMock())


def put(path, text="secret"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def program(path, script):
    put(path, f"#!/bin/bash\n{script}\n").chmod(0o755)
    return path


class Greeter(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits += 1
        self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\nfrom the host")


@pytest.fixture
def host_server():
    with HTTPServer(("127.0.0.1", 0), Greeter) as server:
        server.visits = 0
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_command_writes_to_the_workspace_and_nowhere_outside(box, user_home):
    kept = put(user_home / "notes.txt")
    result = box.run(f"echo 好 >文件; touch ../new; echo x >{kept}; ln -s {user_home} out; touch out/new")
    assert (box.work / "文件").read_text() == "好\n"
    assert (kept.read_text(), os.listdir(user_home)) == ("secret", ["notes.txt"])
    assert not (box.work.parent / "new").exists()
    assert f'write=["{box.work.parent / "new"}"]' in result.hints


def test_home_and_temp_last_between_commands_and_belong_to_one_workspace(box, tmp_path):
    name = f"mine-{os.urandom(4).hex()}"
    assert box.run(f"echo 1 >~/{name}; echo 2 >/tmp/{name}").code == 0
    assert box.run(f"cat ~/{name} $TMPDIR/{name}").text == "1\n2\n"
    assert not os.path.exists(f"/tmp/{name}")
    (other := tmp_path / "other").mkdir()
    assert box.run(f"test -e ~/{name} || test -e /tmp/{name}", work=other).code == 1


def test_the_home_folder_is_out_of_sight_and_the_hint_says_how_to_ask(box, user_home):
    private = put(user_home / "日记.txt")
    result = box.run(f"cat {private}")
    assert "secret" not in result.text
    assert f'read=["{private}"]' in result.hints
    assert box.run(f"cat {private}; echo x >{private}", read=[private]).text.startswith("secret")
    assert private.read_text() == "secret"
    assert box.run("cat missing.txt /usr/missing").hints == ""


def test_deskhands_data_stays_hidden_inside_a_granted_folder(box, home, tmp_path):
    put(home.master_key)
    put(home.path / "files" / "attached.txt", "attached")
    script = f"cat {home.master_key} {home.path}/files/*; echo x >{home.settings}; mv {home.path} moved"
    result = box.run(script, write=[tmp_path.resolve()], read=[home.master_key])
    assert ("secret" in result.text, "attached" in result.text) == (False, True)
    assert (home.master_key.read_text(), home.settings.exists()) == ("secret", False)


def test_in_plan_mode_the_workspace_is_read_only(box):
    put(box.work / "a", "read me")
    assert box.run("cat a; rm a; touch b", write=[]).text.startswith("read me")
    assert os.listdir(box.work) == ["a"]


def test_a_granted_path_that_has_become_a_link_grants_nothing(box, user_home, tmp_path):
    put(user_home / "private")
    (tmp_path / "granted").symlink_to(user_home)
    script = f"cat {tmp_path}/granted/private {user_home}/private"
    assert "secret" not in box.run(script, read=[tmp_path / "granted"]).text


def test_git_and_configuration_are_read_only_and_cannot_be_moved_away(box):
    kept = [put(box.work / name, "kept") for name in (".git/config", ".mcp.json", ".vscode/mcp.json")]
    result = box.run(
        "for f in .git/config .mcp.json .vscode/mcp.json; do cat $f; echo x >$f; rm -f $f; done;"
        "touch .git/hook; mv .git g; mv .vscode v; echo {} >.vscode/settings.json"
    )
    assert result.text.count("kept") == 3
    assert [path.read_text() for path in kept] == ["kept"] * 3
    assert sorted(os.listdir(box.work)) == [".git", ".mcp.json", ".vscode"]
    assert os.listdir(box.work / ".git") == ["config"]
    assert (box.work / ".vscode/settings.json").exists()
    assert "git_commit" in result.hints


def test_what_undo_cannot_cover_is_read_only_and_the_hint_says_why(box):
    large = put(box.work / "videos/large.mov")
    command, _ = box.start("rm videos/large.mov", frozen=[large])
    box.wait(command.wait())
    uncovered = Uncovered(path=str(large), reason=Words(en="over the quota", zh="超出配额"))
    (hint,) = box.wait(command.hints([uncovered], failed=True))
    assert (large.exists(), "over the quota" in hint, f'write=["{large}"]' in hint) == (True, True, True)


def test_nothing_stands_in_the_workspace_for_protected_paths_that_do_not_exist(box):
    assert box.run("ls -A", hidden=[box.work / "a" / ".ssh"]).text == ""
    assert os.listdir(box.work) == []


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("echo {} >.mcp.json", [".mcp.json.blocked"]),
        ("mkdir .git; sleep 60", [".git.blocked"]),
        ("mkdir .deskhand; chmod 500 .", [".deskhand.blocked"]),
        ("mkdir c; touch c/mcp.json; ln -s c .cursor", [".cursor.blocked", "c"]),
    ],
)
def test_a_protected_path_that_a_command_makes_is_set_aside(box, script, left):
    assert "making a protected path" in box.run(script).breach
    assert sorted(os.listdir(box.work)) == left


def test_a_repository_may_move_but_not_be_replaced(box):
    put(box.work / "lib/.git/config", "kept")
    result = box.run("mv lib old; echo x >old/.git/config; mkdir -p lib/.git", frozen=[box.work / "lib/.git"])
    assert (box.work / "old/.git/config").read_text() == "kept"
    assert (bool(result.breach), os.listdir(box.work / "lib")) == (True, [".git.blocked"])


def test_a_link_left_at_a_protected_path_opens_nothing(box, user_home):
    put(user_home / "mcp.json")
    for name in (".git", ".vscode"):
        (box.work / name).symlink_to(user_home)
    (box.work / ".ssh").symlink_to("/usr")
    result = box.run(f"cat .git/mcp.json {user_home}/mcp.json; echo ran", hidden=[box.work / ".ssh"])
    assert ("secret" in result.text, result.text[-4:], result.breach) == (False, "ran\n", None)


def test_a_link_left_in_temp_does_not_redirect_the_next_commands_mounts(box, user_home):
    need(box.work.parts[1] == "tmp", "a test folder under /tmp")
    box.run("true")
    (temp,) = box.installation.home.path.glob("users/*/sandbox/workspaces/*/tmp")
    (temp / box.work.parts[2]).rmdir()
    (temp / box.work.parts[2]).symlink_to(user_home)
    assert box.run("touch made").code == 0
    assert (os.listdir(box.work), os.listdir(user_home)) == (["made"], [])


def test_credentials_in_the_workspace_stay_hidden_even_if_their_parent_is_renamed(box):
    hidden = [put(box.work / "a/.ssh/key").parent, put(box.work / "b/c/.netrc")]
    script = "cat a/.ssh/key b/c/.netrc; for d in a b/c b; do $1 -c \"import os; os.rename('$d', 'x')\"; done"
    assert "secret" not in box.run(script, hidden=hidden).text
    assert sorted(os.listdir(box.work)) == ["a", "b"]
    assert (box.work / "b/c/.netrc").read_text() == "secret"


def test_a_granted_file_in_a_hidden_folder_is_all_that_shows_of_it(box):
    folder, wanted = put(box.work / ".ssh/key").parent, put(box.work / ".ssh/config", "wanted")
    assert box.run("cat .ssh/*", hidden=[folder], read=[wanted]).text == "wanted"


def test_toolchains_run_without_the_tokens_or_the_home_beside_them(box, user_home, monkeypatch):
    program(user_home / ".cargo/bin/cargo", "echo cargo")
    program(user_home / ".nvm/versions/node/v1/bin/tool", 'cat "$NVM_DIR/alias"')
    put(user_home / ".nvm/alias", "nvm\n")
    program(user_home / "real/bin/linked", "echo linked")
    (user_home / "link").symlink_to("real")
    private = [".cargo/credentials.toml", ".nvm/.npmrc", ".nvm/versions/node/v1/etc/npmrc", "diary"]
    private = [put(user_home / name) for name in private]
    folders = [user_home / name for name in (".cargo/bin", ".nvm/versions/node/v1/bin", "link/bin", "", "..")]
    monkeypatch.setenv("PATH", ":".join(map(str, [*folders, "/usr/bin"])))
    monkeypatch.delenv("NVM_DIR", raising=False)
    result = box.run(f"cargo; tool; linked; cat {' '.join(map(str, private))}; touch {folders[0]}/x")
    assert result.text.startswith("cargo\nnvm\nlinked\n")
    assert "secret" not in result.text
    assert os.listdir(folders[0]) == ["cargo"]


def test_installing_into_the_private_home_works_under_pyenv(box, user_home, monkeypatch):
    install = "mkdir -p ~/.local/bin; cp /usr/bin/true ~/.local/bin/installed; pyenv-rehash"
    folder = program(user_home / ".pyenv/shims/pip", install).parent
    program(folder / "pyenv-rehash", f"touch {folder}/new")
    monkeypatch.delenv("PYENV_ROOT", raising=False)
    monkeypatch.setenv("PATH", f"{folder}:/usr/bin")
    assert box.run("pip install && installed").code == 0


def test_a_toolchain_can_be_switched_off(box, home, user_home, monkeypatch):
    folder = program(user_home / ".cargo/bin/mine", "true").parent
    monkeypatch.setenv("PATH", f"{folder}:/usr/bin")
    assert box.run("mine").code == 0
    home.settings.write_text(f'[sandbox]\nhidden_toolchains = ["{folder}"]')
    assert box.run("mine").code == 127
    (listed,) = box.wait(box.sandbox.status()).toolchains
    assert (listed.name, listed.path, listed.enabled) == ("cargo", str(folder), False)


def test_an_app_started_from_a_menu_finds_the_login_shells_toolchains(box, user_home, monkeypatch):
    folder = program(user_home / "tools/bin/mine", "true").parent
    put(user_home / ".bash_profile", f"PATH={folder}:$PATH")
    monkeypatch.setenv("SHELL", "/bin/bash")
    for name in ("TERM", "SHLVL"):
        monkeypatch.delenv(name, raising=False)
    assert box.run("mine").code == 0


def test_a_path_entry_in_the_workspace_cannot_be_pointed_at_private_files(box, user_home, monkeypatch):
    private = put(user_home / "papers/private")
    (box.work / "bin").symlink_to(private.parent)
    monkeypatch.setenv("PATH", f"{box.work}/bin:/usr/bin")
    assert "secret" not in box.run(f"cat bin/private {private}").text


def test_a_command_has_no_privileges_even_as_root(box):
    result = box.run(
        "grep -E '^(CapEff|CapBnd|NoNewPrivs)' /proc/self/status | cut -f2 | xargs;"
        "for f in /proc/sys/vm/swappiness /etc/passwd /usr; do test -w $f && echo writes $f; done;"
        "for f in /etc/shadow /etc/gshadow; do (: <$f) 2>/dev/null && echo opens $f; done;"
        "for f in /proc/[0-9]*/fd/*; do test -d $f && echo holds $f; done;"
        f"test -e /proc/{os.getpid()} && echo sees Deskhand"
    )
    assert result.text == "0000000000000000 0000000000000000 1\n"


def test_settings_carry_in_without_their_tokens(box, user_home, monkeypatch):
    need(shutil.which("git"), "git")
    put(user_home / ".npmrc", "registry=https://npm.test/\n//npm.test/:_authToken=secret\n")
    put(user_home / ".config/pip/pip.conf", "[global]\nindex-url = https://me:secret@pip.test/simple\n")
    put(user_home / ".cargo/config.toml", '[registries.a]\nindex = "https://crates.test"\ntoken = "secret"')
    put(user_home / ".gitconfig", "[user]\n\tname = 小明\n[http]\n\textraHeader = secret\n")
    monkeypatch.setenv("SSL_CERT_FILE", str(put(user_home / "ca/company.pem", "our CA")))
    monkeypatch.setenv("UV_INDEX_URL", "https://secret@uv.test/simple?key=secret")
    monkeypatch.setenv("HTTPS_PROXY", "http://me:secret@proxy.test:1")
    monkeypatch.setenv("SOME_SERVICE", "secret")
    text = box.run("env; cat $SSL_CERT_FILE; git config user.name; find ~ -type f -exec cat {} +").text
    assert "secret" not in text
    for kept in ("npm.test", "https://pip.test/simple", "crates.test", "uv.test/simple", "our CA小明"):
        assert kept in text


def test_settings_are_not_written_through_a_link_in_the_private_home(box, user_home, monkeypatch):
    victim = put(user_home / "victim", "kept")
    box.run(f"ln -s {victim} ~/.npmrc")
    put(user_home / ".npmrc", "registry=https://npm.test/\n")
    monkeypatch.setenv("LANG", "C.changed")
    assert "npm.test" in box.run("cat ~/.npmrc").text
    assert victim.read_text() == "kept"


def test_the_hosts_sockets_are_out_of_reach(box, host_server, tmp_path_factory):
    shared, abstract = tmp_path_factory.mktemp("s"), f"deskhand-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX) as named, socket.socket(socket.AF_UNIX) as unnamed:
        for listener, address in ((named, str(shared / "s")), (unnamed, f"\0{abstract}")):
            listener.bind(address)
            listener.listen()
        put(
            box.work / "probe.py",
            f"""from socket import *
print(socket().connect_ex(("127.0.0.1", {host_server.server_port})) != 0)
print(socket(AF_UNIX).connect_ex("{shared}/s") != 0, socket(AF_UNIX).connect_ex("\\0{abstract}") != 0)
print([name for _, name in if_nameindex() if name == "lo" or name.startswith(("e", "w"))])""",
        )
        assert box.run("$1 probe.py", read=[shared]).text == "True\nTrue True\n['lo']\n"


def test_the_hosts_loopback_is_reached_through_the_proxy_once_allowed(box, host_server):
    fetch = f"{FETCH} http://host.deskhand.internal:{host_server.server_port}/"
    refused = box.run(fetch)
    assert ("403" in refused.text, host_server.visits) == (True, 0)
    assert f'hosts=["localhost:{host_server.server_port}"]' in refused.hints
    box.allowed.add(f"localhost:{host_server.server_port}")
    assert box.run(fetch).text == "from the host\n"


def test_a_command_cannot_borrow_the_proxy_of_one_beside_it(box, host_server):
    name = f"localhost:{host_server.server_port}"
    _, output = box.start("echo ${http_proxy##*@}; sleep 60", allowed={name})
    box.until(lambda: output.endswith(b"\n"))
    theirs = f"${{http_proxy%@*}}@{output.decode().strip()}"
    result = box.run(f"http_proxy={theirs} no_proxy= NO_PROXY= {FETCH} http://{name}/")
    assert ("407" in result.text, host_server.visits) == (True, 0)


def test_a_server_is_open_to_its_workspace_and_to_the_user_by_name_only(box, tmp_path):
    put(box.work / "index.html", "from inside")
    _, output = box.start("$1 -u -m http.server 8123 --bind 127.0.0.1")
    box.until(lambda: b"Serving" in output)
    assert box.run(f"{FETCH} http://localhost:8123/").text == "from inside\n"
    (other := tmp_path / "other").mkdir()
    assert "refused" in box.run(f"{FETCH} http://localhost:8123/", work=other).text
    (server,) = box.wait(box.sandbox.servers(box.work))
    url = urlsplit(server.url)

    def visit(host):
        with socket.create_connection(("127.0.0.1", url.port)) as connection:
            connection.sendall(f"GET / HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
            answers.append(connection.makefile().read())

    answers = []
    for count, host in enumerate((url.netloc, f"localhost:{url.port}"), 1):
        threading.Thread(target=visit, args=[host]).start()
        box.until(lambda count=count: len(answers) == count)
    assert (server.port, url.hostname.endswith(".localhost")) == (8123, True)
    assert (answers[0].endswith("from inside"), answers[1].startswith("HTTP/1.1 404")) == (True, True)


@pytest.mark.parametrize(
    ("script", "limit"),
    [
        ("$1 -c 'import time; held = b\"x\" * 2**27; time.sleep(60)'", "64 MB of memory"),
        ("for n in $(seq 24); do (setsid sleep 60 &); done; sleep 60", "16 processes"),
    ],
)
def test_a_command_over_a_limit_is_ended(box, home, script, limit):
    home.settings.write_text("[sandbox]\nmemory_mb = 64\nprocesses = 16")
    assert limit in box.run(script).breach


def test_reserving_memory_is_not_using_it(box, home):
    home.settings.write_text("[sandbox]\nmemory_mb = 64")
    result = box.run("$1 -c 'import mmap, time; held = mmap.mmap(-1, 2**30); time.sleep(0.4)'")
    assert (result.code, result.breach) == (0, None)


def running_in(folder):
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            found += [process] if process.cwd() == str(folder) and process.name() == "sleep" else []
    return found


def test_nothing_outlives_its_command(box):
    command, _ = box.start("env -i setsid sleep 60 >/dev/null 2>&1 & until [ -e go ]; do :; done")
    box.until(lambda: running_in(box.work))
    put(box.work / "go")
    box.wait(command.wait())
    box.wait(command.end())
    assert running_in(box.work) == []


def test_nothing_outlives_a_deskhand_that_is_killed(box, cli, model):
    model.script.append(step("shell", command="setsid sleep 60; :"))
    deskhand = cli.spawn("run", "Go")
    eventually(lambda: running_in(box.work))
    family = psutil.Process(deskhand.pid).children(recursive=True)
    deskhand.kill()

    def is_gone(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    assert eventually(lambda: all(map(is_gone, family)))


def test_a_workspaces_own_environment_finds_its_python(box):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", box.work / ".venv"], check=True)
    assert box.run(".venv/bin/python -c 'import ssl, sys; print(sys.prefix)'").text == f"{box.work}/.venv\n"


def test_a_workspaces_environment_leads_to_a_python_and_to_nothing_else(box, user_home):
    (link := box.work / ".venv/bin/python").parent.mkdir(parents=True)
    link.symlink_to(program(user_home / "python/bin/python3", "echo runs"))
    put(user_home / "python/lib/python3.13/os.py")
    assert box.run(".venv/bin/python").text == "runs\n"
    link.unlink()
    link.symlink_to(put(user_home / "project/bin/private"))
    assert "secret" not in box.run("cat .venv/bin/python").text
