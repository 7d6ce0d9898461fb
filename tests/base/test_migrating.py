import os
import random
import shutil
import stat
from contextlib import closing

import pytest
from alembic import op

from deskhand.base import migrations
from deskhand.base.account import Installation
from deskhand.base.problems import Problem
from deskhand.cli.local import open_local
from support.desk import Desk
from support.homes import OLD, VERSIONS, dump, killed, old_database, sql
from support.programs import posix_only

SEED = int(os.environ.get("DESKHAND_TEST_SEED", "1"))


def copies(home):
    return sorted(home.backups.glob("before-migration-*.db"))


@pytest.mark.parametrize("version", VERSIONS)
def test_a_home_of_each_earlier_version_is_copied_then_read_searched_and_continued(
    home, work, model, version
):
    old_database(home.database, version, work)
    before = dump(home.database)
    with open_local(home) as local:
        assert [one["title"] for one in local.conversations()] == ["Old"]
        assert OLD in str(local.call("GET", "/search?query=drawer"))
        assert Desk(local, model, work).run({"text": "Still there."}, conversation=OLD).status == "done"
    assert "In the drawer." in str(model.requests[0])
    assert [dump(copy) for copy in copies(home)] == [before]


@posix_only
def test_only_the_last_three_copies_are_kept_and_they_are_private(home, work):
    old_database(home.database, "0001", work)
    home.backups.mkdir()
    for year in range(2001, 2005):
        (home.backups / f"before-migration-{year}0101-000000.db").touch()
    Installation(home).close()
    assert [copy.name[17:21] for copy in copies(home)][:-1] == ["2003", "2004"]
    assert stat.S_IMODE(copies(home)[-1].stat().st_mode) == 0o600


def test_a_full_disk_refuses_a_migration_before_anything_is_touched(home, work, monkeypatch):
    old_database(home.database, "0001", work)
    before, usage = home.database.read_bytes(), shutil.disk_usage(home.path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=1000))
    with pytest.raises(Problem, match="too full"):
        Installation(home)
    assert (home.database.read_bytes(), copies(home)) == (before, [])


def test_a_migration_that_fails_in_a_late_step_is_rolled_back_whole(home, work, monkeypatch):
    old_database(home.database, "0001", work)
    before = dump(home.database)
    monkeypatch.setattr(op, "execute", lambda _: op.get_bind().exec_driver_sql("SELECT * FROM nowhere"))
    with pytest.raises(Problem, match=r"nowhere.*rolled back"):
        Installation(home)
    assert dump(home.database) == before


def test_a_killed_migration_leaves_the_old_data_and_the_next_start_completes_it(home, work):
    old_database(home.database, "0001", work)
    before = dump(home.database)
    for step in random.Random(SEED).sample(range(12, 30), 3):
        assert killed("sql", step, "list")
        assert dump(home.database) == before
    assert copies(home)
    with closing(Installation(home)):
        assert sql(home.database, "SELECT * FROM alembic_version") == [(migrations.HEAD,)]


def test_processes_that_start_at_once_migrate_once(home, work, cli):
    old_database(home.database, "0001", work)
    before = dump(home.database)
    for process in [cli.spawn("list", "--json") for _ in range(3)]:
        assert OLD in process.communicate()[0]
    assert [dump(copy) for copy in copies(home)] == [before]


@pytest.mark.parametrize("newer", ["database", "checkpoints"])
def test_newer_data_is_refused_by_commands_and_the_server_and_left_untouched(home, work, cli, newer):
    old_database(home.database, "0001", work)
    store = home.path / "users/owner/checkpoints/store.db"
    store.parent.mkdir(parents=True)
    sql(store, f"PRAGMA user_version = {99 if newer == 'checkpoints' else 1}")
    if newer == "database":
        sql(home.database, "UPDATE alembic_version SET version_num = '9999'")
    before = home.database.read_bytes(), store.read_bytes()
    for command in (["list"], ["serve", "--port", "0"]):
        done = cli(*command)
        assert (done.returncode, "newer Deskhand" in done.stderr) == (1, True)
    assert (home.database.read_bytes(), store.read_bytes()) == before
