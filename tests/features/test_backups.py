import json
import os
import random
import shutil
import stat
import tracemalloc
import zipfile
from contextlib import closing

import pytest

from deskhand.base.account import Installation
from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.cli.local import open_local
from deskhand.runtime.backups.archive import MANIFEST, Manifest, Writer
from support.desk import Desk
from support.homes import OLD, dump, killed, old_database, sql
from support.mock_model import step
from support.programs import Server, eventually, posix_only

SEED = int(os.environ.get("DESKHAND_TEST_SEED", "1"))
KEY, PASSPHRASE = "sk-very-secret-0123456789", "correct horse 电池"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "备份 1.zip"


@pytest.fixture
def elsewhere(tmp_path):
    home = Home(tmp_path / "another machine")
    home.create()
    return home


def back_up(home, file, passphrase=None):
    with open_local(home) as local:
        return local.call("POST", "/backups", {"path": str(file), "passphrase": passphrase})


def restore(home, source, passphrase=None):
    with open_local(home) as local:
        return local.restore(str(source), passphrase)


def put(home, name, text):
    (home.path / name).parent.mkdir(parents=True, exist_ok=True)
    (home.path / name).write_text(text)


def craft(file, home, entries, **stated):
    with file.open("wb") as target, (writer := Writer(target)).zip:
        for name, path in entries.items():
            with path.open("rb") as content:
                writer.add(name, path.stat(), content)
        writer.finish(Manifest(at=1, home=str(home.path), user_folder=str(home.path), **stated))


def test_on_another_machine_conversations_files_and_undo_all_work(home, work, model, file, elsewhere):
    with open_local(home) as local:
        desk = Desk(local, model, work)
        write = step("write_file", path="报告.txt", content="first")
        id = desk.run(write, {"text": "Done"}, workspace=None).conversation
        edit = step("edit_file", path="报告.txt", old="first", new="second")
        desk.run(edit, {"text": "Done"}, workspace=None, conversation=id)
    later = ("a-later-feature/state.json", "users/owner/skills/one/SKILL.md", "AGENTS.md")
    left_out = ("models/big.gguf", "electron/Cookies", "token", "users/owner/sandbox/cache")
    for name in (*later, *left_out):
        put(home, name, name)
    back_up(home, file)
    shutil.rmtree(home.path)

    assert restore(elsewhere, file)["conversations"] == 1
    assert [name for name in (*later, *left_out) if (elsewhere.path / name).exists()] == list(later)
    (report,) = elsewhere.path.glob("users/owner/workspaces/*/报告.txt")
    assert report.read_text() == "second"
    with open_local(elsewhere) as local:
        assert local.conversations()[0]["workspace"] == str(report.parent)
        local.call("POST", f"/conversations/{id}/undo", {})
    assert report.read_text() == "first"


@posix_only
def test_a_backup_is_private_and_keeps_odd_names_modes_times_and_links(home, file, elsewhere):
    names = ["a\\b", "new\nline", "100%", "fake.db", "x-wal"]
    for name in names:
        put(home, f"users/owner/workspaces/w/{name}", name)
    folder = home.path / "users/owner/workspaces/w"
    (folder / "100%").chmod(0o750)
    (folder / "empty").mkdir()
    (folder / "link").symlink_to("../outside")
    os.mkfifo(folder / "pipe")
    back_up(home, file)
    restore(elsewhere, file)
    there = elsewhere.path / "users/owner/workspaces/w"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert sorted(os.listdir(there)) == sorted([*names, "empty", "link"])
    assert [(there / name).read_text() for name in names] == names
    assert os.readlink(there / "link") == "../outside"
    old, new = (folder / "100%").stat(), (there / "100%").stat()
    assert (new.st_mode, new.st_mtime_ns) == (old.st_mode, old.st_mtime_ns)


def test_a_secret_typed_into_the_mcp_file_travels_like_any_other(home, file, elsewhere):
    typed = f'// mine\n{{"mcpServers": {{"crm": {{"command": "crm", "env": {{"CRM_TOKEN": "{KEY}"}}}}}}}}'
    name = "users/owner/mcp.json"
    (home.path / name).parent.mkdir(parents=True)
    (home.path / name).write_text(typed)
    back_up(home, file, PASSPHRASE)
    with zipfile.ZipFile(file) as archive:
        assert not any(KEY.encode() in archive.read(entry) for entry in archive.filelist)
    assert restore(elsewhere, file)["missing"] == ["mcp.json"]
    assert json.loads((elsewhere.path / name).read_text())["mcpServers"]["crm"]["command"] == "crm"
    assert restore(elsewhere, file, PASSPHRASE)["missing"] == []
    assert (elsewhere.path / name).read_text() == typed


def test_secrets_stay_with_the_installation_unless_a_passphrase_takes_them_along(home, file, elsewhere):
    settings = f'# mine\n[providers.own]\nbase_url = "http://me:{KEY}@127.0.0.1/v1"\n'
    home.settings.write_text(settings)
    with open_local(home) as local:
        local.wait(local.account.set_secret("provider:own", KEY))

    def secret(home):
        with open_local(home) as local:
            return local.wait(local.account.secret("provider:own")), home.settings.read_text()

    for passphrase in (None, PASSPHRASE):
        back_up(home, file, passphrase)
        with zipfile.ZipFile(file) as archive:
            inside = b"".join(map(archive.read, archive.namelist()))
        assert KEY.encode() not in inside
        assert home.master_key.read_bytes() not in inside
        assert restore(elsewhere, file)["missing"] == ["provider:own", "config.toml"]
        assert secret(elsewhere) == (None, '[providers.own]\nbase_url = "http://127.0.0.1/v1"\n')
        assert (restore(home, file)["missing"], secret(home)) == ([], (KEY, settings))
    with pytest.raises(Problem, match="passphrase does not open"):
        restore(elsewhere, file, "wrong horse")
    assert (restore(elsewhere, file, PASSPHRASE)["missing"], secret(elsewhere)) == ([], (KEY, settings))


def test_a_damaged_backup_is_refused_or_else_restores_exactly(home, work, file, elsewhere):
    old_database(home.database, "0001", work)
    put(home, "AGENTS.md", "Be brief.")
    back_up(home, file)
    put(elsewhere, "AGENTS.md", "Mine.")
    whole, dice = file.read_bytes(), random.Random(SEED)
    places = [*dice.sample(range(len(whole)), 15), *dice.sample(range(len(whole) - 700, len(whole)), 25)]
    flipped = [whole[:at] + bytes([whole[at] ^ 1 << dice.randrange(8)]) + whole[at + 1 :] for at in places]
    refused = 0
    for data in (b"", b"text", whole[:-30], whole[: len(whole) // 2], *flipped):
        file.write_bytes(data)
        try:
            restore(elsewhere, file)
        except Problem:
            refused += 1
            assert (elsewhere.instructions.read_text(), elsewhere.restoring.exists()) == ("Mine.", False)
        else:
            assert elsewhere.instructions.read_text() == "Be brief."
            assert dump(elsewhere.database) == dump(home.database)
            put(elsewhere, "AGENTS.md", "Mine.")
    assert refused > 20


@pytest.mark.parametrize("name", ["../outside", "token", "users/owner", "skills/../../outside"])
def test_a_backup_writes_nothing_but_data(home, file, elsewhere, tmp_path, name):
    Installation(home).close()
    craft(file, home, {"deskhand.db": home.database, name: home.database})
    with pytest.raises(Problem, match="damaged"):
        restore(elsewhere, file)
    assert (elsewhere.token.exists(), list(tmp_path.rglob("outside"))) == (False, [])


def test_an_older_backup_is_migrated_and_a_newer_one_refused(home, work, file, elsewhere):
    old_database(home.database, "0001", work)
    for newer in ({"database": "9999"}, {"format": 99}):
        craft(file, home, {"deskhand.db": home.database}, **newer)
        with pytest.raises(Problem, match="newer Deskhand"):
            restore(elsewhere, file)
    craft(file, home, {"deskhand.db": home.database}, database="0001")
    restore(elsewhere, file)
    assert sql(elsewhere.database, "SELECT id, pinned FROM conversations") == [(OLD, 0)]


def test_the_commands_restore_over_a_corrupt_database_and_keep_it(home, work, cli):
    old_database(home.database, "0001", work)
    made = cli("backup")
    assert "--secrets" in made.stderr
    home.database.write_bytes(garbage := b"not a database, " * 500)
    assert "deskhand restore FILE" in cli("list").stderr
    (restored,) = cli.json("restore", made.stdout.strip())
    assert (home.backups / restored["kept"] / "deskhand.db").read_bytes() == garbage
    assert [one["id"] for one in cli.json("list")] == [OLD]


@posix_only
def test_a_restore_is_undone_and_its_folder_deleted_whatever_programs_left_in_a_workspace(home, file):
    back_up(home, file)
    put(home, name := "users/owner/workspaces/job/modules/a.go", "package a")
    (home.path / name).parent.chmod(0o555)
    os.mkfifo(home.path / "users/owner/workspaces/job/pipe")
    kept = restore(home, file)["kept"]
    restore(home, kept)
    assert (home.path / name).read_text() == "package a"
    with open_local(home) as local:
        local.call("DELETE", f"/backups/files/{os.path.basename(kept)}")
    assert not os.path.exists(kept)


def test_a_backup_never_replaces_another_kind_of_file(home, file):
    file.write_text("my thesis")
    with pytest.raises(Problem, match="is not a backup"):
        back_up(home, file)
    with pytest.raises(Problem, match="among the data"):
        back_up(home, home.path / "inside.zip")
    with pytest.raises(Problem, match="backup failed"):
        back_up(home, file.parent / "no such folder/b.zip")
    assert file.read_text() == "my thesis"


def test_a_restore_waits_for_nobody_else_to_use_the_data(home, file, monkeypatch):
    monkeypatch.setattr("deskhand.base.swapping.WAIT_SECONDS", 0)
    back_up(home, file)
    put(home, "AGENTS.md", "Mine.")
    with closing(Installation(home)), pytest.raises(Problem, match="Another Deskhand command"):
        restore(home, file)
    assert home.instructions.read_text() == "Mine."


def test_a_serving_backend_shows_the_restored_data_repeats_no_work_and_can_undo_it(home, model, cli, file):
    model.script += [{"text": "Thinking about it", "hang": True}]
    with Server(cli) as server:
        unfinished = server.start()
        eventually(lambda: model.requests)
        link = server.http.post("/api/sign-in-links").json()["link"]
        assert cli("backup", file).returncode == 0
        server.stranger.post("/api/sign-in", json={"code": link.partition("#code=")[2]})
        server.http.post(f"/api/conversations/{unfinished}/stop")
        model.script += [step("write_file", path="a.txt", content="a"), {"text": "Done"}]
        server.wait_for(later := server.start(), "done")
        server.socket().send("subscribe", id=1, conversation=unfinished, after=0)
        asked = len(model.requests)

        def listed():
            return {one["id"]: one["status"] for one in server.stranger.get("/api/conversations").json()}

        (restored,) = cli.json("restore", file)
        assert (restored["stopped"], listed()) == (1, {unfinished: "stopped"})
        assert len(model.requests) == asked
        model.script += [{"text": "Going on"}]
        events = server.wait_for(server.start(conversation=unfinished), "done")
        assert [event["number"] for event in events] == list(range(1, len(events) + 1))

        assert cli("restore", restored["kept"]).returncode == 0
        assert listed() == {unfinished: "stopped", later: "done"}
        server.process.stdin.close()
        assert server.process.wait() == 0


def test_a_call_that_waited_in_the_backup_can_no_longer_be_approved(home, work, model, file):
    with open_local(home) as local:
        waiting = Desk(local, model, work).run(step("write_file", path="a.txt", content="a"), mode="ask")
    back_up(home, file)
    restore(home, file)
    with open_local(home) as local:
        assert local.pending() == []
        assert Desk(local, model, work).resume(waiting, {"text": "I see"}).status == "done"
    assert "restored from a backup" in json.dumps(model.requests[-1])
    assert not (work / "a.txt").exists()


def test_a_restore_killed_at_any_step_leaves_all_of_the_old_data_or_all_of_the_new(
    home, work, file, tmp_path
):
    old_database(home.database, "0001", work)
    names = ("AGENTS.md", "users/owner/conversations/c/file")

    def become(age):
        for name in names:
            put(home, name, age)
        sql(home.database, "UPDATE conversations SET title = ?", age)

    become("backed up")
    back_up(home, file)
    outcomes = set()
    for last in (1, *random.Random(SEED).sample(range(3, 11), 4), 11):
        become("present")
        shutil.rmtree(home.backups)
        assert killed("files", last, "restore", file)
        with open_local(home) as local:
            (age,) = {local.conversations()[0]["title"], *((home.path / name).read_text() for name in names)}
        if age == "backed up":
            (kept,) = home.backups.glob("before-restore-*")
            assert {(kept / name).read_text() for name in names} == {"present"}
            assert sql(kept / "deskhand.db", "SELECT title FROM conversations") == [("present",)]
        home.backups.mkdir(exist_ok=True)
        outcomes.add(age)
    assert outcomes == {"present", "backed up"}


def test_memory_does_not_grow_with_the_size_of_the_data(home, file, elsewhere):
    back_up(home, file)
    restore(elsewhere, file)
    with (home.path / "large").open("wb") as large:
        large.truncate(100_000_000)
    tracemalloc.start()
    try:
        back_up(home, file)
        restore(elsewhere, file)
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()
    assert (elsewhere.path / "large").stat().st_size == 100_000_000
    with zipfile.ZipFile(file) as archive:
        assert archive.namelist() == ["deskhand.db", "large", MANIFEST]
