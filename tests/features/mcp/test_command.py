import json
import shutil
import sys
from pathlib import Path

import pytest

from deskhand.base.problems import Problem
from deskhand.cli.arguments import parse
from support.programs import lines

SECRET = "sk-0123456789abcdefghij"


@pytest.fixture
def mcp(desk, monkeypatch, capsys):
    """The command, in this process. Gives what it printed as JSON."""
    monkeypatch.chdir(desk.work)

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["deskhand", "mcp", "--json", *map(str, words)])
        options = parse()
        assert options.action(desk.local, options) == status
        return lines(capsys.readouterr().out)

    return run


def command(entry):
    return [entry["command"], *entry["args"]]


@pytest.mark.parametrize("ours", [[], ["--env", "A=b=c"]])
def test_what_follows_the_dashes_is_the_servers_own(mcp, ours):
    theirs = ["--json", "--help", "--", "--dir", "-e", "x y", "", "--m", "--", "model", "--version"]
    (added,) = mcp("add", "one", *ours, "--", "serve", *theirs)
    assert added["definition"]["command"] == "serve"
    assert added["definition"]["args"] == theirs
    assert added["definition"]["env"] == ({"A": "b=c"} if ours else {})


def test_a_script_named_from_here_is_found_later(mcp, small, work):
    shutil.copy(Path(__file__).with_name("small_server.py"), work / "mine.py")
    mcp("add", "mine", "--", sys.executable, "mine.py", small.folder)
    assert mcp("start", "mine")[0]["state"] == "running"


def test_secrets_of_headers_and_variables_are_not_printed(mcp, monkeypatch):
    monkeypatch.setenv("SERVICE_KEY", SECRET)
    mcp("add", "far", "--url", "https://far.example/mcp", "-H", f"Authorization: Bearer {SECRET}")
    mcp("add", "near", "--env", "SERVICE_KEY", "--", "serve")
    far, near = mcp("list")
    assert (list(far["definition"]["headers"]), near["missing"]) == (["Authorization"], [])
    assert near["definition"]["env"] == {"SERVICE_KEY": "${input:SERVICE_KEY}"}
    assert SECRET not in json.dumps([far, near])


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["add", "a"], "Give either"),
        (["add", "a", "--url", "https://a.example", "--", "serve"], "Give either"),
        (["add", "a", "--url", "https://a.example", "-H", "plain"], "NAME: VALUE"),
        (["add", "a", "--env", "SURELY_NOT_SET", "--", "serve"], "NAME=VALUE"),
        (["add-json", "absent.json"], "neither JSON nor"),
        (["logs", "../x"], "no MCP server"),
    ],
)
def test_a_mistake_is_told_and_saves_nothing(mcp, words, said):
    with pytest.raises(Problem, match=said):
        mcp(*words)
    assert mcp("list") == []


def test_json_is_taken_from_an_argument_or_a_file(mcp, work):
    mcp("add-json", "我的", '{"command": "one"}')
    (work / "more.json").write_text('{"servers": {"我的": {"command": "two"}}}', encoding="utf-16")
    with pytest.raises(Problem, match="already"):
        mcp("add-json", "more.json")
    mcp("add-json", "more.json", "--replace")
    assert mcp("show", "我的")[0]["definition"]["command"] == "two"


def test_tools_are_listed_set_and_accepted(mcp, small):
    small.offer({"name": "peek", "annotations": {"readOnlyHint": True}})
    mcp("add", "s", "--", *command(small.entry()))
    assert [tool["name"] for tool in mcp("accept-read-only", "s")] == ["s__peek"]
    mcp("set", "s", "crash", "off")
    settings = {tool["name"]: tool["setting"] for tool in mcp("tools", "s")}
    assert [settings[f"s__{name}"] for name in ("peek", "crash", "echo")] == ["automatic", "off", "ask"]
    assert [mcp(verb, "s")[0]["state"] for verb in ("disable", "enable")] == ["off", "idle"]
    mcp("remove", "s")
    assert mcp("list") == []


def test_a_server_that_cannot_start_fails_the_test_and_leaves_its_log(mcp):
    mcp("add", "bad", "--", sys.executable, "-c", "raise SystemExit('no licence')")
    assert mcp("start", "bad", status=1)[0]["state"] == "failed"
    assert {"line": "no licence"} in list(mcp("logs", "bad"))


def test_a_workspaces_server_is_approved_only_on_purpose_and_as_it_was_seen(mcp, servers, small, work):
    servers.write(work / ".mcp.json", theirs=small.entry())
    with pytest.raises(Problem, match="Nothing was approved"):
        mcp("approve", "theirs")
    seen = mcp("show", "theirs")[0]["digest"]
    servers.write(work / ".mcp.json", theirs=small.entry(env={"A": "b"}))
    with pytest.raises(Problem, match="has changed"):
        mcp("approve", "theirs", "--digest", seen)
    assert mcp("approve", "theirs", "--yes")[0]["state"] == "running"


def test_a_serving_backend_keeps_the_server_running(cli, server, small):
    entry = small.entry(env={"PIN": "${input:pin}"})
    assert "mcp input s pin" in cli("mcp", "add-json", "s", "-", input=json.dumps(entry)).stderr
    assert cli("mcp", "input", "s", "pin", input=SECRET).returncode == 0
    assert "s__echo" in cli("mcp", "tools", "s").stdout
    assert cli("mcp").stdout.split()[:2] == ["s", "running"]
