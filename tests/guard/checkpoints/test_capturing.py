"""What a checkpoint covers, what it names instead, and what it costs in space."""

import asyncio
import os
import shutil
import socket
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from deskhand.guard.checkpoints import reading, scan, scout, stamps, versions
from deskhand.guard.checkpoints.service import StepId
from support.programs import posix_only
from support.trees import sh, tree

pytestmark = posix_only
TAG = "echo 'Signature: 8a477f597d28d172789f06886806bc55'"


def test_a_step_that_changes_nothing_has_no_event(keeper, work):
    sh(work, "echo a > a")
    assert keeper.step("cat a; touch a; echo b > b; rm b") is None


def test_a_file_tool_captures_only_its_own_paths_and_the_folders_it_makes(keeper, work):
    (work / "large").write_bytes(os.urandom(3_000_000))
    before = tree(work)
    keeper.step("mkdir -p a/b; echo new > a/b/c; echo not mine > other", "a/b/c")
    assert keeper.changed() == ["a", "a/b", "a/b/c"]
    assert keeper.size() < 500_000
    keeper.undo()
    (work / "other").unlink()
    assert tree(work) == before


def test_a_rewrite_that_keeps_size_and_time_is_seen(keeper, work):
    sh(work, "echo one > a; touch -r a time")
    time.sleep(0.1)
    keeper.step("echo two > a; touch -r time a")
    assert keeper.changed() == ["a"]


def test_a_rewrite_within_one_tick_of_the_clock_is_seen(keeper, work, monkeypatch):
    def without_times(status):
        return status.st_ino, status.st_size, 0, status.st_mode, 0

    monkeypatch.setattr(versions, "FINE_TICK_NS", 60 * 10**9)
    monkeypatch.setattr(stamps, "_stamped", without_times)
    monkeypatch.setattr(scan, "mark_of", without_times)
    monkeypatch.setattr(reading, "mark_of", without_times)
    sh(work, "echo one > a")
    keeper.step("echo two > a")
    assert keeper.changed() == ["a"]


def test_unchanged_files_are_not_read_again(keeper, work, monkeypatch):
    sh(work, "mkdir d; echo a > a; echo b > d/b; echo c > d/c")
    monkeypatch.setattr(versions, "COARSE_TICK_NS", versions.FINE_TICK_NS)
    time.sleep(0.1)
    keeper.step("true")
    read, original = [], reading.Reader.read
    monkeypatch.setattr(reading.Reader, "read", lambda self, *a: read.append(a[0]) or original(self, *a))
    keeper.step("echo more >> d/b")
    assert read == ["b"]


@pytest.fixture
def scouted(keeper, work, monkeypatch):
    """The folders that a scan took the scout's word for. The scout is given time to finish first."""
    start, stamp, vouched = scout.Scout.start, scout.Scout.stamp, {}

    def start_and_wait(self, folders):
        start(self, folders)
        self._process.wait()

    def record(self, folder):
        vouched[keeper.name(folder.path)] = stamp(self, folder)
        return vouched[keeper.name(folder.path)]

    sh(work, "for d in a b c d e e/f; do mkdir $d; echo one > $d/file; done")
    monkeypatch.setattr(versions, "COARSE_TICK_NS", versions.FINE_TICK_NS)
    time.sleep(0.1)
    keeper.step("true")
    monkeypatch.setattr(scan, "is_worthwhile", bool)
    monkeypatch.setattr(scout.Scout, "start", start_and_wait)
    monkeypatch.setattr(scout.Scout, "stamp", record)
    return vouched


def test_a_scout_misses_no_change(keeper, work, scouted):
    before = tree(work)
    keeper.step(
        "cp -p a/file was; echo two > a/file; touch -r was a/file; rm was; "
        "touch b/new; rm -r c; mv e g; ln -s g e"
    )
    moved = [top + path for top in "eg" for path in ("", "/f", "/f/file", "/file")]
    assert keeper.changed() == ["a/file", "b/new", "c", "c/file", *moved]
    assert scouted["d"]
    keeper.undo()
    assert tree(work) == before


def test_a_scout_does_not_vouch_for_a_file_that_the_scan_leaves_out(keeper, work, scouted):
    sh(work, "echo secret > d/.netrc")
    time.sleep(0.1)
    keeper.step("true", "d/.netrc", ".")
    keeper.step("true")
    assert scouted["a"]
    assert not scouted["d"]


def test_a_scout_that_fails_changes_nothing(keeper, scouted, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    keeper.step("echo two > e/f/file")
    assert keeper.changed() == ["e/f/file"]


def test_the_store_grows_with_what_changed(keeper, work):
    for number in range(1500):
        (work / f"file-{number}").write_text(str(number) * 50)
    (work / "large").write_bytes(os.urandom(5_000_000))
    for number in range(3):
        keeper.step(f"echo {number} > file-1")
        time.sleep(0.05)  # a file that settles between steps takes room for one more listing, which is reused
    size = keeper.size()
    for number in range(20):
        keeper.step(f"echo {number} > file-2; mv large* large{number}", run=f"run-{number}")
    assert keeper.size() - size < 200_000


def test_a_sparse_file_stays_sparse(keeper, work):
    with open(work / "disk.img", "wb") as file:
        file.write(b"start")
        file.truncate(64 * 2**20)
    before = tree(work)
    keeper.step("rm disk.img")
    keeper.undo()
    assert tree(work) == before
    assert keeper.size() < 3 * 2**20 > (work / "disk.img").stat().st_blocks * 512


def test_sockets_are_ignored_and_pipes_do_not_block(keeper, work, monkeypatch):
    monkeypatch.chdir(work)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("socket")
        os.mkfifo("pipe")
        before = tree(work)
        keeper.step("rm pipe")
        assert keeper.changed() == ["pipe"]
        keeper.undo()
        assert tree(work) == before


def test_regenerable_folders_are_known_by_their_markers_and_named(keeper, work):
    sh(work, "mkdir -p env target app/node_modules node_modules build fake; touch env/pyvenv.cfg")
    sh(work, f"{TAG} > target/CACHEDIR.TAG; echo no > fake/CACHEDIR.TAG; touch app/package.json")
    event = keeper.step(
        "for d in env target app/node_modules node_modules build fake; do echo x > $d/x; done"
    )
    assert keeper.changed() == ["build/x", "fake/x", "node_modules/x"]
    assert set(keeper.reasons(event.skipped)) == {"env", "target", "app/node_modules"}


def test_a_file_tool_is_covered_inside_a_regenerable_folder(keeper, work):
    sh(work, "mkdir env; touch env/pyvenv.cfg; echo old > env/site.py")
    keeper.step("echo new > env/site.py", "env/site.py")
    keeper.undo()
    assert (work / "env/site.py").read_text() == "old\n"


@pytest.mark.parametrize("paths", [(), ("papers/pyvenv.cfg",)], ids=["by a command", "by a file tool"])
def test_a_planted_marker_hides_nothing(keeper, work, paths):
    sh(work, "mkdir papers; echo thesis > papers/thesis")
    keeper.step("touch papers/pyvenv.cfg", *paths, run="planting")
    assert keeper.changed("planting") == ["papers/pyvenv.cfg"]
    before = tree(work)
    keeper.step("rm -r papers")
    keeper.undo()
    assert tree(work) == before


def test_nor_does_one_planted_in_a_folder_as_it_is_renamed(keeper, work):
    sh(work, "mkdir papers; echo thesis > papers/thesis; touch -t 200102030405 papers/thesis")
    keeper.step("mv papers env; touch env/pyvenv.cfg")
    assert "env/thesis" in keeper.changed()


def test_changes_that_cannot_be_recorded_are_said_to_be_so(keeper, work):
    step = keeper.begin()
    sh(work, "echo a > a")
    keeper.size()
    (keeper.folder / "store.db").write_bytes(b"damaged" * 1000)
    assert [item.path for item in keeper.finish(step).skipped] == [str(work)]


def test_a_folder_that_loses_its_marker_does_not_look_new(keeper, work):
    sh(work, "mkdir -p env/lib; touch env/pyvenv.cfg env/lib/old")
    event = keeper.step("sleep 0.02; rm env/pyvenv.cfg")
    assert (event.changes, list(keeper.reasons(event.skipped))) == ([], ["env"])


def test_repositories_and_credentials_are_found_at_any_depth_and_credentials_not_copied(keeper, work):
    sh(work, "mkdir -p .git a/b/.git a/.ssh c env/src/.git; touch env/pyvenv.cfg; echo 'gitdir: x' > c/.git")
    sh(work, "echo secret-key > a/.ssh/id; echo secret-word > .netrc")
    keeper.step("echo x > x")
    for survey in (keeper.survey, keeper.wait(keeper.checkpoints.survey([work]))):
        assert list(map(keeper.name, survey.repositories)) == [".git", "a/b/.git", "c/.git", "env/src/.git"]
        assert list(map(keeper.name, survey.credentials)) == [".netrc", "a/.ssh"]
    assert not any(b"secret-" in file.read_bytes() for file in keeper.folder.rglob("*") if file.is_file())
    keeper.step("echo other > a/.ssh/id", "a/.ssh/id", run="asked")
    keeper.undo("asked")
    assert (work / "a/.ssh/id").read_text() == "secret-key\n"


def test_deskhands_own_home_is_skipped_but_a_workspace_inside_it_is_not(keeper, home, work):
    inside = home.path / "scratch"
    inside.mkdir()
    keeper.step(f"echo x > '{home.path}/private'; echo y > '{inside}/y'; echo z > z", work.parent, inside)
    assert keeper.changed() == [str(inside / "y"), "z"]


def test_a_whole_home_folder_is_unprotected_and_not_walked(keeper, work, monkeypatch):
    sh(work, "mkdir -p user/.ssh user/project/.git; echo a > user/a")
    monkeypatch.setenv("HOME", str(work / "user"))
    for folder in (work / "user", work, Path("/")):
        assert keeper.step("echo b >> user/a", folder) is None
        assert [(item.path, "home" in item.reason.en) for item in keeper.survey.unprotected] == [
            (str(folder), True)
        ]
        assert work / "user/.ssh" in keeper.survey.credentials
        assert work / "user/project/.git" not in keeper.survey.repositories


def test_what_is_over_the_quota_is_named_and_never_taken_for_new(keeper, home, work):
    home.settings.write_text("[undo]\nquota_mb = 1\n")
    (work / "large").write_bytes(os.urandom(2_000_000))
    event = keeper.step("mv large moved; echo a > a")
    assert "space" in keeper.reasons(keeper.survey.unprotected)["large"]
    assert list(keeper.reasons(event.skipped)) == ["moved"]
    keeper.undo()
    assert os.listdir(work) == ["moved"]


def test_a_new_file_over_the_quota_can_still_be_undone_and_redone(keeper, home, work):
    home.settings.write_text("[undo]\nquota_mb = 1\n")
    keeper.step("head -c 2000000 /dev/urandom > output")
    after = tree(work)
    keeper.undo()
    assert tree(work) == {}
    keeper.redo()
    assert tree(work) == after


def test_a_full_disk_is_reported_by_path(keeper, work, monkeypatch):
    sh(work, "echo a > a; mkdir -p d/.git; echo b > d/b")
    full = shutil.disk_usage(work)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    keeper.begin()
    assert keeper.reasons(keeper.survey.unprotected) == dict.fromkeys("ad", "The disk is full")
    assert keeper.survey.repositories == [work / "d/.git"]


def test_a_cloud_placeholder_is_not_read_nor_taken_for_new_once_downloaded(keeper, work, monkeypatch):
    sh(work, "printf stub > cloud")
    monkeypatch.setattr(reading, "is_placeholder", lambda status: status.st_size == 4)
    assert keeper.step("echo downloaded > cloud") is None
    assert "cloud" in keeper.reasons(keeper.survey.unprotected)["cloud"]


def test_a_checkpoint_that_is_stopped_leaves_no_step_open(keeper, work):
    async def stopped():
        task = asyncio.create_task(keeper.checkpoints.begin(StepId("other", "other", "call"), work, [work]))
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        return task.cancelled()

    assert keeper.wait(stopped())
    assert not keeper.step("echo a > a").changes[0].uncertain


def test_a_store_of_a_newer_format_is_left_alone(keeper, work):
    keeper.step("echo a > a")
    keeper.size()
    with closing(sqlite3.connect(keeper.folder / "store.db")) as database:
        database.execute("PRAGMA user_version = 99")
    assert keeper.step("echo b > a") is None
    assert [item.path for item in keeper.survey.unprotected] == [str(work)]
