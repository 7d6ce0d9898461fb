"""Undo and redo bring back exactly what was there, and never cost anyone else's work."""

import asyncio
import contextlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from deskhand.guard.checkpoints import placing
from deskhand.guard.checkpoints.service import StepId
from support.programs import need, posix_only
from support.trees import GIT, sh, tree

pytestmark = posix_only
START = """
mkdir -p folder/inner empty; echo a > a; echo b > folder/b; echo c > folder/inner/c; echo KEY=1 > .env
head -c 700000 /dev/urandom > binary; ln -s a link; ln -s nowhere dangling; chmod 750 folder; chmod 444 a
touch -t 200102030405 a folder/b binary
"""
MESS = """
rm -f a; mkdir a; echo x > a/x; rm -r folder; ln -s a folder; rm link; echo file > link; rmdir empty
mv binary renamed; chmod 700 .env; ln -sf elsewhere dangling; mkdir -p new/empty; chmod 555 new
"""
REPOSITORY = f"git init -q; echo one > file; git add .; {GIT} commit -qm one"


def round_trip(keeper, work, command, *paths, times=True):
    before = tree(work, times=times)
    keeper.step(command, *paths)
    after = tree(work, times=times)
    for restore, wanted in ((keeper.undo, before), (keeper.redo, after), (keeper.undo, before)):
        result = restore()
        assert (result.conflicts, result.failed, result.unconfirmed) == ([], [], [])
        assert tree(work, times=times) == wanted


def test_every_kind_of_change_comes_back_with_its_mode_and_time(keeper, work):
    sh(work, START)
    round_trip(keeper, work, MESS)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_utf8(keeper, work):
    for name in (b"caf\xe9", "\ufffddce9".encode(), b"line\nbreak"):
        (work / os.fsdecode(name)).write_bytes(name)
    round_trip(
        keeper, work, r"""d=$(printf '\377'); mkdir "$d"; for f in *; do [ -d "$f" ] || mv "$f" "$d"; done"""
    )


def test_hard_links_come_back_linked(keeper, work):
    sh(work, "echo a > one; ln one two")
    round_trip(keeper, work, "echo more >> one")
    assert (work / "one").samefile(work / "two")


def test_an_edited_file_in_a_repository_gets_the_present_time_so_that_builds_notice(keeper, work):
    sh(work, "mkdir .git; echo old > main.c; touch -t 200102030405 main.c")
    keeper.step("echo new > main.c; touch main.o")
    built = (work / "main.o").stat().st_mtime
    keeper.undo()
    assert (work / "main.c").stat().st_mtime >= built


@contextlib.contextmanager
def as_an_ordinary_user():
    if os.geteuid():
        yield
        return
    os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


def test_files_and_folders_that_deny_their_owner(keeper):
    from deskhand.guard.checkpoints import restoring  # noqa: F401  (loaded while it can be read)

    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        keeper.work = work = Path(folder).resolve() / "work"
        keeper.checkpoints._store.folder = work.with_name("store")
        keeper.installation.settings.path = work.with_name("config.toml")
        with as_an_ordinary_user():
            work.mkdir()
            sh(work, "mkdir fixed shut; echo a > fixed/a; echo b > shut/b; echo c > c; chmod 555 fixed")
            before = tree(work)
            sh(work, "echo d > closed; chmod 0 closed")
            keeper.step("echo x > fixed/a; echo y > shut/b; chmod 0 shut c; chmod 600 closed")
            assert list(keeper.reasons(keeper.survey.unprotected)) == ["closed"]
            assert keeper.changed() == ["c", "fixed/a", "shut", "shut/b"]
            assert set(keeper.standing().states.values()) == {"applied"}
            assert (work / "shut").stat().st_mode & 0o777 == 0
            assert keeper.undo().failed == []
            (work / "closed").unlink()
            assert tree(work) == before
            assert keeper.redo().failed == []
            assert (work / "shut").stat().st_mode & 0o777 == 0
            keeper.wait(keeper.checkpoints.close())


def test_a_later_edit_is_kept_beside_the_old_version(keeper, work):
    sh(work, "echo old > report.txt; echo old > other")
    keeper.step("echo run > report.txt; echo run > other; mkdir out; echo run > out/new")
    sh(work, "echo mine > report.txt; echo mine > out/new")
    for _ in range(2):
        conflicts = {
            keeper.name(c.path): c.kept_as and keeper.name(c.kept_as) for c in keeper.undo().conflicts
        }
        assert conflicts == {"report.txt": "report (before the run).txt", "out/new": None}
        assert sh(work, "cat other report.txt report?*.txt out/new") == b"old\nmine\nold\nmine\n"


def test_restoring_never_follows_a_link(keeper, work, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    sh(work, "mkdir folder; echo old > folder/a")
    keeper.step("rm folder/a; echo new > folder/b")
    sh(work, f"mv folder/b '{outside}'; rmdir folder; ln -s '{outside}' folder")
    before = tree(outside)
    [conflict] = keeper.undo().conflicts
    assert tree(outside) == before
    assert keeper.name(conflict.kept_as) == "folder (before the run)/a"


def test_an_edit_between_steps_is_not_the_runs(keeper, work):
    sh(work, "echo old > shared; echo old > mine")
    keeper.step("echo first >> shared; echo run > new")
    sh(work, "echo user >> shared; echo user > mine")
    keeper.step("echo second >> shared")
    assert keeper.changed() == ["new", "shared"]
    assert list(map(keeper.name, keeper.undo().unconfirmed)) == ["shared"]
    assert "user" in (work / "shared").read_text()
    keeper.undo(confirmed=True)
    assert sh(work, "cat shared mine") == b"old\nuser\n"


def test_what_overlapped_another_writer_is_uncertain(keeper, other, work):
    step = keeper.begin()
    other.step("echo theirs > theirs", "theirs", run="other", conversation="other")
    sh(work, "echo mine > mine")
    assert {keeper.name(c.path): c.uncertain for c in keeper.finish(step).changes} == {
        "mine": False,
        "theirs": True,
    }
    other.checkpoints.writer_started("job", [work])
    assert keeper.step("echo 1 > during").changes[0].uncertain
    other.checkpoints.writer_ended("job")
    assert not keeper.step("echo 1 > after").changes[0].uncertain


def test_processes_share_the_store_while_one_cleans_up(keeper, other, home, work):
    home.settings.write_text("[undo]\nquota_mb = 4\n")

    async def work_in(checkpoints, folder):
        folder.mkdir()
        for number in range(12):
            before, step = tree(folder), StepId(folder.name, f"{folder.name}-{number}", "call")
            await checkpoints.begin(step, folder, [folder])
            (folder / "own").write_bytes(os.urandom(200_000))
            (folder / "same").write_bytes(bytes([number % 2 + 1]) * 300_000)
            changes = {change.path: change for change in (await checkpoints.finish(step)).changes}
            await checkpoints.forget(step)
            await checkpoints.clean_up()
            await checkpoints.restore(step.run, changes, "undo", changes, confirmed=False)
            assert tree(folder) == before
            await checkpoints.restore(step.run, changes, "redo", changes, confirmed=False)

    async def both():
        await asyncio.gather(work_in(keeper.checkpoints, work / "a"), work_in(other.checkpoints, work / "b"))

    keeper.wait(both())


def test_a_step_whose_process_died_is_finished_by_another_as_uncertain(keeper, other, work):
    sh(work, "echo old > a")
    step = other.begin()
    sh(work, "echo new > a")
    other.installation.presence.close()
    keeper.step("echo b > b", run="meanwhile")
    keeper.wait(keeper.checkpoints.clean_up())
    first = keeper.wait(keeper.checkpoints.finish(step))
    assert keeper.finish(step) == first
    assert all(change.uncertain for change in first.changes)
    assert keeper.finish(step) is None
    keeper.undo(confirmed=True)
    assert (work / "a").read_text() == "old\n"


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("calls", range(0, 16, 3))
@pytest.mark.parametrize("then", ["undo", "redo"])
def test_an_interrupted_undo_can_be_finished_or_reversed(keeper, work, monkeypatch, calls, then):
    sh(work, START)
    before = tree(work)
    keeper.step(MESS)
    after, left, original = tree(work), iter(range(calls)), placing.beneath

    def failing(*arguments, **options):
        if next(left, None) is None:
            raise PowerCut
        return original(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(placing, "beneath", failing)
        patch.setattr(placing.Loans, "__exit__", lambda *_: None)
        with pytest.raises(PowerCut):
            keeper.undo()
    assert keeper.standing().unfinished == "undo"
    assert keeper.restore(then).conflicts == []
    assert tree(work) == (before if then == "undo" else after)
    assert keeper.standing().unfinished is None


@pytest.mark.parametrize("elsewhere", [False, True], ids=["same disk", "another disk"])
def test_an_install_is_one_change_that_undo_takes_away_and_redo_brings_back(keeper, work, elsewhere):
    need(not elsewhere or os.access("/dev/shm", os.W_OK), "a second filesystem")
    with tempfile.TemporaryDirectory(dir="/dev/shm" if elsewhere else work.parent) as folder:
        keeper.work = work = Path(folder)
        sh(work, "echo {} > package.json")
        round_trip(keeper, work, "mkdir -p node_modules/a; echo 1 > node_modules/a/index.js; echo 1 > lock")
        assert keeper.changed() == ["lock", "node_modules"]
        keeper.redo()
        sh(work, "sleep 0.02; echo patched > node_modules/a/index.js")
        assert [keeper.name(c.path) for c in keeper.undo().conflicts] == ["node_modules"]


def test_a_regenerable_folder_moves_back_with_its_project(keeper, work):
    sh(work, "mkdir -p app/env; touch app/env/pyvenv.cfg; echo 1 > app/main.py")
    round_trip(keeper, work, "mv app moved", "app", "moved")


def test_a_deleted_regenerable_folder_is_said_to_be_lost(keeper, work):
    sh(work, "mkdir env; touch env/pyvenv.cfg")
    assert "install" in keeper.reasons(keeper.step("rm -r env").skipped)["env"]
    assert "install" in keeper.reasons(keeper.undo().failed)["env"]


class TestRepositories:
    @pytest.fixture(autouse=True)
    def _git(self):
        need(shutil.which("git"), "git")

    @pytest.mark.parametrize("folder", [".", "nested"])
    def test_undo_restores_files_not_refs_and_says_that_head_moved(self, keeper, work, folder):
        sh(work, f"mkdir -p {folder}; cd {folder}; {REPOSITORY}")
        keeper.step(f"cd {folder}; echo two > file; git pack-refs --all")
        assert not keeper.standing().head_moved
        keeper.step(f"cd {folder}; {GIT} commit -qam two")
        repository = tree(work / folder / ".git")
        assert keeper.undo().head_moved
        assert (work / folder / "file").read_text() == "one\n"
        assert tree(work / folder / ".git") == repository

    @pytest.mark.parametrize(
        ("command", "paths"),
        [
            ("rm -rf nested", ()),
            ("rm -rf nested", ("nested",)),
            ("mv nested moved", ("nested", "moved")),
            ("rm -rf nested; git init -q nested", ()),
        ],
    )
    def test_a_nested_repository_comes_back_whole(self, keeper, work, command, paths):
        sh(work, f"mkdir nested; cd nested; {REPOSITORY}")
        round_trip(keeper, work, command, *paths, times=False)

    def test_a_repository_that_the_run_made_goes(self, keeper, work):
        keeper.step(REPOSITORY)
        keeper.step(f"echo two > file; {GIT} commit -qam two")
        assert keeper.undo().conflicts == []
        assert tree(work) == {}

    @pytest.mark.parametrize("between_steps", [False, True])
    def test_but_not_once_the_user_has_committed_to_it(self, keeper, work, between_steps):
        keeper.step(REPOSITORY)
        sh(work, f"{GIT} commit -q --allow-empty -m mine")
        if between_steps:
            keeper.step(f"{GIT} commit -q --allow-empty -m more")
        repository = tree(work / ".git")
        assert [keeper.name(c.path) for c in keeper.undo(confirmed=True).conflicts] == [".git"]
        assert tree(work / ".git") == repository
