import os

import pytest

from deskhand.base.problems import Problem
from deskhand.cli.local import open_local
from deskhand.features import backups
from support.homes import OLD, edit_first_page, old_database, sql
from support.programs import Server

check = backups.FEATURE.check


@pytest.fixture(autouse=True)
def indexed(home, work):
    old_database(home.database, "0001", work)
    assert finds(home)


def finds(home):
    with open_local(home) as local:
        return OLD in str(local.call("GET", "/search?query=drawer"))


def test_a_wrong_index_is_rebuilt_and_the_file_as_it_was_is_kept(home):
    edit_first_page(home.database, "conversations_by_status", lambda page: page.replace(b"done", b"dune"))
    assert "indexes rebuilt" in check()
    assert sql(home.database, "SELECT id FROM conversations WHERE status = 'done'") == [(OLD,)]
    assert len(list(home.backups.glob("before-repair-*.db"))) == 1
    assert check() == "integrity ok"


def test_a_damaged_search_index_is_rebuilt(home):
    sql(home.database, "DELETE FROM search_texts_data WHERE id > 10")
    assert "indexes rebuilt" in check()
    assert finds(home)


def test_what_a_crash_left_behind_is_cleared_away(home):
    sql(home.database, "UPDATE conversations SET holder = '1-dead'")
    sql(home.database, "INSERT INTO commands (conversation, payload) VALUES ('gone', '{}')")
    abandoned, in_use = home.path / ".deskhand-1.tmp", home.path / ".deskhand-2.tmp"
    for path in (abandoned, in_use):
        path.touch()
    os.utime(abandoned, (1, 1))
    home.restoring.mkdir()
    assert check() == "orphans removed: 1, leases freed: 1"
    assert [path.exists() for path in (abandoned, in_use, home.restoring)] == [False, True, False]


def test_damage_past_repair_is_left_alone_and_never_replaces_a_good_backup(home, tmp_path):
    request = {"path": str(file := tmp_path / "backup.zip")}
    with open_local(home) as local:
        local.call("POST", "/backups", request)
    edit_first_page(home.database, "events", lambda page: b"\xff" * len(page))
    before = home.database.read_bytes(), file.read_bytes()
    with pytest.raises(Problem, match=r"left as it is.*deskhand restore"):
        check()
    with open_local(home) as local, pytest.raises(Problem, match="no backup was made"):
        local.call("POST", "/backups", request)
    assert (home.database.read_bytes(), file.read_bytes()) == before


def test_a_serving_backend_finds_damage_by_itself_and_a_restore_cures_it(home, cli, tmp_path):
    with open_local(home) as local:
        local.call("POST", "/backups", {"path": str(file := tmp_path / "backup.zip")})
    edit_first_page(home.database, "events", lambda page: b"\xff" * len(page))
    with Server(cli) as server:
        (socket := server.socket()).send("live_open", key="1", view="data", parameters={})
        damage = socket.until(lambda frame: frame["data"]["damage"])[-1]["data"]["damage"]
        assert "deskhand restore" in damage["en"]
        assert cli("restore", file).returncode == 0
        assert len(server.events(OLD)) == 4
