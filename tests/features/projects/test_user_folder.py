"""The user folder is easy to find, stays tidy, and moves without losing anything."""

import itertools
import os
import tempfile
import time
from pathlib import Path

import pytest

from deskhand.base.problems import Problem
from deskhand.features.projects import moving, tidying
from support.mock_model import step
from support.programs import need, posix_only


@pytest.fixture(params=["the same disk", "another disk"])
def target(request, tmp_path):
    if request.param == "the same disk":
        yield tmp_path.resolve() / "新 place"
        return
    need(os.path.isdir("/dev/shm") and os.stat("/dev/shm").st_dev != tmp_path.stat().st_dev, "a second disk")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        yield Path(folder, "新 place")


@pytest.fixture
def folder_of(api):
    return lambda id: Path(api("GET", f"/conversations/{id}")["workspace"])


@posix_only
def test_it_is_in_documents_unless_the_home_folder_is_chosen(write, folder_of, home, tmp_path, monkeypatch):
    assert folder_of(write("a.txt", "A")).is_relative_to(home.path)
    for name in ("DESKHAND_HOME", "XDG_CONFIG_HOME", "XDG_DOCUMENTS_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert folder_of(write("a.txt", "A")).parent == tmp_path.resolve() / "Documents" / "Deskhand"


def test_conversations_grants_and_undo_follow_a_move(desk, api, write, folder_of, target, model):
    id = write("a.txt", "First")
    write("a.txt", "Second", conversation=id)
    old = folder_of(id)
    (old.parent / "the user's").mkdir()
    (old / "link").symlink_to("a.txt")
    desk.trust(old)

    assert api("PUT", "/user-folder", path=str(target))["folders"] == 1
    new = folder_of(id)
    assert (new, os.listdir(target), os.listdir(old.parent)) == (
        target / old.name,
        [old.name],
        ["the user's"],
    )
    assert (new / "link").readlink() == Path("a.txt")
    assert [grant["workspace"] for grant in api("GET", "/grants")] == [str(new)]
    api("POST", f"/conversations/{id}/undo")
    assert (new / "a.txt").read_text() == "First"
    api("POST", f"/conversations/{id}/redo")
    assert (new / "a.txt").read_text() == "Second"
    write("b.txt", "B", conversation=id)
    assert str(new) in model.raw[-1].decode()
    assert (new / "b.txt").exists()
    assert folder_of(write("c.txt", "C")).parent == target

    api("PUT", "/user-folder", path=api("GET", "/user-folder")["default"])
    assert sorted(os.listdir(folder_of(id))) == ["a.txt", "b.txt", "link"]
    assert folder_of(id) == old


@pytest.mark.parametrize("fault", [RuntimeError("crash"), OSError(28, "No space left on device")])
def test_a_move_cut_short_at_any_step_loses_nothing(desk, api, write, folder_of, target, monkeypatch, fault):
    ids = [write("a.txt", name) for name in ("One", "Two")]
    places = folder_of(ids[0]).parent, target
    for last in itertools.count():
        steps = itertools.count()

        def failing(real, steps=steps, last=last):
            def call(*arguments, **options):
                if next(steps) == last:
                    raise fault
                return real(*arguments, **options)

            return call

        to = next(place for place in places if place != folder_of(ids[0]).parent)
        with monkeypatch.context() as patch:
            for name in (
                "rename",
                "replace",
                "fsync",
                *(["unlink"] if isinstance(fault, RuntimeError) else []),
            ):
                patch.setattr(os, name, failing(getattr(os, name)))
            try:
                desk.local.wait(moving.move(desk.local.runs, desk.local.account, str(to)))
                break
            except (RuntimeError, Problem):
                pass
        folder_of(ids[1])
        desk.run({"text": "Hi"}, conversation=ids[0], workspace=None)
        root = Path(api("GET", "/user-folder")["path"])
        assert sorted(path for place in places for path in place.glob("*")) == sorted(map(folder_of, ids))
        assert [(root / folder_of(id).name / "a.txt").read_text() for id in ids] == ["One", "Two"]
        assert [file["state"] for file in api("GET", f"/conversations/{ids[1]}/changes")["files"]] == [
            "applied"
        ]
    assert last > 6


def test_a_move_is_refused_while_a_run_is_under_way_or_to_a_bad_place(desk, api, folder_of, home, tmp_path):
    waiting = desk.run(step("ask_user", question="Which?"), workspace=None)
    old = folder_of(waiting.conversation)
    (tmp_path / "taken" / old.name).mkdir(parents=True)
    (tmp_path / "file").touch()
    for path, refusal in {
        tmp_path / "fine": "under way",
        tmp_path / "taken": "already has",
        tmp_path / "file": "Cannot make",
        home.path / "inner": "own data",
        "relative": "full path",
    }.items():
        with pytest.raises(Problem, match=refusal):
            api("PUT", "/user-folder", path=str(path))
    assert folder_of(waiting.conversation) == old
    desk.model.script += [{"text": "Fine"}]
    assert desk.answer(waiting, text="That").status == "done"


def test_empty_folders_are_cleared_away_and_come_back_when_needed(
    desk, api, write, folder_of, monkeypatch, tmp_path
):
    empty, full = desk.run({"text": "Hi"}, workspace=None).conversation, write("a.txt", "A")
    root, kept = folder_of(full).parent, folder_of(full).name
    desk.local.wait(tidying.tidy(desk.local.runs, desk.local.account))
    assert len(os.listdir(root)) == 2
    tomorrow = time.time() + 86_400
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: tomorrow)
        desk.local.wait(tidying.tidy(desk.local.runs, desk.local.account))
    assert os.listdir(root) == [kept]
    api("PUT", "/user-folder", path=str(tmp_path / "new"))
    write("b.txt", "B", conversation=empty)
    assert len(list(tmp_path.glob("new/*/?.txt"))) == 2
