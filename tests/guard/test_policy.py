"""Rules, grants and hard denials."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.base.problems import Problem
from deskhand.guard.commands import forbidden
from deskhand.guard.policy import Policy
from deskhand.guard.rules import Rules
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.safety import Grant, Rule
from support.mock_model import call, step
from support.programs import posix_only

pytestmark = posix_only
WORKSPACE = Workspace(Path("/w"), Path("/data/files"), Path("/data"))


def verdict(kind, target, mode="execute", rules=(), grants=(), tool="shell"):
    rules = [Rule(kind=kind, pattern=pattern, action=action) for kind, pattern, action in rules]
    grants = [
        Grant(
            id="g", kind=kind, target=target, scope="project", conversation=None, workspace="/w", created_at=0
        )
        for kind, target in grants
    ]
    policy = Policy(mode, WORKSPACE, Rules(rules, "default", WORKSPACE), tool)
    return policy.judge(Effect(kind=kind, target=target), grants).verdict


@pytest.mark.parametrize(
    ("kind", "target", "plan", "ask", "execute", "auto"),
    [
        ("read", "/w/a", "allow", "allow", "allow", "allow"),
        ("write", "/w/a", "deny", "ask", "allow", "allow"),
        ("delete", "/w/a", "deny", "ask", "allow", "allow"),
        ("execute", "make", "allow", "ask", "allow", "allow"),
        ("read", "/elsewhere", "ask", "ask", "ask", "deny"),
        ("write", "/elsewhere", "deny", "ask", "ask", "deny"),
        ("read", "/w/deep/.ssh/id", "ask", "ask", "ask", "deny"),
        ("write", "/w/.mcp.json", "deny", "ask", "ask", "deny"),
        ("unconfined", "make", "deny", "ask", "ask", "deny"),
        ("connect", "example.com", "deny", "ask", "ask", "allow"),
        ("connect_private", "example.com:80", "deny", "ask", "ask", "deny"),
        ("unprotected", "/w/huge", "deny", "ask", "ask", "deny"),
        ("write", "/w/.git/config", "deny", "deny", "deny", "deny"),
        ("read", "/data/token", "deny", "deny", "deny", "deny"),
    ],
)
def test_what_each_mode_does_with_each_effect(kind, target, plan, ask, execute, auto):
    assert [verdict(kind, target, mode) for mode in ("plan", "ask", "execute", "auto")] == [
        plan,
        ask,
        execute,
        auto,
    ]


PATHS = st.sampled_from(
    ["/", "/w", "/w/a", "/w/a/b", "/w/.git", "/w/.ssh", "/x", "/x/y", "/data", "/data/token"]
)
EFFECTS = st.one_of(
    st.tuples(st.sampled_from(["read", "write", "delete", "unprotected"]), PATHS),
    st.tuples(st.sampled_from(["execute", "unconfined"]), st.sampled_from(["make", "sudo make", "*"])),
    st.sampled_from([("connect", "a.example"), ("connect_private", "a.example:80")]),
)
RULES = st.tuples(
    st.sampled_from(["path", "host", "tool", "command"]),
    PATHS | st.sampled_from(["*", "shell", "make", "a.example"]),
    st.sampled_from(["automatic", "ask", "off"]),
).filter(lambda rule: rule[:2] != ("path", "*"))
MODES = st.sampled_from(["plan", "ask", "execute"])
STRICTNESS = ["allow", "ask", "deny"].index


@given(EFFECTS, MODES, st.lists(RULES, max_size=4), st.lists(EFFECTS, max_size=4))
def test_a_grant_satisfies_an_ask_but_never_a_denial(effect, mode, rules, grants):
    before, after = verdict(*effect, mode, rules), verdict(*effect, mode, rules, grants)
    assert after == before or (before, after) == ("ask", "allow")


@given(EFFECTS, MODES, st.lists(RULES, max_size=4), RULES)
def test_the_strictest_rule_wins_in_any_order(effect, mode, rules, added):
    before, after = verdict(*effect, mode, rules), verdict(*effect, mode, [added, *rules])
    assert after == verdict(*effect, mode, [*reversed(rules), added])
    assert before != "deny" or after == "deny"
    assert added[2] == "automatic" or STRICTNESS(after) >= STRICTNESS(before)


def test_a_wide_grant_or_rule_does_not_open_what_is_guarded_inside_it():
    wide = {"grants": [("write", "/x"), ("unconfined", "*")], "rules": [("path", "/x/private", "ask")]}
    assert verdict("delete", "/x/a/b", **wide) == "allow"
    assert verdict("write", "/xy", **wide) == "ask"
    assert verdict("read", "/x/.aws/credentials", **wide) == "ask"
    assert verdict("read", "/x/private/a", **wide) == "ask"
    assert verdict("write", "/x/a", "ask", **wide) == "ask"
    assert [verdict("unconfined", "make", mode, **wide) for mode in ("execute", "ask")] == ["allow", "ask"]
    assert verdict("read", "/x/.ssh/id", rules=[("path", "/x", "automatic")]) == "ask"
    assert verdict("read", "/x/.ssh/id", grants=[("read", "/x/.ssh")]) == "allow"
    assert verdict("unconfined", "make", rules=[("tool", "shell", "automatic")]) == "ask"


def test_rules_for_hosts_paths_and_commands():
    hosts = [("host", "*.example.com", "automatic"), ("host", "https://BAD.example.com/", "off")]
    assert verdict("connect", "a.example.com", rules=hosts) == "allow"
    assert verdict("connect", "bad.example.com", "auto", hosts) == "deny"
    assert verdict("connect", "notexample.com", rules=hosts) == "ask"
    assert verdict("connect_private", "a.example.com:80", rules=hosts) == "ask"
    assert verdict("delete", "/w/docs", rules=[("path", "docs/legal", "off")]) == "deny"
    blocked = [("command", "git push", "off"), ("command", "terraform *", "ask")]
    assert verdict("execute", "make && /usr/bin/git  push -f", rules=blocked) == "deny"
    assert verdict("execute", "git -C . push origin", rules=blocked) == "deny"
    assert verdict("execute", "git pushed", rules=blocked) == "allow"
    assert verdict("execute", "bash -c 'terraform apply'", rules=blocked) == "ask"


@pytest.mark.parametrize(
    "text",
    [
        "sudo apt install x",
        "make\nX=1 env -i /usr/bin/sudo id",
        "echo $(su -c id)",
        "bash -c 'doas id'",
        "mkfs.ext4 /dev/sdb1",
        "dd if=image of=/dev/nvme0n1",
        "cat x > /dev/sda",
        "Format-Volume -DriveLetter D",
        ":(){ :|:& };:",
        "python: import subprocess\nsubprocess.run(['sudo', 'id'])",
    ],
)
def test_hard_denials_are_recognised_and_no_grant_lifts_them(text):
    assert verdict("unconfined", text, grants=[("unconfined", text), ("unconfined", "*")]) == "deny"


@pytest.mark.parametrize(
    "text",
    [
        "grep sudo README.md",
        "echo 'never; sudo anything'",
        "command -v sudo",
        "echo hi # do not; sudo x",
        "cat > INSTALL <<'EOF'\nsudo make install\nEOF",
        "dd if=/dev/zero of=disk.img count=1",
        "npm run format",
        "python: su = 1\nprint('sudo')",
    ],
)
def test_mentioning_a_forbidden_command_is_not_running_it(text):
    assert forbidden(text) is None


def test_an_unconfined_command_cannot_name_deskhands_data():
    assert [verdict("unconfined", f"cat {path}") for path in ("/data/token", "/database")] == ["deny", "ask"]


def test_a_rule_applies_at_once_to_its_agent_only_and_also_to_searches(desk):
    (desk.work / "legal").mkdir()
    (desk.work / "legal/a.txt").write_text("needle")
    (desk.work / ".ssh").mkdir()
    (desk.work / ".ssh/id").write_text("needle")
    rule = {"kind": "path", "pattern": "legal", "action": "off"}
    desk.local.call("PUT", "/safety", {"rules": [rule | {"agent": "another"}]})
    assert desk.call("grep", pattern="needle")["text"] == "legal/a.txt:1:needle"
    desk.local.call("PUT", "/safety", {"rules": [rule, {"kind": "tool", "pattern": "todo", "action": "ask"}]})
    assert desk.call("grep", pattern="needle")["text"].startswith("No matches")
    assert desk.call("read_file", path="legal/a.txt")["outcome"] == "denied"
    assert desk.answer(desk.run(step("use_tool", name="todo", arguments={"items": []}))).outcomes == ["ok"]


@pytest.mark.parametrize(
    ("scope", "asks_again"),
    [
        ("once", [True, True, True]),
        ("conversation", [False, True, True]),
        ("project", [False, False, True]),
        ("always", [False] * 3),
    ],
)
def test_a_grant_lasts_as_long_as_its_scope_and_can_be_revoked(desk, tmp_path, scope, asks_again):
    (tmp_path / "a.txt").write_text("outside")
    (tmp_path / "other").mkdir()
    read = step("read_file", path=str(tmp_path / "a.txt"))
    here = desk.answer(desk.run(read), scope=scope).conversation
    places = [{"conversation": here}, {}, {"workspace": str(tmp_path / "other")}]
    assert [desk.run(read, **place).status == "waiting" for place in places] == asks_again
    for grant in desk.local.call("GET", "/grants"):
        desk.local.call("DELETE", f"/grants/{grant['id']}")
    assert desk.run(read, conversation=here).status == "waiting"


def test_a_folder_asks_once_and_then_serves_file_tools_commands_and_undo(desk, sandboxed, tmp_path):
    desktop = tmp_path / "Desktop"
    desktop.mkdir()
    (desktop / "a.txt").write_text("a")
    script = [
        step("use_folder", path=str(desktop)),
        step("list_folder", path=str(desktop)),
        step("move_file", source=str(desktop / "a.txt"), target=str(desktop / "text/a.txt")),
        step("shell", command=f"cd '{desktop}' && mv text/a.txt text/b.txt"),
    ]
    run = desk.answer(desk.run(*script))
    assert (run.status, run.outcomes) == ("done", ["ok"] * 4)
    desk.local.call("POST", f"/conversations/{run.conversation}/undo", {})
    assert [path.name for path in desktop.rglob("*")] == ["a.txt"]


def test_commands_cannot_see_guarded_places_until_they_are_approved(desk, sandboxed):
    for name in ("deep/.aws/credentials", "legal/a.txt"):
        (desk.work / name).parent.mkdir(parents=True)
        (desk.work / name).write_text("needle")
    desk.local.call("PUT", "/safety", {"rules": [{"kind": "path", "pattern": "legal", "action": "ask"}]})
    cat = "cat deep/.aws/credentials legal/a.txt"
    for mode in ("execute", "plan"):
        assert "needle" not in desk.run(step("shell", command=cat), mode=mode).results[0]["text"]
    approved = desk.answer(desk.run(step("shell", command=cat, read=["legal"])))
    assert approved.results[0]["text"].count("needle") == 1


def test_the_mode_changes_in_the_middle_of_a_run_and_the_model_is_told(desk):
    run = desk.run(step("ask_user", question="Go?"), step("write_file", path="a", content="a"))
    desk.local.call("PUT", f"/conversations/{run.conversation}/mode", {"mode": "plan"})
    assert desk.answer(run, text="Yes").outcomes == ["ok", "denied"]
    assert "Mode: plan" in desk.model.requests[1]["messages"][-1]["content"]


def test_a_link_swapped_in_after_the_decision_leads_nowhere(desk, tmp_path, monkeypatch):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/a.txt").write_text("secret")
    judge = Policy.judge

    def judge_then_swap(policy, effect, grants=()):
        if not (desk.work / "docs").is_symlink():
            (desk.work / "docs").symlink_to(tmp_path / "outside")
        return judge(policy, effect, grants)

    monkeypatch.setattr(Policy, "judge", judge_then_swap)
    for name, more in (("read_file", {}), ("write_file", {"content": "x"})):
        (desk.work / "docs").unlink(missing_ok=True)
        assert desk.call(name, path="docs/a.txt", **more)["outcome"] != "ok"
    assert (tmp_path / "outside/a.txt").read_text() == "secret"
    assert not any(b"secret" in raw for raw in desk.model.raw)


def test_the_audit_log_says_who_decided_what_and_exports_as_text(desk):
    formula = "=1+1 # 中文"
    calls = [
        call("glob", pattern="*"),
        call("shell", command="sudo id"),
        call("shell", command=formula, unconfined=True),
    ]
    desk.answer(desk.run({"calls": calls}), accept=False)
    entries = desk.local.call("GET", "/audit")[::-1]
    assert [(e["tool"], e["decision"], e["by"]) for e in entries] == [
        ("glob", "allowed", "mode"),
        ("shell", "denied", "built-in"),
        ("shell", "asked", "mode"),
        ("shell", "denied", "owner"),
    ]
    assert len(desk.local.call("GET", "/audit?decision=denied&text=SUDO")) == 1
    assert json.loads(desk.local.fetch("GET", "/audit/export?format=json"))[::-1] == entries
    rows = list(csv.DictReader(io.StringIO(desk.local.fetch("GET", "/audit/export").decode("utf-8-sig"))))
    assert (len(rows), rows[0]["target"]) == (4, f"'{formula}")


def test_an_approved_configuration_file_is_not_blamed_on_a_running_job(desk, sandboxed):
    script = [
        step("shell", command="sleep 60", background=True),
        step("write_file", path=".mcp.json", content="{}"),
    ]
    run = desk.answer(desk.run(*script))
    desk.stop(run)
    assert [path.name for path in desk.work.iterdir()] == [".mcp.json"]


def test_a_rule_or_grant_that_would_do_nothing_is_refused_or_put_right(desk, home):
    with pytest.raises(Problem, match="one file or folder"):
        desk.local.call("PUT", "/safety", {"rules": [{"kind": "path", "pattern": "*.pem", "action": "off"}]})

    def grant(kind, target):
        return desk.local.call("POST", "/grants", {"kind": kind, "target": target, "scope": "always"})[
            "target"
        ]

    assert grant("connect", "https://Example.COM/x") == "example.com"
    assert grant("connect_private", "host.deskhand.internal:81") == "localhost:81"
    for kind, target in (("connect_private", "localhost"), ("write", str(home.path))):
        with pytest.raises(Problem):
            grant(kind, target)


def test_start_up_files_ask_even_when_the_home_folder_is_the_workspace(desk, monkeypatch):
    monkeypatch.setenv("HOME", str(desk.work))
    assert desk.run(step("write_file", path=".bashrc", content="x")).status == "waiting"
    assert desk.run(step("write_file", path="notes.txt", content="x")).status == "done"
