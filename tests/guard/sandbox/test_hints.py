"""Hints come when something was blocked, and name only requests that can succeed."""

import json
import re
import shutil
import subprocess

import pytest

from deskhand.guard.sandbox import hints
from support.mock_model import step
from support.programs import need

pytestmark = pytest.mark.usefixtures("bubblewrap")

GIT = "git status --short && git diff --stat && git log --format=%s"


def git(folder, *arguments):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.test"]
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)


def repository(top):
    need(shutil.which("git"), "git")
    (top / "part").mkdir(parents=True)
    for name in ("beside", "part/inside"):
        (top / name).write_text("1\n")
    git(top, "init")
    git(top, "add", "beside", "part")
    git(top, "commit", "-m", "first")
    return top.resolve()


def told(desk, command, mode="execute"):
    return desk.run(step("shell", command=command), {"text": "Done"}, mode=mode).results[0]["text"]


def to_read(hint):
    return json.loads(re.search(r"read=(\[.*?\])", hint)[1])


def test_a_block_is_explained_although_the_exit_code_is_zero(desk):
    repository(desk.work)
    assert "git_add" in told(desk, "git add . 2>&1 | tail -3")
    (desk.work / ".mcp.json").write_text("{}")
    text = told(desk, "rm .mcp.json; seq 300")
    assert to_read(text.replace("write=", "read=")) == [str(desk.work / ".mcp.json")]


def test_ordinary_output_gets_no_hint(desk):
    (desk.work / "notes").write_text(
        "Mind that '/usr' is a read-only file system here.\n"
        "cat: /var/log/x: No such file or directory\nconnection refused\n"
    )
    assert "[Sandbox" not in desk.call("shell", command="cat notes")["text"]


def test_success_is_not_analysed(desk, monkeypatch):
    monkeypatch.delattr(hints, "explain")
    assert desk.call("shell", command="echo fine")["text"] == "fine\n"


@pytest.mark.parametrize("kind", ["subfolder", "worktree", "subfolder of a worktree"])
def test_the_hinted_paths_make_git_work(box, tmp_path, kind):
    top, linked = repository(tmp_path / "project"), tmp_path.resolve() / "linked"
    git(top, "worktree", "add", linked)
    work, wanted = {
        "subfolder": (top / "part", [top]),
        "worktree": (linked, [top / ".git"]),
        "subfolder of a worktree": (linked / "part", [linked, top / ".git"]),
    }[kind]
    next(work.rglob("inside")).write_text("2\n")
    for command in ("git status", "git diff", "git log"):
        assert to_read(box.run(command, work=work).hints) == list(map(str, wanted))
    result = box.run(GIT, work=work, read=wanted)
    assert (result.code, result.hints, result.text.split()[-1]) == (0, "", "first")
    assert ("inside" in result.text, "beside" in result.text) == (True, False)


def test_of_a_repository_that_is_the_home_folder_only_the_history_is_named(box, user_home):
    work = repository(user_home) / "part"
    assert to_read(box.run(GIT, work=work).hints) == [str(user_home / ".git")]
    result = box.run("git status -s -- . && git log --format=%s -- .", work=work, read=[user_home / ".git"])
    assert result.text == "first\n"


def test_a_planted_pointer_to_what_is_no_repository_is_not_passed_on(box, user_home):
    (box.work / ".git").write_text(f"gitdir: {user_home}\n")
    assert "read=" not in box.run("git status").hints


def test_plan_mode_is_not_sent_to_ask_for_changes(desk, tmp_path):
    repository(desk.work)
    (tmp_path / "outside").touch()
    text = told(desk, f"touch new; git add .; cat {tmp_path}/outside", mode="plan")
    assert text.count("cannot be had") == 2
    assert to_read(text) == [str(tmp_path / "outside")]
    assert not re.search("write=|with write|unconfined=", text)


def test_what_is_always_refused_is_said_to_be_so(desk, home, tmp_path):
    other = repository(tmp_path / "other")
    (desk.work / "payroll").write_text("1")
    home.settings.write_text(
        (home.settings.read_text() if home.settings.exists() else "")
        + f'\n[[rules]]\nkind = "path"\npattern = "{desk.work / "payroll"}"\naction = "off"\n'
    )
    for command in (f"cat {home.settings}", f"touch {other}/.git/new", "echo 2 >payroll"):
        text = told(desk, command)
        assert ("cannot be had" in text, "ask with" in text) == (True, False), text
