"""Changes that no finished step of the run accounts for."""

import os
import subprocess
import sys

import pytest

from deskhand.base.problems import Problem
from support.mock_model import step
from support.programs import eventually, posix_only, read_until

pytestmark = posix_only
JOB = step(
    "shell", command="until [ -e go ]; do sleep 0.02; done; rm kept go; touch done; sleep 60", background=True
)


def undo(desk, conversation, **request):
    return desk.local.call("POST", f"/conversations/{conversation}/undo", request)


def let_it_go(desk):
    (desk.work / "go").touch()
    eventually((desk.work / "done").exists)


@pytest.fixture(autouse=True)
def kept(desk):
    desk.trust()
    (desk.work / "kept").write_text("precious")


def test_what_a_job_does_between_steps_is_on_the_receipt_as_uncertain_and_can_be_undone(desk):
    run = desk.run(JOB, step("ask_user", question="Go on?"), step("write_file", path="later", content=""))
    let_it_go(desk)
    (receipt,) = desk.answer(run, text="Yes").of("receipt")
    assert {(f["shown"], f["uncertain"]) for f in receipt["files"]} >= {("kept", True), ("done", True)}
    assert len(undo(desk, run.conversation)["unconfirmed"]) >= 2
    undo(desk, run.conversation, uncertain=True)
    assert [path.read_text() for path in desk.work.iterdir()] == ["precious"]


def test_a_job_is_watched_after_its_run_and_no_longer_once_it_has_ended(desk):
    run = desk.run(JOB)
    let_it_go(desk)
    desk.stop(run)
    eventually(lambda: desk.log(run.conversation)[-1]["type"] == "files_changed")
    (desk.work / "mine").touch()
    undo(desk, run.conversation, uncertain=True)
    assert sorted(os.listdir(desk.work)) == ["kept", "mine"]


def test_undo_after_a_kill_is_about_the_run_that_was_killed(cli, model, desk):
    first = desk.run(step("write_file", path="good", content=""))
    model.script += [step("shell", command="rm kept; echo begun; sleep 60")]
    process = cli.spawn("run", "More", "--conversation", first.conversation, "--json")
    read_until(process, lambda event: event.get("stream") == "output")
    process.kill()
    process.wait()
    assert cli("undo", first.conversation, "--uncertain").returncode == 0
    assert sorted(os.listdir(desk.work)) == ["good", "kept"]


def test_a_project_that_is_also_an_environment_is_covered(desk):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", desk.work / "tool"], check=True)
    (desk.work / "tool/main.py").write_text("code")
    undo(desk, desk.call("shell", command="rm tool/main.py")["conversation"])
    assert (desk.work / "tool/main.py").read_text() == "code"


def test_a_deleted_environment_is_named_as_beyond_undo(desk):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", desk.work / "env"], check=True)
    run = desk.run(step("shell", command="rm -r env"))
    (receipt,) = run.of("receipt")
    assert (receipt["files"][0]["lost"], receipt["final"][-1]["en"]) == (True, "Deleting env")
    with pytest.raises(Problem, match="no run nothing"):
        undo(desk, run.conversation, run="nothing")
