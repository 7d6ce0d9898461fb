"""A plugin's Python part: trusted, but only as it was approved, and never able to stop the rest."""

import sqlite3
from pathlib import Path

import pytest

from support.mock_model import step
from support.plugins import Frame, install, listed, preview, write_counter, write_plugin
from support.programs import eventually

IMPORTS = "from deskhand.runtime.feature import Feature\n"


def count(server, model, **request):
    model.script += [step("count_words", text="one two"), {"text": "Done"}]
    return server.wait_for(server.start(**request), "done")


def test_tools_notes_commands_and_events_come_and_go_live(server, model, cli, tmp_path):
    install(server.http, write_counter(tmp_path))
    events = count(server, model, prompt="/shout count")
    conversation = events.conversation
    assert (events.of("user_message")[0]["text"], events.results[0]["text"]) == ("COUNT", "2 words")
    assert events.of("receipt")[0]["created"] == 1
    assert all(text in str(model.requests[0]) for text in ("A note from the plugin.", "counting words"))
    eventually(lambda: [e["words"] for e in server.events(conversation).of("sample.counted")] == [2, -1])
    install(server.http, write_plugin(tmp_path, "other", permissions=["conversation.read"]))
    for plugin, sees in (("sample", True), ("other", False)):
        assert (
            "sample.counted" in str(Frame(server, conversation, plugin)("events.follow", after=0))
        ) is sees

    server.http.patch("/api/plugins/sample", json={"settings": {"unit": "词"}})
    assert count(server, model).results[0]["text"] == "2 词"
    server.http.patch("/api/plugins/sample", json={"enabled": False})
    assert "Unknown tool" in count(server, model).results[0]["text"]
    server.http.patch("/api/plugins/sample", json={"enabled": True})
    assert count(server, model).outcomes == ["ok"]

    server.http.delete("/api/plugins/sample").raise_for_status()
    assert "Counted words" in cli("show", conversation).stdout
    assert count(server, model, conversation=conversation).of("sample.counted")[0]["words"] == 2


def test_it_works_in_a_run_with_no_server(server, model, cli, tmp_path):
    install(server.http, write_counter(tmp_path))
    server.process.stdin.close()
    server.process.wait()
    model.script += [
        step("find_tools", query="count words"),
        step("count_words", text="a b c"),
        {"text": "3"},
    ]
    found, counted = cli.json("run", "Count").results
    assert ("count_words" in found["text"], counted["text"]) == (True, "3 words")


def test_a_run_without_plugins_imports_nothing_for_them(model, cli):
    model.script.append({"text": "Hello."})
    imported = cli("run", "Hello", PYTHONPROFILEIMPORTTIME="1").stderr
    assert ("features.plugins" in imported, "features.plugins." in imported) == (True, False)


def test_nothing_runs_before_an_administrator_agrees_or_after_it_changed(server, model, home, tmp_path):
    mark = tmp_path / "ran"
    marking = f"{IMPORTS}open({str(mark)!r}, 'w').close()\nFEATURE = Feature('sample')"
    shown = preview(server.http, write_counter(tmp_path, marking)).json()
    with sqlite3.connect(home.database, isolation_level=None) as database:
        database.execute("UPDATE users SET role = 'member'")
        assert "administrator" in server.http.post("/api/plugins", json=shown).text
        assert install(server.http, write_plugin(tmp_path, "page"))["state"] == "on"
        database.execute("UPDATE users SET role = 'admin'")
    assert (shown["python"], mark.exists()) == (True, False)

    for link in (False, True):
        folder = write_counter(tmp_path)
        place = Path(install(server.http, folder, link=link)["folder"])
        (place / "parts/counting.py").write_text(marking)
        assert "Unknown tool" in count(server, model).results[0]["text"]
        assert (listed(server.http)["state"], mark.exists()) == ("review", False)


@pytest.mark.parametrize(
    ("source", "state", "named"),
    [
        ("import missing_library", "broken", "missing_library"),
        ("raise SystemExit", "broken", "end the process"),
        (f"{IMPORTS}FEATURE = Feature('sample', routes=print)", "broken", "cannot have routes"),
        (
            f"{IMPORTS}FEATURE = Feature('s', notes=lambda _: 1 / 0, on_answer=lambda _: 1 / 0)",
            "on",
            "ZeroDiv",
        ),
    ],
)
def test_a_broken_one_says_why_and_stops_nothing(server, model, tmp_path, source, state, named):
    install(server.http, write_plugin(tmp_path, "broken", python="main.py", files={"main.py": source}))
    install(server.http, write_counter(tmp_path))
    assert count(server, model).outcomes == ["ok"]
    broken = listed(server.http, "broken")
    assert (broken["state"], named in broken["problem"]["en"]) == (state, True)
