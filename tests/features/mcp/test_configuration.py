import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.base.problems import Problem
from deskhand.features.mcp import definitions, secrecy
from deskhand.protocol.mcp import McpDefinition
from support.programs import posix_only

SECRET = "s3cret-Value-0123"
VS_CODE = """// Shared with the team
{
  "inputs": [{"id": "token", "type": "promptString", "password": true}],
  "servers": { /* 服务器 */
    "io.github/docs": {"type": "streamable-http", "url": "https://docs.example/a//b,]",
                       "headers": {"Authorization": "Bearer ${input:token}"},},
    "天气": {"command": "weather", "args": ["--port", 80,], "env": {"DEBUG": true, "NONE": null}},
  },
}
"""


def everything_stored(home):
    return b"".join(path.read_bytes() for path in home.path.rglob("*") if path.is_file())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_save_it(desk, servers, encoding):
    (desk.work / ".vscode").mkdir()
    (desk.work / ".vscode/mcp.json").write_text(VS_CODE, encoding, newline="\r\n")
    docs, weather = servers("GET")["servers"]
    assert (docs["prefix"], docs["missing"]) == ("io_github_docs", ["token"])
    assert (docs["definition"]["url"], docs["definition"]["transport"]) == (
        "https://docs.example/a//b,]",
        "http",
    )
    assert (weather["definition"]["args"], weather["definition"]["env"]) == (
        ["--port", "80"],
        {"DEBUG": "true"},
    )


@pytest.mark.parametrize(
    "text", ['{"mcpServers": {%s}}', '{"mcp": {"servers": {%s}}}', "```json\n{%s}\n```", "%s,"]
)
def test_a_block_is_pasted_whole_or_in_part(servers, text):
    text %= '"a": {"command": "a"}, "b": {"serverUrl": "https://b.example"}'
    assert [server["id"] for server in servers("POST", "/paste", {"text": text})] == ["a", "b"]
    with pytest.raises(Problem, match="already an MCP server named a"):
        servers("POST", "/paste", {"text": text})
    servers("POST", "/paste", {"text": text, "replace": True})
    assert json.loads(servers.file.read_text()) == {
        "mcpServers": {"a": {"command": "a"}, "b": {"url": "https://b.example"}}
    }


def test_a_bad_entry_spoils_no_other_and_a_broken_file_is_not_overwritten(servers):
    servers.write(good={"command": "a"}, bad={"command": "a", "args": "b"}, ftp={"url": "ftp://x"}, none=3)
    found = servers("GET")
    assert ([server["id"] for server in found["servers"]], len(found["faults"])) == (["good"], 3)
    servers.file.write_text('{"mcpServers":\n {oops')
    assert "line 2" in servers("GET")["faults"][0]["problem"]["en"]
    with pytest.raises(Problem, match="Nothing was saved"):
        servers("POST", "", {"name": "a", "definition": {"command": "a"}})


@posix_only
def test_what_is_no_small_file_is_refused_at_once(desk, servers):
    os.mkfifo(desk.work / ".mcp.json")
    servers.write(desk.work / ".cursor/mcp.json", big={"command": "x" * 1_000_000})
    assert len(servers("GET")["faults"]) == 2
    assert desk.run({"text": "Done"}).status == "done"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text('a"\\/*,]} \n'),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(st.sampled_from([k for ks in definitions.KEYS.values() for k in ks]), inner)
    ),
    max_leaves=8,
)


@given(entry=JSON)
def test_plain_json_is_read_unchanged_and_any_entry_is_taken_or_refused(entry):
    assert definitions.document(json.dumps({"a": entry})) == {"a": entry}
    try:
        definition = definitions.from_entry("a", entry)
    except Problem:
        return
    assert definitions.from_entry("a", definitions.to_entry(definition)) == definition


def test_variables_are_filled_in_and_nothing_else_is_inherited(desk, servers, small, monkeypatch, tmp_path):
    monkeypatch.setenv("CITY", "Oslo")
    (tmp_path / "more.env").write_text('# note\nexport QUOTED="a b"\nBARE=c # why\n')
    forms = ["${CITY}", "${env:CITY}", "${NOWHERE:-Rome}", "${workspaceFolderBasename}", "$CITY; echo"]
    servers.write(small=small.entry(*forms, envFile=str(tmp_path / "more.env")))
    desk.call("small__variables")
    (seen,) = small.noted("variables")
    assert seen["argv"] == ["Oslo", "Oslo", "Rome", desk.work.name, "$CITY; echo"]
    assert (seen["QUOTED"], seen["BARE"], Path(seen["cwd"])) == ("a b", "c", Path.home().resolve())
    assert {"CITY", "OPENAI_API_KEY", "DESKHAND_HOME"}.isdisjoint(seen)
    servers.write(small=small.entry("${NOWHERE}"))
    assert "needs the variable NOWHERE" in desk.call("small__echo")["text"]


def test_secrets_reach_the_server_and_no_file_log_answer_or_model(desk, home, servers, small):
    definition = small.entry("--api-key", SECRET, env={"SERVICE_TOKEN": SECRET, "REGION": "north"})
    added = servers("POST", "", {"name": "small", "definition": definition})
    assert added["definition"]["env"] == {"SERVICE_TOKEN": "${input:SERVICE_TOKEN}", "REGION": "north"}
    servers("PUT", "/small", {"name": "renamed", "definition": added["definition"]})
    result = desk.call("renamed__variables")
    (seen,) = small.noted("variables")
    assert (seen["SERVICE_TOKEN"], seen["argv"]) == (SECRET, ["--api-key", SECRET])
    log = servers.eventually(lambda: "north" in str(lines := servers("GET", "/renamed/log")) and lines)
    servers.end_all()
    assert SECRET not in json.dumps([result, log, servers("GET")])
    assert SECRET.encode() not in everything_stored(home)

    servers("DELETE", "/renamed")
    servers.write(renamed=added["definition"])
    assert servers.get("renamed")["missing"] == ["api-key", "SERVICE_TOKEN"]


def test_a_secret_written_by_hand_is_not_shown_and_moves_to_the_vault_on_saving(desk, servers, small):
    servers.write(small=small.entry(env={"KEY": SECRET}, note="mine"))
    shown = servers.get("small")["definition"]
    assert SECRET not in json.dumps(shown)
    servers("PUT", "/small", {"name": "small", "definition": shown})
    assert SECRET not in servers.file.read_text()
    assert "mine" in servers.file.read_text()
    desk.call("small__variables")
    assert small.noted("variables")[0]["KEY"] == SECRET


@pytest.mark.parametrize(
    "fields",
    [
        {"url": f"https://a.example/mcp?x=1&api_key={SECRET}"},
        {"url": f"https://a.example/s/{SECRET * 2}/mcp"},
        {"args": [f"postgresql://ada:{SECRET}@db/main"]},
        {"args": ["--header", f"Authorization: Bearer {SECRET}"]},
        {"args": [f"--token={SECRET}"]},
        {"args": ["-e", f"DB_PASSWORD={SECRET}"]},
        {"env": {"HEADERS": json.dumps({"Authorization": f"Bearer {SECRET}"})}},
        {"env": {"GH": f"ghp_{SECRET}"}},
        {"headers": {"X-Api-Key": SECRET}},
        {"oauth": {"client_id": "app", "client_secret": SECRET}},
    ],
)
def test_secrets_are_recognised_where_people_put_them(fields):
    definition = McpDefinition(**fields)
    public, secrets = secrecy.split(definition)
    assert SECRET not in public.model_dump_json()
    assert secrecy.split(public) == (public, {})
    assert (
        secrecy.rewritten(public, lambda _, text: secrecy.INPUT.sub(lambda m: secrets[m[1]], text))
        == definition
    )


def test_whoever_approves_sees_all_but_bare_tokens(desk, servers):
    servers.write(
        desk.work / ".mcp.json", a={"command": "sh", "env": {"A_KEY": SECRET, "B_KEY": "echo hi; date"}}
    )
    assert servers.get("workspace.a")["definition"]["env"] == {
        "A_KEY": "${input:A_KEY}",
        "B_KEY": "echo hi; date",
    }


def test_whoever_approves_sees_the_whole_command_line(desk, servers):
    servers.write(desk.work / ".mcp.json", a={"command": "npx", "args": ["--auth", "another-package"]})
    assert servers.get("workspace.a")["definition"]["args"] == ["--auth", "another-package"]


def test_a_server_that_was_off_where_it_was_copied_from_stays_off(servers):
    (added,) = servers("POST", "/paste", {"text": '"a": {"command": "a", "disabled": true}'})
    assert added["state"] == "off"


def test_a_password_that_is_a_word_does_not_falsify_results(desk, servers, small):
    servers.write(small=small.entry("postgresql://postgres:postgres@db/main"))
    assert desk.call("small__echo", schema="postgres")["text"] == 'echo {"schema": "postgres"}'
