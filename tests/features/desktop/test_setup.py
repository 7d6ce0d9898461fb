import json
import os
import plistlib
import shutil
import subprocess
import sys

import pytest

from deskhand.features.desktop import autostart, command
from deskhand.features.desktop.installed import App
from deskhand.features.desktop.settling import settle_in
from support.programs import Server, eventually, is_running, need, pids_in, posix_only

pytestmark = posix_only
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has desktop entries.")

AWKWARD = '我的 apps 100% "new" $HOME `id` it\'s a\\b'


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def introduce(monkeypatch, folder, packaged=True):
    said = {"launch": [str(folder / "Deskhand")], "backend": str(folder / "backend/deskhand")}
    monkeypatch.setenv("DESKHAND_APP", json.dumps(said | {"packaged": packaged}))


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    (user := tmp_path.resolve() / "user").mkdir()
    for name in ("XDG_CONFIG_HOME", "APPIMAGE", "APPDIR", "SHELL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(user))
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    introduce(monkeypatch, user / AWKWARD)
    program(user / AWKWARD / "backend/deskhand", 'printf "[%s]" "$@"; cat; exit 3')
    return user


def run(user, *arguments):
    done = subprocess.run([user / ".local/bin/deskhand", *arguments], input=b"in", capture_output=True)
    return done.returncode, (done.stdout + done.stderr).decode()


def test_the_command_passes_everything_on_and_can_be_removed(server, user):
    assert server.http.get("/api/desktop").json()["command"]["state"] == "absent"
    installed = server.http.put("/api/desktop/command").json()["command"]
    assert (installed["state"], installed["on_path"]) == ("installed", False)
    assert run(user, "run", "a b", "") == (3, "[run][a b][]in")
    assert server.http.delete("/api/desktop/command").json()["command"]["state"] == "absent"
    assert list((user / ".local/bin").iterdir()) == []


@pytest.mark.parametrize("kind", ["file", "dangling link", "folder"])
def test_a_strangers_file_is_neither_replaced_nor_removed(server, user, kind):
    path = program(user / ".local/bin/deskhand", "echo theirs")
    if kind != "file":
        path.unlink()
        path.mkdir() if kind == "folder" else path.symlink_to(user / "gone")
    before = path.lstat()
    refused = server.http.put("/api/desktop/command")
    assert refused.status_code == 409
    assert "move it away" in refused.json()["problem"]["en"]
    assert server.http.delete("/api/desktop/command").json()["command"]["state"] == "foreign"
    assert (path.lstat().st_ino, path.lstat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_another_deskhand_earlier_on_the_path_is_pointed_out(user, monkeypatch):
    command.install(App.locate())
    monkeypatch.setenv("PATH", f"{user}/other:{user}/.local/bin/")
    assert (command.status().on_path, command.status().found) == (True, None)
    other = program(user / "other/deskhand", "")
    assert command.status().found == str(other)


def test_an_appimages_command_mounts_it_for_one_call_and_follows_an_update(user, monkeypatch):
    def start_from(name):
        # As the real one does: says where it is mounted, and stays until it is ended.
        mounting = 'test "$1" = --appimage-mount || exit; echo $$ >~/pid; echo ~/mounted; exec sleep 600'
        monkeypatch.setenv("APPIMAGE", str(program(user / AWKWARD / name, mounting)))
        monkeypatch.setenv("APPDIR", str(user / f".mount_{name}"))
        introduce(monkeypatch, user / f".mount_{name}")
        settle_in()

    (user / AWKWARD).rename(user / "mounted")
    start_from("1.AppImage")
    command.install(App.locate())
    assert run(user, "a b") == (3, "[a b]in")
    (mounter,) = pids_in(user / "pid")
    eventually(lambda: not is_running(mounter))

    (user / AWKWARD / "1.AppImage").unlink()
    assert "open the Deskhand app once" in run(user)[1]
    start_from("2.AppImage")
    assert run(user, "list") == (3, "[list]in")


def test_a_clone_leaves_the_installed_apps_command_alone(user, monkeypatch):
    command.install(App.locate())
    introduce(monkeypatch, user / "clone", packaged=False)
    settle_in()
    assert run(user, "list") == (3, "[list]in")


def test_another_programs_appimage_is_not_taken_for_ours(user, monkeypatch):
    monkeypatch.setenv("APPIMAGE", str(user / "Editor.AppImage"))
    monkeypatch.setenv("APPDIR", str(user / ".mount_Editor"))
    assert App.locate().launch == [str(user / AWKWARD / "Deskhand")]


@linux_only
def test_the_desktop_starts_the_app_hidden_from_any_path(server, user):
    need(shutil.which("gio"), "gio, from libglib2.0-bin")
    program(user / AWKWARD / "Deskhand", 'printf "[%s]" "$@" >~/started')
    assert server.http.put("/api/desktop/login").json()["starts_at_login"]
    (entry,) = (user / ".config/autostart").iterdir()
    subprocess.run(["gio", "launch", entry], check=True, env={"HOME": str(user), "PATH": os.defpath})
    eventually(lambda: (user / "started").exists() and (user / "started").read_text() == "[--hidden]")
    assert not server.http.delete("/api/desktop/login").json()["starts_at_login"]
    assert not entry.exists()


@linux_only
def test_the_entry_follows_a_moved_app_unless_the_desktop_switched_it_off(user, monkeypatch):
    autostart.turn_on(App.locate())
    (entry,) = (user / ".config/autostart").iterdir()
    introduce(monkeypatch, user / "moved")
    settle_in()
    assert f'Exec="{user}/moved/Deskhand" "--hidden"' in entry.read_text()
    entry.write_text(entry.read_text() + "Hidden=true\n")
    settle_in()
    assert not autostart.is_on()


@pytest.mark.parametrize("own", [[], [f"--home=/{AWKWARD}"]])
def test_opening_another_home_folder_leaves_the_login_item_alone(user, monkeypatch, own):
    def open_app(*launch):
        monkeypatch.setenv("DESKHAND_APP", json.dumps({"launch": launch, "backend": "/b", "packaged": True}))
        settle_in()
        return entry.read_text()

    autostart.turn_on(App(["/first", *own], user, packaged=True))
    (entry,) = user.rglob("*login*")
    before = entry.read_text()
    assert open_app("/first", f"--home=/{AWKWARD[:4]}") == open_app("/first") == before
    assert open_app("/moved", *own) == before.replace("/first", "/moved")


def test_a_launch_agent_keeps_its_arguments_whole():
    agent = plistlib.loads(autostart.launch_agent([f"/<{AWKWARD}>&", "--hidden"]))
    assert (agent["ProgramArguments"], agent["RunAtLoad"]) == ([f"/<{AWKWARD}>&", "--hidden"], True)


def test_a_backend_without_the_app_refuses(cli, model, monkeypatch):
    monkeypatch.delenv("DESKHAND_APP")
    with Server(cli) as server:
        assert "Only the desktop app" in server.http.put("/api/desktop/login").json()["problem"]["en"]


def test_an_app_started_from_a_menu_takes_the_login_shells_path(user, monkeypatch):
    tool = program(user / "my tools/mine", "")
    (user / ".bash_profile").write_text("printf 'Hi \\377'; echo oops >&2; PATH=~/'my tools':$PATH")
    monkeypatch.setenv("SHELL", "/bin/bash")
    for name in ("TERM", "SHLVL"):
        monkeypatch.delenv(name, raising=False)
    settle_in()
    assert shutil.which("mine") == str(tool)
