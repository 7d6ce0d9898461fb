"""Clean-up frees space, and spares what is still needed."""

import os
import time

import pytest

from deskhand.base.problems import Conflict
from deskhand.guard.checkpoints import contents
from support.programs import posix_only
from support.trees import tree

pytestmark = posix_only


def test_old_runs_expire_except_each_conversations_latest(keeper, work, monkeypatch):
    keeper.step("head -c 3000000 /dev/urandom > a", run="old")
    keeper.step("echo 1 > a", run="older")
    keeper.step("echo 2 > a", run="latest")
    keeper.step("true", run="idle")
    keeper.step("echo 1 > b", run="only", conversation="other")
    size, later = keeper.size(), time.time() + 31 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    keeper.step("true", run="today")
    assert keeper.size() < size - 2_500_000
    assert [keeper.standing(run).expired for run in ("old", "latest", "only")] == [True, False, False]
    with pytest.raises(Conflict, match="cleaned up"):
        keeper.undo("old")
    keeper.undo("latest")
    assert (work / "a").read_text() == "1\n"


def test_the_oldest_runs_make_room_under_the_quota(keeper, home):
    home.settings.write_text("[undo]\nquota_mb = 4\n")
    for number in range(10):
        keeper.step("head -c 200000 /dev/urandom > a; head -c 500000 /dev/urandom > b", run=str(number))
        keeper.size()
        assert keeper.survey.unprotected == []
    assert keeper.size() < 4.5 * 2**20
    assert [keeper.standing(run).expired for run in ("0", "9")] == [True, False]


def test_another_folders_copies_make_room_and_are_taken_again_when_needed(keeper, home, work):
    home.settings.write_text("[undo]\nquota_mb = 1\n")
    for name in ("one", "two"):
        (work / name).mkdir()
        (work / name / "data").write_bytes(os.urandom(700_000))
    before = tree(work)
    for name in ("one", "two", "one"):
        keeper.step("true", name)
        keeper.size()
    keeper.step("rm one/data", "one")
    keeper.undo()
    assert tree(work) == before


def test_an_open_step_keeps_what_it_captured(keeper, other, home, work):
    home.settings.write_text("[undo]\nquota_mb = 1\n")
    (work / "a").write_bytes(data := os.urandom(900_000))
    step = keeper.begin("a")
    (work / "a").write_text("new")
    other.wait(other.checkpoints.clean_up())
    keeper.finish(step)
    keeper.undo()
    assert (work / "a").read_bytes() == data


def test_packs_shrink_to_what_is_still_needed(keeper, work, monkeypatch):
    monkeypatch.setattr(contents, "BATCH_BYTES", 2_000_000)
    for number in range(100):
        (work / f"{number:02}").write_bytes(os.urandom(50_000))
    keeper.step("rm ?[1-9]", run="old")
    before = tree(work)
    keeper.step("rm ?0")
    later = time.time() + 31 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    keeper.step("true", run="today")
    assert keeper.size() < 1_000_000
    keeper.undo()
    assert tree(work) == before
