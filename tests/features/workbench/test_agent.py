from support.mock_model import step


def run(tree, model, *steps):
    model.script += [*steps, {"text": "Done"}]
    before = len(tree.server.events(tree.id))
    socket = tree.server.socket()
    socket.send("subscribe", id=1, conversation=tree.id, after=before)
    tree.server.start(conversation=tree.id, workspace=None)
    return socket.until("run_ended")


def test_marks_follow_what_the_agent_reads_and_changes_and_an_undo(tree, model, put):
    put("src/read.txt", "edited.txt")
    marks = tree.view("marks")
    assert marks() == {}
    run(
        tree,
        model,
        step("read_file", path="src/read.txt"),
        step("edit_file", path="edited.txt", old="tex", new="x"),
    )
    marks(lambda data: data.get("edited.txt") == "changed")
    assert tree.view("marks")() == {"src/read.txt": "read", "edited.txt": "changed"}
    tree.server.http.post(f"/api/conversations/{tree.id}/undo").raise_for_status()
    marks(lambda data: data.get("edited.txt") == "read")


def test_the_agents_tabs_reach_an_open_app_and_are_never_replayed(tree, model, put, work):
    put("a.py")
    tabs = tree.view("tabs")
    show = step("workspace_tab", path=str(work / "a.py"), line=3)
    run(tree, model, show, step("workspace_tab", kind="files", close=True))
    opened, closed = tabs(), tabs()
    assert (opened["conversation"], opened["kind"], opened["path"], opened["line"]) == (
        tree.id,
        "file",
        "a.py",
        3,
    )
    assert (closed["kind"], closed["close"]) == ("files", True)
    assert tree.server.events(tree.id).of("tab_changed") == [opened, closed]

    later = tree.view("tabs")
    run(tree, model, step("workspace_tab", kind="changes"))
    assert later()["kind"] == "changes"


def test_the_agent_is_told_when_nothing_can_be_shown(desk, put, home):
    put("a.py")
    assert "not open" in desk.call("workspace_tab", path="a.py")["text"]
    for arguments in (
        {"path": "gone.py"},
        {"path": str(home.settings)},
        {"kind": "terminal"},
        {"kind": "diff"},
    ):
        assert desk.call("workspace_tab", **arguments)["outcome"] == "error"
