import re
import shutil
import subprocess
import sys

import pytest

from deskhand.features.shell import execution
from deskhand.features.shell.programs import find_shell
from support.mock_model import step
from support.programs import eventually, is_running, need, pids_in, posix_only

pytestmark = posix_only


@pytest.fixture(params=["confined", "unconfined"])
def desk(request, desk):
    if request.param == "unconfined":
        desk.trust()
    else:
        need(sys.platform == "darwin" or shutil.which("bwrap"), "bubblewrap")
    return desk


# A process id from inside the sandbox means nothing outside it.
unconfined = pytest.mark.parametrize("desk", ["unconfined"], indirect=True)


def test_a_command_runs_in_the_workspace_and_reports_its_exit_code(desk):
    result = desk.call("shell", command="pwd; echo 错误 >&2; read nothing; exit 3")
    assert result["text"] == f"{desk.work}\n错误\n[exit code 3]"
    assert (result["outcome"], result["previews"][0]["exit_code"]) == ("error", 3)


def test_output_is_shown_while_the_command_still_runs(desk):
    command = step("shell", command="echo early; until [ -e go ]; do sleep 0.02; done; echo late")
    run = desk.run(command, mode="auto", until=lambda frame: frame["type"] == "delta")
    assert run[-1]["text"] == "early\n"
    (desk.work / "go").touch()
    assert desk.resume(run).results[0]["text"] == "early\nlate\n"


@unconfined
def test_a_timeout_ends_the_tree_and_keeps_the_output(desk):
    result = desk.call("shell", command="echo so far; sleep 60 & echo $! >pids; wait", timeout=1)
    assert result["text"].startswith("so far\n[Timed out after 1 s")
    assert not is_running(*pids_in(desk.work / "pids"))


@unconfined
def test_what_a_command_leaves_running_neither_holds_it_nor_outlives_it(desk):
    assert desk.call("shell", command="sleep 60 & echo $! >pids")["outcome"] == "ok"
    assert not is_running(*pids_in(desk.work / "pids"))


def test_long_output_keeps_its_head_and_tail_and_is_saved_whole(desk):
    result = desk.call("shell", command="seq 200000")
    text = result["text"]
    assert (text[:4], text[-7:], len(text) < 30_000) == ("1\n2\n", "200000\n", True)
    path = re.search(r"the whole in (.+) …", text)[1]
    middle = desk.call("read_file", path=path, offset=100_000, limit=1, conversation=result["conversation"])
    assert middle["text"].startswith("100000\n\n[Lines 100000-100000 of 200,000.")


def test_endless_output_is_ended(desk, monkeypatch):
    monkeypatch.setattr(execution, "OUTPUT_MB", 1)
    assert "Ended for writing over 1 MB" in desk.call("shell", command="yes")["text"]


def test_keys_are_not_in_a_commands_environment(desk):
    text = desk.call("shell", command="env")["text"]
    assert "PATH=" in text
    assert "sk-test" not in text


@unconfined
def test_a_background_job_can_be_polled_and_ended(desk):
    command = "echo $$ >pids; echo one; until [ -e go ]; do sleep 0.02; done; echo two; sleep 60"
    started = desk.call("shell", command=command, background=True)
    job, here = re.search(r"job-\w+", started["text"])[0], started["conversation"]
    (desk.work / "go").touch()
    polled = desk.call("job_output", job=job, wait=1, conversation=here)
    assert re.findall("one|two", started["text"] + polled["text"]) == ["one", "two"]
    assert "is running" in desk.call("job_output", conversation=here)["text"]
    assert "no job" in desk.call("job_stop", job=job)["text"]
    assert "was stopped" in desk.call("job_stop", job=job, conversation=here)["text"]
    assert not is_running(*pids_in(desk.work / "pids"))


def test_a_job_that_ends_reports_its_exit_code(desk):
    started = desk.call("shell", command="sleep 0.5; exit 7", background=True)
    job = re.search(r"job-\w+", started["text"])[0]
    assert "code 7" in desk.call("job_output", job=job, wait=30, conversation=started["conversation"])["text"]


@unconfined
def test_stop_ends_background_jobs_too(desk):
    run = desk.run(step("shell", command="echo $$ >pids; sleep 60", background=True), mode="auto")
    (pid,) = pids_in(desk.work / "pids")
    assert is_running(pid)
    desk.stop(run)
    assert not is_running(pid)


def test_python_imports_from_the_workspace_and_shows_the_failing_line(desk):
    (desk.work / "mine.py").write_text("VALUE = '你好'", encoding="utf-8")
    result = desk.call("python", code="import mine\nprint(mine.VALUE)\nmine.missing()")
    assert result["text"].startswith("你好\nTraceback")
    assert "    mine.missing()" in result["text"]


def test_python_prefers_the_workspaces_environment(desk):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", desk.work / ".venv"], check=True)
    assert desk.call("python", code="import sys; print(sys.prefix)")["text"] == f"{desk.work / '.venv'}\n"


@unconfined
@pytest.mark.parametrize("name", ["bash", "zsh", "sh"])
def test_each_shell_runs_commands(desk, monkeypatch, tmp_path, name):
    need(shutil.which(name), f"{name} on the PATH")
    (tmp_path / name).symlink_to(shutil.which(name))
    monkeypatch.setattr("os.defpath", str(tmp_path))
    assert find_shell({"PATH": str(tmp_path)}).name == name
    monkeypatch.setenv("PATH", str(tmp_path))
    assert desk.call("shell", command="echo $((6 * 7))")["text"] == "42\n"
    assert f"shell: {name}" in desk.model.requests[0]["messages"][0]["content"]


def test_the_user_can_list_and_end_background_jobs(desk):
    desk.trust()
    jobs = f"/conversations/{desk.call('shell', command='sleep 60', background=True)['conversation']}/jobs"
    (job,) = desk.local.call("GET", jobs)
    assert job["command"] == "sleep 60"
    desk.local.call("DELETE", f"{jobs}/{job['id']}")
    assert desk.local.call("GET", jobs) == []


def test_commands_die_with_deskhand_even_if_an_earlier_watchdog_was_killed(work):
    program = """
import asyncio, os, psutil
from deskhand.base.processes import ProcessTree
async def start():
    return await ProcessTree.start(["sleep", "60"], ".", os.environ, print)
async def main():
    first = await start()
    [watchdog] = [child for child in psutil.Process().children() if child.pid != first.pid]
    watchdog.kill()
    watchdog.wait()
    second, third = await start(), await start()
    await second.end()
    print(first.pid, third.pid, flush=True)
    os._exit(0)
asyncio.run(main())
"""
    first, third = map(int, subprocess.check_output([sys.executable, "-c", program], cwd=work).split())
    assert eventually(lambda: not is_running(first) and not is_running(third))


def test_a_command_never_runs_if_deskhand_dies_before_its_watchdog_knows_of_it(work):
    program = """
import asyncio, os
from deskhand.base import processes
processes.end_with_us = lambda pid: (print(pid, flush=True), os._exit(0))
asyncio.run(processes.ProcessTree.start(["touch", "ran"], ".", os.environ, print))
"""
    pid = int(subprocess.check_output([sys.executable, "-c", program], cwd=work))
    assert eventually(lambda: not is_running(pid))
    assert not (work / "ran").exists()
