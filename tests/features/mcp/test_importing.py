import json

import pytest

from deskhand.base.problems import Problem
from deskhand.features.mcp import importing_files

DESKTOP = "Claude/claude_desktop_config.json"
TOKEN = "ghp_0123456789abcdefghij"


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes a file in the home folder of a user who has no others."""
    user = tmp_path / "user"
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(user))
    for name in ("APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR"):
        monkeypatch.delenv(name, raising=False)

    def save(name, content, encoding="utf-8"):
        (user / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        (user / name).write_text(text, encoding=encoding)
        return user / name

    return save


def block(**entries):
    return {"mcpServers": entries}


def found(servers):
    return {one["new_name"]: one for one in servers("GET", "/import")["found"]}


def bring(servers, *names):
    return servers("POST", "/import", {"keys": [found(servers)[name]["key"] for name in names]})


@pytest.mark.parametrize(
    ("system", "app", "name"),
    [
        ("linux", "claude-desktop", f".config/{DESKTOP}"),
        ("darwin", "claude-desktop", f"Library/Application Support/{DESKTOP}"),
        ("win32", "claude-desktop", f"AppData/Roaming/{DESKTOP}"),
        ("win32", "claude-desktop", f"AppData/Local/Packages/Claude_pzs8/LocalCache/Roaming/{DESKTOP}"),
        ("darwin", "claude-code", ".claude.json"),
        ("win32", "cursor", ".cursor/mcp.json"),
        ("linux", "vscode", ".config/Code/User/mcp.json"),
        ("darwin", "vscode", "Library/Application Support/Code - Insiders/User/mcp.json"),
        ("win32", "vscode", "AppData/Roaming/Code/User/profiles/-5a1b/mcp.json"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_each_apps_file_is_found_where_its_system_keeps_it(save, system, app, name, encoding):
    file = save(name, block(笔记={"command": "notes"}), encoding)
    (entry,), faults = importing_files.read(system)
    assert (entry.app, entry.file, entry.name, faults) == (app, file, "笔记", [])


def test_other_settings_in_those_files_are_not_taken_for_servers(save):
    save(".config/Code/User/settings.json", '{"lint": {"command": "eslint"}, // mine\n}')
    save(".config/VSCodium/User/settings.json", '{"mcp": {"servers": {"old": {"command": "a",},},}, /**/}')
    projects = {"/work/shop": block(shop={"type": "stdio", "command": "./serve"}), "/work/none": {}}
    save(".claude.json", {"history": "x" * 2_000_000, "proxy": {"url": "http://p"}, "projects": projects})
    entries, faults = importing_files.read("linux")
    assert [(one.name, one.definition.cwd) for one in entries] == [("shop", "/work/shop"), ("old", "")]
    assert faults == []


def test_only_the_chosen_are_copied_and_their_secrets_reach_no_client_or_file(save, servers, small):
    entries = block(a=small.entry(env={"API_TOKEN": TOKEN}), b={"command": "b"})
    entries["mcpServers"]["c"] = {"command": "c", "disabled": True}
    theirs = save(".cursor/mcp.json", entries)
    shown = json.dumps([found(servers), bring(servers, "a", "c")])
    assert {one["id"]: one["state"] for one in servers("GET")["servers"]} == {"a": "idle", "c": "off"}
    assert TOKEN not in shown + servers.file.read_text()
    assert json.loads(theirs.read_text()) == entries
    assert [one["present"] for one in found(servers).values()] == [True, False, True]
    assert bring(servers, "a") == []
    assert TOKEN not in json.dumps(servers("POST", "/a/start"))
    assert servers.get("a")["state"] == "running"


def test_namesakes_replace_nothing_and_the_same_server_is_offered_once(save, servers):
    def account(token):
        return {"command": "hub", "env": {"TOKEN": token}}

    servers.write(hub=account(f"{TOKEN}1"))
    save(".claude.json", block(hub=account(f"{TOKEN}2"), same={"command": "same"}))
    save(".cursor/mcp.json", block(hub=account(f"{TOKEN}1"), same={"command": "same", "args": []}))
    assert {name: (one["apps"], one["present"]) for name, one in found(servers).items()} == {
        "hub-claude-code": (["claude-code"], False),
        "same": (["claude-code", "cursor"], False),
        "hub": (["cursor"], True),
    }
    bring(servers, "hub-claude-code", "same")
    assert all(one["present"] for one in found(servers).values())
    assert len(servers("GET")["servers"]) == 3


def test_a_broken_file_or_entry_is_named_and_spoils_no_other(save, servers):
    broken = save(".claude.json", '{\n"mcpServers": {\n')
    mixed = save(".cursor/mcp.json", block(bad={"args": []}, good={"url": "https://a.example/mcp"}))
    assert list(found(servers)) == ["good"]
    assert [fault["file"] for fault in servers("GET", "/import")["faults"]] == [str(broken), str(mixed)]


def test_a_command_that_changed_after_it_was_shown_is_not_imported(save, servers):
    save(".cursor/mcp.json", block(a={"command": "seen"}))
    key = found(servers)["a"]["key"]
    save(".cursor/mcp.json", block(a={"command": "unseen"}))
    with pytest.raises(Problem, match="has changed"):
        servers("POST", "/import", {"keys": [key]})
    assert servers("GET")["servers"] == []


def test_the_command_lists_first_and_imports_what_is_named(save, cli):
    save(".cursor/mcp.json", block(a={"command": "a"}, b={"command": "b"}))
    save(".claude.json", block(c={"command": "c"}))
    assert "claude-code" in cli("mcp", "import").stdout
    assert [one["id"] for one in cli.json("mcp", "import", "a")] == ["a"]
    assert [one["id"] for one in cli.json("mcp", "import", "--all", "--from", "cursor")] == ["b"]
