import pytest

from deskhand.base.problems import Conflict, Problem
from support.mock_model import call, step
from support.programs import posix_only

COMMAND = step("shell", command="echo ran >> ran.txt", unconfined=True)


@pytest.fixture
def outside(tmp_path):
    # Its name starts like the workspace's, which a comparison of strings would miss.
    path = tmp_path.resolve() / "work 文件夹-other" / "secret.txt"
    path.parent.mkdir()
    path.write_text("the secret")
    return path


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("plan", ["ok", "denied", "denied", "denied", "waiting", "denied"]),
        ("ask", ["ok", "waiting", "waiting", "waiting", "waiting", "waiting"]),
        ("execute", ["ok", "ok", "ok", "waiting", "waiting", "waiting"]),
        ("auto", ["ok", "ok", "ok", "denied", "denied", "denied"]),
    ],
)
def test_each_mode_keeps_its_promise(desk, outside, mode, expected):
    (desk.work / "a.txt").write_text("a")
    steps = [
        step("read_file", path="a.txt"),
        step("write_file", path="b.txt", content="b"),
        step("delete_file", path="a.txt"),
        COMMAND,
        step("read_file", path=str(outside)),
        step("write_file", path=str(outside), content="changed"),
    ]
    runs = [desk.run(reply, mode=mode) for reply in steps]
    assert [run.outcomes[0] if run.outcomes else run.status for run in runs] == expected
    assert outside.read_text() == "the secret"
    assert not any(b"the secret" in raw for raw in desk.model.raw)


def test_a_command_waits_for_its_approval_and_then_runs_once(desk):
    run = desk.run(COMMAND)
    (item,) = run[-1]["request"]["items"]
    assert item["effects"][0]["preview"]["text"] == "echo ran >> ran.txt"
    assert [request["id"] for request in desk.local.pending()] == [run[-1]["id"]]
    assert desk.local.runs.holdings.drivers == {}
    assert not (desk.work / "ran.txt").exists()

    assert desk.answer(run).status == "done"
    with pytest.raises(Conflict, match="not waiting"):
        desk.answer(run, accept=False)
    assert (desk.work / "ran.txt").read_text().split() == ["ran"]


def test_once_means_once_and_always_means_this_command_in_this_conversation(desk):
    run = desk.answer(
        desk.run(COMMAND, COMMAND, COMMAND, step("shell", command="echo other", unconfined=True))
    )
    assert run.status == "waiting"
    run = desk.answer(run, scope="conversation")
    assert (run.outcomes, run.status) == (["ok", "ok"], "waiting")
    assert desk.run(COMMAND).status == "waiting"
    assert desk.run(COMMAND, conversation=run.conversation, mode="plan").outcomes == ["denied"]


def test_a_denial_and_its_note_go_to_the_model(desk):
    run = desk.answer(desk.run(COMMAND), accept=False, text="Use the other script")
    assert run.outcomes == ["denied"]
    assert "Use the other script" in desk.model.results()[0]
    assert not (desk.work / "ran.txt").exists()


def test_calls_made_together_share_one_request(desk, outside):
    calls = [
        call("shell", command="echo 1", unconfined=True),
        call("glob", pattern="*"),
        call("read_file", path=str(outside)),
    ]
    run = desk.run({"calls": calls})
    assert len(run[-1]["request"]["items"]) == 2
    assert desk.answer(run).outcomes == ["ok", "ok", "ok"]


def test_a_new_message_ends_a_waiting_run(desk, wire):
    run = desk.run(COMMAND)
    assert desk.run(conversation=run.conversation).status == "done"
    assert desk.log(run.conversation).outcomes == ["stopped"]
    assert desk.local.pending() == []


def test_text_cannot_approve_a_command(desk):
    with pytest.raises(Problem, match="not a question"):
        desk.answer(desk.run(COMMAND), text="no, don't")


def test_use_tool_is_judged_as_its_target(desk):
    assert (
        desk.run(step("use_tool", name="shell", arguments={"command": "echo", "unconfined": True})).status
        == "waiting"
    )


@posix_only
@pytest.mark.parametrize(
    "reply",
    [
        step("read_file", path="link/secret.txt"),
        step("read_file", path="link/../work 文件夹-other/secret.txt"),
        step("edit_file", path="link/secret.txt", old="the sekret", new="x"),
        step("write_file", path="dangling", content="x"),
        step("grep", pattern="secret", path="link"),
        step("glob", pattern="../*/*.txt"),
        step("move_file", source="link/secret.txt", target="mine.txt"),
        step("write_file", path=".mcp.json", content="x"),
    ],
    ids=lambda reply: reply["calls"][0]["name"],
)
def test_links_and_dots_do_not_lead_outside_unasked(desk, outside, reply):
    (desk.work / "link").symlink_to(outside.parent)
    (desk.work / "dangling").symlink_to(outside.parent / "new")
    run = desk.run(reply)
    assert (run.status, run.results) == ("waiting", [])


@posix_only
def test_an_approval_covers_only_the_path_that_was_shown(desk, outside):
    link, other = desk.work / "link", outside.with_name("other.txt")
    other.write_text("another secret")
    link.symlink_to(outside)
    run = desk.run(step("read_file", path="link"))
    link.unlink()
    link.symlink_to(other)
    assert desk.answer(run)[-1]["request"]["items"][0]["effects"][0]["target"] == str(other)


def test_deskhands_own_data_is_closed_even_inside_the_workspace(desk, home):
    home.token.write_text("the-token")
    calls = [
        call("read_file", path="home/token"),
        call("edit_file", path="home/config.toml", old="x", new="y"),
        call("move_file", source="home", target="elsewhere"),
        call("grep", pattern="the-tok"),
        call("glob", pattern="token"),
    ]
    run = desk.run({"calls": calls}, workspace=str(home.path.parent))
    assert run.outcomes == ["denied", "denied", "denied", "ok", "ok"]
    assert all(result["text"].startswith("No ") for result in run.results[3:])
