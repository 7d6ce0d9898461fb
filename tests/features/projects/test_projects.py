"""A project gives its conversations a folder, instructions and defaults."""

import pytest

from deskhand.base.problems import Problem
from support.mock_model import step


def notes(transcript):
    return [note["text"] for note in transcript.of("note") if "project" in note["topic"]]


def test_a_run_in_its_folder_joins_it_and_takes_its_defaults(desk, api, work, model):
    earlier = desk.run({"text": "Hi"}).conversation
    project = api(
        "POST", "/projects", folder=str(work), mode="plan", model="via-chat/other", instructions="Rhyme"
    )
    assert project["name"] == work.name
    for request in ({}, {"workspace": None, "project": project["id"]}, {"project": work.name.upper()}):
        transcript = desk.run({"text": "Hi"}, **request)
        started = transcript.of("run_started")[0]
        assert (started["mode"], model.requests[-1]["model"]) == ("plan", "other")
        assert b"Rhyme" in model.raw[-1]
    assert desk.run({"text": "Hi"}, mode="ask", model="openai/mock").of("run_started")[0]["mode"] == "ask"
    assert model.requests[-1]["model"] == "mock"
    api("POST", f"/conversations/{earlier}/fork")
    assert {(each["project"], each["workspace"]) for each in api("GET", "/conversations")} == {
        (project["id"], str(work))
    }


def test_changed_instructions_reach_a_conversation_once_at_its_next_run(desk, api, work):
    route = "/projects/" + api("POST", "/projects", folder=str(work), instructions="Rhyme")["id"]
    id = desk.run({"text": "Hi"}).conversation
    assert notes(desk.run({"text": "Hi"}, conversation=id)) == []
    api("PUT", route, folder=str(work), instructions="Whisper")
    assert "Whisper" in notes(desk.run({"text": "Hi"}, conversation=id))[0]
    (work / "kept").touch()
    api("DELETE", route)
    assert "removed" in notes(desk.run({"text": "Hi"}, conversation=id))[0]
    assert api("GET", f"/conversations/{id}")["project"] is None
    assert (work / "kept").exists()


def test_one_whose_folder_has_gone_says_so_and_its_conversations_follow_it(desk, api, write, work):
    project = api("POST", "/projects", folder=str(work), name="Site")["id"]
    id = write("a.txt", "A", project=project)
    desk.trust()
    moved = work.rename(work.with_name("moved"))
    assert api("GET", "/projects")[0]["missing"]
    with pytest.raises(Problem, match="is gone"):
        desk.run(workspace=None, project=project)
    assert api("PUT", f"/projects/{project}", folder=str(work), name="Renamed")["missing"]

    assert not api("PUT", f"/projects/{project}", folder=str(moved), name="Site")["missing"]
    api("POST", f"/conversations/{id}/undo")
    assert list(moved.iterdir()) == []
    assert [grant["workspace"] for grant in api("GET", "/grants")] == [str(work)]
    desk.run(step("write_file", path="b.txt", content="B"), {"text": "Done"}, conversation=id, workspace=None)
    assert (moved / "b.txt").exists()


def test_what_would_be_ambiguous_or_unsound_is_refused(desk, api, work, home, tmp_path):
    api("POST", "/projects", folder=str(work), name="Site")
    for refusal, request in {
        "already the folder of Site": {"folder": f"{work}/.", "name": "Other"},
        "already a project named": {"folder": str(tmp_path), "name": " site\n"},
        "no folder at": {"folder": str(work / "absent")},
        "own data": {"folder": str(home.path)},
        "instructions": {"folder": str(tmp_path), "instructions": "x" * 50_001},
    }.items():
        with pytest.raises(Problem, match=refusal):
            api("POST", "/projects", **request)
    with pytest.raises(Problem, match="no project Blog"):
        desk.run(project="Blog")
    with pytest.raises(Problem, match="not both"):
        desk.run(project="Site", workspace=str(tmp_path))


def test_the_commands_keep_projects_and_conversations(cli, model, work, tmp_path):
    (other := tmp_path / "other").mkdir()
    assert cli.json("project", "add", str(other), "--name", "博客", "--mode", "plan")[0]["mode"] == "plan"
    edited = cli.json("project", "edit", "博客", "--instructions", "Rhyme", "--mode", "default")[0]
    assert (edited["name"], edited["mode"]) == ("博客", None)
    model.script += [{"text": "One"}, {"text": "Two"}]
    id = cli.json("run", "First", "--project", "博客")[0]["conversation"]
    cli("run", "Second")
    cli("rename", id, "Named")
    cli("pin", id)
    assert "* Named" in cli("list").stdout.splitlines()[0]
    assert [each["workspace"] for each in cli.json("list", "--project", "博客")] == [edited["folder"]]
    cli("archive", id)
    assert [each["title"] for each in cli.json("list")] == ["Second"]
    assert "--yes" in cli("remove", id).stderr
    assert [each["id"] for each in cli.json("list", "--archived")] == [id]
    assert cli("remove", id, "--yes").returncode == 0
    cli("project", "remove", "博客")
    assert cli.json("list", "--archived") == cli.json("project") == []
