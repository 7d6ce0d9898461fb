"""`deskhand plugin`, with and without a backend that is serving."""

import subprocess
from pathlib import Path

from support.mock_model import step
from support.plugins import listed, write_plugin


def test_a_new_plugin_installs_once_trusted_and_its_tool_runs(cli, model, work, home):
    (made,) = cli.json("plugin", "new", "My notes", "--python")
    assert (made["id"], made["folder"]) == ("my-notes", str(work / "My notes"))
    assert "not empty" in cli("plugin", "new", "My notes").stderr

    asked = cli("plugin", "install", "My notes")
    assert asked.returncode == 1
    assert all(part in asked.stderr for part in ("main.py", "message box", "trusted code", "--yes"))
    assert "my-notes" not in cli("plugin").stdout
    assert [list(staged.iterdir()) for staged in home.path.rglob("cache/packages")] == [[]]

    (installed,) = cli.json("plugin", "install", "My notes", "--link", "--yes")
    assert (installed["state"], installed["origin"]) == ("on", "linked")
    assert 'greeting = "你好"' in cli("plugin", "configure", "my-notes", "greeting=你好").stdout
    model.script += [step("my_notes_greet", person="Ada"), {"text": "Done"}]
    assert cli("run", "Greet Ada").returncode == 0
    assert "你好, Ada!" in str(model.requests)


def test_a_new_plugin_is_typed_against_the_sdk(cli, work):
    cli("plugin", "new", "typed")
    assert not (work / "typed/main.py").exists()
    with (work / "typed/main.js").open("a") as script:
        script.write("deskhand.composer.insert(5);\n")
    tsc = Path(__file__).parents[2] / "node_modules/typescript/bin/tsc"
    checked = subprocess.run(
        ["node", tsc, "-p", work / "typed/jsconfig.json"], capture_output=True, text=True
    )
    (fault,) = checked.stdout.splitlines()
    assert "'number' is not assignable" in fault


def test_a_shipped_plugin_is_turned_on_only_after_its_permissions_are_shown(cli, server):
    asked = cli("plugin", "enable", "todo-board")
    assert (asked.returncode, "Change the todo list" in asked.stderr) == (1, True)
    assert listed(server.http, "todo-board")["state"] == "off"
    for words, state in ((["enable", "--yes"], "on"), (["disable"], "off"), (["enable"], "on")):
        assert cli.json("plugin", *words, "todo-board")[0]["state"] == state
    assert "there are csv-charts, todo-board" in cli("plugin", "disable", "../skills").stderr


def test_settings_take_their_types_and_a_secret_is_never_shown(cli, server, tmp_path):
    properties = {
        "size": {"type": "integer", "default": 3, "maximum": 9},
        "loud": {"type": "boolean"},
        "code": {"type": "string"},
        "key": {"type": "string", "secret": True},
    }
    cli("plugin", "install", str(write_plugin(tmp_path, settings={"properties": properties})), "--yes")
    configure = ("plugin", "configure", "sample")
    changed = cli.json(*configure, "size=7", "loud=yes", "code=007")
    assert [setting["value"] for setting in changed] == [7, True, "007", None]
    for wrong, said in (("size=10", "≤ 9"), ("size=nan", "integer"), ("key=hush", "--secret key")):
        refused = cli(*configure, wrong)
        assert (refused.returncode, said in refused.stderr, "hush" in refused.stderr) == (1, True, False)
    shown = cli(*configure, "--reset", "size", "--secret", "key", input="hush\n").stdout
    assert shown == 'size = 3\nloud = true\ncode = "007"\nkey = (secret)\n'

    assert cli("plugin", "remove", "sample").returncode == 1
    assert cli("plugin", "remove", "sample", "--yes").stdout == "Removed sample.\n"
    assert listed(server.http) is None
