import asyncio
import re
import sqlite3
import stat

import keyring
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from hypothesis import given
from hypothesis import strategies as st
from keyring.backend import KeyringBackend
from sqlalchemy import create_engine

from deskhand.base import migrations
from deskhand.base.account import Installation
from deskhand.base.diffs import diff
from deskhand.base.problems import Problem
from deskhand.base.settings import SettingsFile
from deskhand.base.tables import metadata
from deskhand.base.vault import Vault
from deskhand.features.history_search import tables as search
from deskhand.features.plugins import storage as plugin_storage
from support.programs import posix_only


@pytest.fixture
def installation(home):
    installation = Installation(home)
    yield installation
    installation.close()


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(home, installation):
    assert ScriptDirectory.from_config(migrations.alembic_config()).get_heads() == [migrations.HEAD]
    with create_engine(f"sqlite:///{home.database}").connect() as connection:
        # FTS5's table, and those that it keeps for itself, cannot be described to SQLAlchemy.
        options = {"include_name": lambda name, *_: not str(name).startswith(search.texts.name)}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, [metadata, search.metadata, plugin_storage.metadata]) == []


def test_data_from_a_newer_version_is_refused(home, installation):
    with sqlite3.connect(home.database) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Problem, match="newer Deskhand"):
        Installation(home)


def test_a_damaged_database_is_named(home):
    home.database.write_text("not a database, " * 100)
    with pytest.raises(Problem, match="Cannot open the database"):
        Installation(home)


def test_events_of_an_unknown_type_are_kept(desk, home):
    run = desk.run()
    number = run[-1]["number"] + 1
    with sqlite3.connect(home.database) as connection:
        payload = f'{{"type": "from_a_plugin", "number": {number}, "extra": 1}}'
        connection.execute(
            "INSERT INTO events VALUES (?, ?, 'from_a_plugin', ?)", (run.conversation, number, payload)
        )
    assert desk.run(conversation=run.conversation).status == "done"
    assert desk.log(run.conversation).of("from_a_plugin")[0]["extra"] == 1


@posix_only
def test_without_a_keyring_secrets_are_sealed_under_a_private_file(home, installation):
    async def store_and_read():
        await installation.account().set_secret("key", "sk-very-secret")
        return await installation.account().secret("key")

    assert asyncio.run(store_and_read()) == "sk-very-secret"
    assert not any(b"sk-very-secret" in path.read_bytes() for path in home.path.glob("*.*"))
    assert {stat.S_IMODE(path.stat().st_mode) for path in (home.master_key, home.database)} == {0o600}


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password


def test_with_a_keyring_the_master_key_is_in_no_file(home, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", ring := MemoryKeyring())
    sealed = Vault(home).seal("secret")
    assert Vault(home).unseal(sealed) == "secret"
    assert not home.master_key.exists()
    ring.passwords.clear()
    with pytest.raises(Problem, match="enter the key again"):
        Vault(home).unseal(sealed)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_settings_are_read_as_editors_save_them_and_keep_their_comments(home, encoding):
    home.settings.write_bytes('# 我的设置\r\nmode = "ask"\r\n'.encode(encoding))
    settings = SettingsFile(home.settings)
    settings.change(lambda document: document.update(model="openai/x"))
    assert (settings.read().mode, settings.read().model) == ("ask", "openai/x")
    assert "# 我的设置" in home.settings.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("source", "said"),
    [("\nmodel = \n", "line 2"), ('modle = "x"', "modle: no such setting"), ("max_steps = 0", "max_steps")],
)
def test_a_broken_settings_file_names_its_fault(home, source, said):
    home.settings.write_text(source)
    with pytest.raises(Problem, match=said):
        SettingsFile(home.settings).read()


LINES = st.lists(st.sampled_from("abcdefgh"), max_size=30)


@given(LINES, LINES)
def test_a_diff_turns_the_old_text_into_the_new(old, new):
    change = diff("a", "".join(f"{line}\n" for line in old), "".join(f"{line}\n" for line in new))
    built, at = [], 0
    for line in filter(None, change.patch.split("\n")):
        if hunk := re.match(r"@@ -(\d+),(\d+)", line):
            start = int(hunk[1]) - bool(int(hunk[2]))
            built, at = built + old[at:start], start
        elif line[0] == "+":
            built.append(line[1:])
        else:
            assert old[at] == line[1:]
            built, at = built + old[at : at + (line[0] == " ")], at + 1
    assert built + old[at:] == new
    assert change.added - change.removed == len(new) - len(old)
