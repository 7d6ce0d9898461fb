import shutil

import pytest

from deskhand.base.problems import Problem
from deskhand.guard.sandbox import bubblewrap as linux
from deskhand.guard.sandbox import service
from deskhand.guard.sandbox.service import Sandbox
from support.mock_model import step


@pytest.fixture
def programs(tmp_path, monkeypatch, bubblewrap):
    """Puts scripts in the place of the sandbox's programs."""
    (folder := tmp_path / "programs").mkdir()

    def install(name, script):
        (folder / name).write_text(f"#!/bin/bash\n{script}\n")
        (folder / name).chmod(0o755)

    for name in linux.PACKAGES:
        install(name, f'exec {shutil.which(name)} "$@"')
    monkeypatch.setattr(linux, "PROGRAM_FOLDERS", str(folder))
    return install


def test_a_pass_is_kept_across_processes_until_something_changes(box, home, monkeypatch):
    tests, self_test = [], service.self_test
    monkeypatch.setattr(service, "self_test", lambda *given: tests.append(given) or self_test(*given))
    monkeypatch.setenv("PATH", "")

    def tests_after_status(**options):
        assert box.wait(Sandbox(box.installation.account()).status(**options)).works
        return len(tests)

    assert [tests_after_status(), tests_after_status(), tests_after_status(again=True)] == [1, 1, 2]
    home.settings.write_text("[sandbox]\nmemory_mb = 999")
    assert tests_after_status() == 3


def test_without_bubblewrap_commands_ask_and_say_why(desk, monkeypatch, tmp_path, bubblewrap):
    monkeypatch.setattr(linux, "PROGRAM_FOLDERS", str(tmp_path))
    run = desk.run(step("shell", command="touch made"))
    (effect,) = run[-1]["request"]["items"][0]["effects"]
    assert (effect["kind"], effect["preview"]["confined"]) == ("unconfined", False)
    assert "apt install bubblewrap" in effect["why"]["en"]
    assert not (desk.work / "made").exists()


def test_a_system_that_forbids_namespaces_is_named(box, programs):
    programs("bwrap", "echo 'bwrap: No permissions to create new namespace' >&2; exit 1")
    status = box.wait(box.sandbox.status())
    assert (status.works, "No permissions to create" in status.problem.zh) == (False, True)
    with pytest.raises(Problem, match="bubblewrap"):
        box.run("touch made")


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ('while [ "$1" != --chdir ]; do shift; done; cd "$2"\n'
         'while [ "$1" != -- ]; do shift; done; shift; exec "$@"', "wrote where it may not"),
        ('shift 3; exec "$@"', "made a connection"),
    ],
)  # fmt: skip
def test_a_sandbox_that_does_not_confine_fails(box, programs, script, fault):
    programs("nsenter", script)
    assert fault in box.wait(box.sandbox.status()).problem.en


def test_a_sandbox_that_breaks_after_passing_runs_nothing_and_is_tested_again(box, programs):
    assert box.run("true").code == 0
    programs("bwrap", "echo 'bwrap: No permissions to create new namespace' >&2; exit 1")
    assert box.run("touch made").code == 1
    assert not (box.work / "made").exists()
    assert not box.wait(box.sandbox.status()).works
