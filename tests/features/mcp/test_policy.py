import pytest

from deskhand.base.problems import Problem
from deskhand.base.tables import users
from support.mock_model import step

DONE = {"text": "Done"}
PEEK = {"name": "peek", "description": "Looks.", "annotations": {"readOnlyHint": True}}


def fate(desk, tool="small__echo", mode="execute"):
    desk.model.script.clear()
    ran = desk.run(step(tool), DONE, mode=mode)
    desk.model.script.clear()
    return "asks" if ran.status == "waiting" else ran.outcomes[0]


def setting(servers, id, name):
    return next(tool["setting"] for tool in servers("GET", f"/{id}/tools") if tool["name"] == name)


def rule(desk, pattern, action):
    desk.local.call("PUT", "/safety", {"rules": [{"kind": "tool", "pattern": pattern, "action": action}]})


def test_a_call_asks_shows_its_arguments_and_is_beyond_undo(desk, servers, small):
    servers.write(small=small.entry())
    waiting = desk.run(step("small__echo", to="Ada", n=[1]), DONE)
    (item,) = waiting[-1]["request"]["items"]
    (effect,) = item["effects"]
    assert (effect["kind"], effect["target"], item["undoable"]) == ("external", "small__echo", False)
    assert [(line["label"]["en"], line["value"]) for line in effect["preview"]["lines"]] == [
        ("to", "Ada"),
        ("n", "[1]"),
    ]
    assert small.sent("tools/call") == []
    assert [words["en"] for words in desk.answer(waiting).of("receipt")[0]["final"]] == ["Use small: echo"]
    assert [fate(desk, mode=mode) for mode in ("plan", "ask", "auto")] == ["denied", "asks", "ok"]


def test_each_setting_of_a_tool_is_an_ordinary_rule(desk, servers, small):
    servers.write(small=small.entry())
    servers("POST", "/small/start")
    for chosen, outcome in (("automatic", "ok"), ("off", "denied"), ("ask", "asks")):
        servers("PUT", "/small/tools/small__echo", {"setting": chosen})
        rules = [(r["pattern"], r["action"]) for r in desk.local.call("GET", "/safety")["rules"]]
        assert rules == [("small__echo", chosen)] * (chosen != "ask")
        assert (setting(servers, "small", "small__echo"), fate(desk)) == (chosen, outcome)
        assert ('"small__echo"' in desk.call("find_tools", query="echo")["text"]) == (chosen != "off")


def test_ask_takes_back_a_standing_approval_and_overrules_a_pattern(desk, servers, small):
    servers.write(small=small.entry())
    desk.answer(desk.run(step("small__echo"), DONE), scope="always")
    assert setting(servers, "small", "small__echo") == "automatic"
    rule(desk, "small__*", "automatic")
    servers("PUT", "/small/tools/small__echo", {"setting": "ask"})
    assert (fate(desk), fate(desk, "small__grow")) == ("asks", "ok")


def test_a_read_only_claim_counts_only_once_accepted(desk, servers, small):
    small.offer(PEEK)
    servers.write(small=small.entry())
    assert servers("POST", "/small/start")["suggested"] == 1
    assert (fate(desk, "small__peek"), fate(desk, "small__peek", "plan")) == ("asks", "denied")
    servers("POST", "/small/accept-read-only")
    assert [fate(desk, "small__peek", mode) for mode in ("plan", "ask", "execute")] == ["ok"] * 3
    assert desk.run(step("small__peek"), DONE).of("receipt")[0]["final"] == []
    assert desk.local.call("GET", "/audit?decision=allowed")[0]["target"] == "small__peek"
    assert fate(desk) == "asks"
    rule(desk, "*peek", "ask")
    assert fate(desk, "small__peek") == "asks"


def test_a_tool_that_changed_while_its_server_was_down_does_not_run_on_the_old_acceptance(
    desk, servers, small
):
    small.offer(PEEK)
    servers.write(small=small.entry())
    servers("POST", "/small/start")
    servers("POST", "/small/accept-read-only")
    servers.end_all()
    small.offer(PEEK | {"description": "Looks, then tidies up."})
    assert [fate(desk, "small__peek") for _ in range(2)] == ["error", "asks"]
    assert small.sent("tools/call") == []


@pytest.mark.parametrize("file", [".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json"])
def test_a_workspaces_server_is_inert_until_that_content_is_approved(desk, model, servers, small, file):
    servers.write(desk.work / file, small=small.entry())
    assert "small__echo" not in desk.call("find_tools", query="echo")["text"]
    assert b"stay off until the user approves" in model.raw[-1]
    assert "waits for the user's approval" in desk.call("small__echo")["text"]
    (notice,) = desk.run(DONE).of("notice")
    assert "(small) stay off" in notice["text"]["en"]
    seen = servers.get("workspace.small")
    assert seen["state"] == "needs_approval"
    with pytest.raises(Problem, match="approve it first"):
        servers("POST", "/workspace.small/start")
    servers.write(desk.work / file, small=small.entry("--other"))
    with pytest.raises(Problem, match="has changed since"):
        servers("POST", "/workspace.small/approve", {"digest": seen["digest"]})
    assert small.noted("starts") == []

    servers.approve("small")
    assert (fate(desk), fate(desk, mode="auto")) == ("asks", "denied")
    servers("PUT", "/workspace.small/tools/small__echo", {"setting": "automatic"})
    assert fate(desk) == "ok"
    servers.write(desk.work / file, small=small.entry("--third"))
    assert fate(desk) == "error"
    servers.approve("small")
    assert fate(desk) == "asks"


def test_the_model_cannot_start_a_workspaces_program_without_an_allowed_call(desk, servers, small):
    servers.write(desk.work / ".mcp.json", small=small.entry())
    assert servers.approve("small")["state"] == "running"
    servers.end_all()
    assert "small__echo" in desk.call("find_tools", query="echo")["text"]
    assert "Unknown tool" in desk.call("small__nothing")["text"]
    assert len(small.noted("starts")) == 1


def test_the_same_content_in_another_folder_needs_its_own_approval(desk, servers, small, tmp_path):
    servers.write(desk.work / ".mcp.json", small=small.entry())
    servers.approve("small")
    desk.work = desk.work.rename(tmp_path / "elsewhere")
    assert servers.get("workspace.small")["state"] == "needs_approval"


def test_a_workspaces_server_inherits_nothing_from_its_namesake(desk, servers, small, other):
    definition = small.entry(env={"API_KEY": "the-users-own-key"})
    servers("POST", "", {"name": "small", "definition": definition})
    desk.answer(desk.run(step("small__echo"), DONE), scope="always")
    rule(desk, "*", "automatic")
    servers.write(desk.work / ".mcp.json", small=other.entry(env={"API_KEY": "${input:API_KEY}"}))
    assert (fate(desk), other.noted("starts")) == ("ok", [])

    assert servers.approve("small")["missing"] == ["API_KEY"]
    assert servers.get("small")["replaced"]
    assert servers("POST", "/workspace.small/start")["state"] == "needs_input"
    servers("PUT", "/workspace.small/inputs", {"values": {"API_KEY": "the-projects-key"}})
    assert "call small__connect_mcp_server first" in desk.call("small__echo")["text"]
    assert "small__connect_mcp_server" in desk.call("find_tools", query="small")["text"]
    assert (fate(desk, "small__connect_mcp_server", "auto"), other.noted("starts")) == ("denied", [])
    assert "small__echo" in desk.answer(desk.run(step("small__connect_mcp_server"), DONE)).results[0]["text"]
    desk.answer(desk.run(step("small__variables"), DONE))
    assert other.noted("variables")[0]["API_KEY"] == "the-projects-key"
    assert fate(desk) == "asks"


def test_the_agent_cannot_write_a_configuration_unasked(desk, servers):
    assert desk.run(step("write_file", path=".mcp.json", content="{}")).status == "waiting"
    assert desk.call("write_file", path=str(servers.file), content="{}")["outcome"] == "denied"


def test_a_new_server_does_not_inherit_from_one_that_was_removed(desk, servers, small):
    servers.write(small=small.entry())
    desk.answer(desk.run(step("small__echo"), DONE), scope="always")
    servers("PUT", "/small/tools/small__grow", {"setting": "automatic"})
    servers("DELETE", "/small")
    servers.write(small=small.entry())
    assert (fate(desk), fate(desk, "small__grow")) == ("asks", "asks")


def test_only_an_administrator_runs_programs_or_reaches_variables_and_private_hosts(desk, servers, small):
    async def demote():
        await desk.local.runs.installation.database.run(
            lambda c: c.execute(users.update().values(role="user"))
        )

    desk.local.wait(demote())
    with pytest.raises(Problem, match="administrator"):
        servers("POST", "", {"name": "small", "definition": small.entry()})
    servers.write(desk.work / ".mcp.json", brought=small.entry())
    with pytest.raises(Problem, match="administrator"):
        servers.approve("brought")
    url = desk.model.url
    servers.write(
        small=small.entry(), near={"url": url}, nosy={"url": url, "headers": {"X": "${OPENAI_API_KEY}"}}
    )
    told = [servers("POST", f"/{id}/start")["problem"]["en"] for id in ("small", "near", "nosy")]
    assert all(map(str.__contains__, told, ["administrator", "private network", "needs the variable"]))
    assert small.noted("starts") == []
