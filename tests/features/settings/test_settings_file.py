import re
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.base.problems import Conflict, Problem
from deskhand.base.settings import Settings, SettingsFile
from deskhand.base.tables import users
from deskhand.base.versions import KEPT
from deskhand.features.settings.values import patched, written
from deskhand.server.in_process import InProcess
from support.mock_model import step

RULE = '[[rules]]\nkind = "tool"\npattern = "write_file"\naction = "off"\n'
COMMENTED = f"""# mine
mode = "ask"  # careful
sandbox.memory_mb = 512

[undo]
# a week is enough
keep_days = 7

{RULE}"""


def change(local, **changes):
    return local.call("PATCH", "/settings", {"changes": changes})


def test_a_save_keeps_comments_and_layout(local, home):
    home.settings.write_text(COMMENTED)
    change(local, mode="plan", undo={"keep_days": 9})
    assert home.settings.read_text() == COMMENTED.replace('"ask"', '"plan"').replace("= 7", "= 9")
    assert change(local, mode=None, titles=False)["general"] | {"max_steps": 1} == {
        "mode": "execute",
        "max_steps": 1,
        "titles": False,
        "second_opinion": True,
        "discard_images": False,
    }
    assert "mode: ask → plan" in [entry["target"] for entry in local.call("GET", "/audit")]


NAMES = st.sampled_from(["undo", "sandbox", "rules", "mode", "a/b", "keep_days"])
LEAVES = st.none() | st.integers(0, 3) | st.text('é"\n#a', max_size=3) | st.just([{"kind": "tool"}])
PATCHES = st.dictionaries(
    NAMES, st.recursive(LEAVES, lambda inner: st.dictionaries(NAMES, inner), max_leaves=4)
)


@given(st.lists(PATCHES, max_size=4))
def test_whatever_is_changed_the_file_says_exactly_that(patches):
    source = COMMENTED + "[sandbox.container]\ncpus = 1\n"
    for patch in patches:
        wanted = patched(tomllib.loads(source), patch)
        source = written(source, wanted)
        assert tomllib.loads(source) == wanted
        assert "# mine" in source


@pytest.mark.parametrize("changes", [{"mode": "wild"}, {"max_steps": 0}, {"nope": 1}, {"rules": [None]}])
def test_an_invalid_save_changes_nothing(local, home, changes):
    home.settings.write_text(COMMENTED)
    with pytest.raises(Problem, match="not a valid setting"):
        change(local, **changes)
    assert home.settings.read_text() == COMMENTED


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after", "line"),
    [
        ("= 7", "= ", 7),
        ("= 7", "= 0", 7),
        ("keep_days", "keep", 7),
        ("= 512", "= 1", 3),
        ('"off"', '"never"', 12),
        ('"off"\n', '"off"\n[[rules]]\nkind = "tool"\n', 13),
        ("sandbox.memory_mb = 512", 'roles.fallbacks = [\n"a",\n1,\n]', 3),
        ('"off"\n', '"""off\n', 12),
    ],
)
def test_a_fault_is_named_by_its_line(home, before, after, line, newline):
    home.settings.write_text(COMMENTED.replace(before, after), newline=newline)
    with pytest.raises(Problem, match=rf"\(line {line}: ") as refusal:
        SettingsFile(home.settings).read()
    assert f"第 {line} 行" in refusal.value.zh
    assert "Input" not in refusal.value.zh


def test_rules_hold_while_the_file_is_broken_also_in_a_new_process(cli, model, home, work):
    home.settings.write_text(RULE)
    cli("config")
    home.settings.write_text(RULE + "oops")
    model.script += [step("write_file", path="a.txt", content="a"), {"text": "Could not."}]
    assert cli.json("run", "Write").outcomes == ["denied"]
    assert "line 5" in cli("list").stderr
    assert not (work / "a.txt").exists()
    status = cli("status")
    assert status.returncode == 1
    assert "line 5" in status.stdout


def test_with_no_good_version_nothing_runs_on_the_defaults(cli, model, home):
    home.settings.write_text(RULE + "oops")
    refused = cli("run", "Write")
    assert (refused.returncode, model.requests) == (1, [])
    assert "line 5" in refused.stderr


def test_the_moment_in_which_an_editor_has_emptied_the_file_drops_no_rule(home, monkeypatch):
    monkeypatch.setattr("deskhand.base.settings.SAVING_SECONDS", 1)
    file = SettingsFile(home.settings)
    home.settings.write_text(RULE)
    file.read()
    home.settings.write_text("")
    threading.Timer(0.01, home.settings.write_text, [RULE + "oops"]).start()
    assert len(file.read().rules) == 1


def test_a_broken_edit_is_replaced_only_when_asked_and_then_kept(local, home):
    home.settings.write_text(COMMENTED)
    local.call("GET", "/settings")
    home.settings.write_text(broken := COMMENTED + "my long edit")
    for method, path, body in (("PATCH", "/settings", {"changes": {}}), ("PUT", "/safety", {})):
        with pytest.raises(Conflict, match=r"Nothing was saved.*line 13"):
            local.call(method, path, body)
    assert home.settings.read_text() == broken
    assert local.call("POST", "/settings/restore", {})["fault"] is None
    assert home.settings.read_text() == COMMENTED
    assert (home.path / "config.toml.broken").read_text() == broken


def test_the_first_save_can_be_taken_back(local):
    change(local, mode="auto")
    (defaults,) = local.call("GET", "/settings/versions")
    assert (
        local.call("POST", "/settings/restore", {"version": defaults["id"]})["general"]["mode"] == "execute"
    )


def test_earlier_versions_are_few_private_and_restorable(local, home):
    for steps in range(1, KEPT + 5):
        change(local, max_steps=steps)
    versions = local.call("GET", "/settings/versions")
    assert len(versions) == KEPT - 1
    assert [(c["key"], c["after"]) for c in versions[1]["changes"]] == [("max_steps", str(KEPT + 2))]
    restored = local.call("POST", "/settings/restore", {"version": versions[1]["id"]})
    assert restored["general"]["max_steps"] == KEPT + 2
    if sys.platform != "win32":
        assert {path.stat().st_mode & 0o777 for path in (home.path / "config-versions").iterdir()} == {0o600}
    with pytest.raises(Problem, match="not kept"):
        local.call("POST", "/settings/restore", {"version": "../config"})


WRITER = """
import sys
from deskhand.base.home import Home
from deskhand.base.settings import Settings, SettingsFile
file = SettingsFile(Home.locate().settings)
print(flush=True)
sys.stdin.read()
for _ in range(25):
    file.change(lambda document: document.update(max_steps=document.get("max_steps", 0) + 1))
"""


def test_two_processes_lose_none_of_each_others_saves(home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", WRITER]
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as two:
        for writer in (one, two):
            writer.stdout.readline()
        for writer in (one, two):
            writer.stdin.close()
    assert SettingsFile(home.settings).read().max_steps == 50


def test_an_editors_save_in_the_middle_of_ours_survives(home):
    def edit(document):
        if not home.settings.exists():
            home.settings.write_text(RULE)
        document["mode"] = "ask"

    file = SettingsFile(home.settings)
    file.change(edit)
    assert (file.read().mode, len(file.read().rules)) == ("ask", 1)


def test_a_save_leaves_a_run_as_it_began(desk):
    asking = desk.run(step("write_file", path="a.txt", content="a"), {"text": "Done"}, mode="ask")
    change(desk.local, mode="plan", max_steps=1)
    assert desk.answer(asking).status == "done"
    assert desk.run({"text": "Hi"}).of("run_started")[0]["mode"] == "plan"


def test_an_open_client_hears_of_an_edit_and_of_its_repair(server, home):
    socket = server.socket()
    socket.send("live_open", key="1", view="settings", parameters={})
    assert socket.until("live_data")[-1]["data"]["fault"] is None
    home.settings.write_text("\nmode = 3")
    assert "line 2" in socket.until("live_data")[-1]["data"]["fault"]["en"]
    home.settings.write_text('mode = "plan"')
    assert socket.until("live_data")[-1]["data"]["general"]["mode"] == "plan"


def test_only_an_administrator_changes_settings_or_reads_the_log(local, home):
    row = users.insert().values(id="bo", name="bo", role="user")

    async def add():
        await local.runs.installation.database.run(lambda connection: connection.execute(row))

    local.wait(add())
    routes = InProcess(local.runs, local.runs.installation.account("bo"))
    assert b'"can_change":false' in local.wait(routes.request("GET", "/api/settings", None))[1]
    for method, path, body in (
        ("PATCH", "/settings", {"changes": {"mode": "auto"}}),
        ("POST", "/settings/import", {"text": "titles = false"}),
        ("POST", "/settings/export", {}),
        ("POST", "/settings/restore", {}),
        ("GET", "/settings/versions", None),
        ("GET", "/log", None),
        ("PUT", "/safety", {}),
        ("PUT", "/downloads", {}),
        ("PATCH", "/models/roles", {}),
    ):
        assert b"ask an administrator" in local.wait(routes.request(method, f"/api{path}", body))[1], path
    assert not home.settings.exists()


def test_the_command_line_sets_gets_and_unsets(cli, server):
    cli("config", "set", 'models."openai/gpt-4.1".retries', "2")
    cli("config", "set", "mode", "ask")
    assert cli("config", "get", 'models."openai/gpt-4.1".retries').stdout == "2\n"
    assert tomllib.loads(cli("config").stdout)["mode"] == "ask"
    cli("config", "unset", "mode")
    assert cli("config", "get", "mode").stdout == "execute\n"
    cli("config", "restore", cli.json("config", "versions")[0]["id"])
    assert cli("config", "get", "mode").stdout == "ask\n"
    assert "is not a key" in cli("config", "set", "a b", "1").stderr


def test_the_reference_names_every_key():
    schema = Settings.model_json_schema()
    keys = {key for shape in (schema, *schema["$defs"].values()) for key in shape.get("properties", ())}
    reference = (Path(__file__).parents[3] / "docs/settings.md").read_text(encoding="utf-8")
    assert keys - set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", reference)))) == set()
