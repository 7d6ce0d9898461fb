import os

import pytest

from support.git_remotes import commit, git, script
from support.mock_model import step
from support.programs import Server, eventually, need


class Tab:
    def __init__(self, server, model):
        model.script.append({"text": "Hello"})
        self.http, self.conversation = server.http, server.start()
        need(self.http.get("/api/sandbox").json()["works"], "a sandbox")
        server.wait_for(self.conversation, "done")
        self.base = f"/api/conversations/{self.conversation}/git"

    def get(self, route="", **query):
        return self.http.get(self.base + route, params=query).raise_for_status().json()

    def post(self, action, status=200, **body):
        response = self.http.post(f"{self.base}/{action}", json=body)
        assert response.status_code == status, response.text
        return response.json()


@pytest.fixture
def tab(user_home, server, model):
    return Tab(server, model)


def kinds(changes):
    return {change["path"]: change["kind"] for change in changes}


def test_files_of_any_name_are_staged_shown_unstaged_and_discarded(tab, work):
    assert tab.get() is None
    assert tab.post("init")["head"] is None
    names = ["-n", ":(top)*", "两 行\n.txt", os.fsdecode(b"\xff")]
    for name in names:
        (work / name).write_text("one\n")
    (work / "binary").write_bytes(b"\0\1")
    paths = list(kinds(tab.get()["unstaged"]))
    assert [diff and diff["added"] for diff in (tab.get("/diff", path=path) for path in paths)] == [
        1,
        1,
        None,
        1,
        1,
    ]
    assert kinds(tab.post("stage", paths=[":(top)*"])["staged"]) == {":(top)*": "added"}
    assert tab.post("unstage")["staged"] == []
    assert tab.post("stage")["staged_count"] == 5
    assert tab.post("commit", message="First")["staged"] == []

    git(work, "mv", "--", "-n", "moved")
    (work / "moved").write_text("two\n")
    (work / names[3]).unlink()
    (work / "new").write_text("new\n")
    assert tab.get()["staged"] == [{"path": "moved", "kind": "renamed", "source": "-n"}]
    assert tab.get("/diff", path="moved")["patch"] == "@@ -1 +1 @@\n-one\n+two"
    assert tab.post("discard", paths=["new"])["unstaged_count"] == 2
    assert tab.post("discard")["unstaged"] == []
    assert (work / "moved").read_text() == "one\n"
    assert not (work / "new").exists()
    assert kinds(tab.post("unstage", paths=["moved"])["unstaged"]) == {"-n": "deleted", "moved": "untracked"}


def test_a_draft_comes_from_the_staged_diff_and_is_paid_for(tab, repo, model, server):
    assert "Nothing is staged" in tab.post("draft", 400)["problem"]["en"]
    (repo / "a").write_text("staged words\n")
    (repo / "b").write_text("other words\n")
    tab.post("stage", paths=["a"])
    asked = []
    model.asides = lambda body: asked.append(str(body)) or {"text": "```\nReword a\n```"}
    assert tab.post("draft") == {"message": "Reword a"}
    assert "staged words" in asked[0]
    assert "other words" not in asked[0]
    assert eventually(lambda: server.events(tab.conversation).of("model_used"))[0]["purpose"] == "draft"


def test_the_tabs_commit_runs_hooks_in_the_sandbox(tab, repo, user_home):
    script(repo / ".git/hooks/pre-commit", f"touch {user_home}/made; echo lint failed; exit 1")
    (repo / "a").write_text("changed\n")
    tab.post("stage")
    assert "lint failed" in tab.post("commit", 400, message="x")["problem"]["en"]
    assert not (user_home / "made").exists()


def test_a_click_pushes_what_was_shown_and_is_audited(tab, repo, remote):
    commit(repo, "One", a="1\n")
    status = tab.get()
    assert status["push"]["commits"] == 1
    seen = {"head": status["head"], "address": remote.url, "branch": "main"}
    commit(repo, "Two", a="2\n")
    tab.post("push", 409, **seen)
    assert tab.post("push", **seen | {"head": tab.get()["head"]})["push"]["commits"] == 0
    assert git(remote.bare, "show", "main:a") == "2"
    (entry,) = tab.http.get("/api/audit?kind=push").json()
    assert (entry["target"], entry["decision"], entry["by"]) == (f"{remote.url} main", "approved", "owner")


def test_a_failing_test_is_fixed_among_unrelated_edits_from_a_minimal_path(
    repo, remote, model, cli, user_home, monkeypatch
):
    """Started as from a dock: only the login shell knows where the project's test runner is."""
    script(user_home / "tools/bin/runtests", "test $(sh total.sh) = 5 && echo 1 passed")
    (user_home / ".profile").write_text('PATH="$HOME/tools/bin:$PATH"\n')
    commit(repo, "Add totals", **{"total.sh": "echo $((2 - 3))\n"})
    git(repo, "push", "-q")
    for name in ("a", "b", "notes"):
        (repo / name).write_text("unrelated\n")
    git(repo, "add", "b")
    model.script += [
        step("shell", command="runtests"),
        step("read_file", path="total.sh"),
        step("edit_file", path="total.sh", old="2 - 3", new="2 + 3"),
        step("shell", command="runtests"),
        step("find_tools", query="git commit and push"),
        step("git_status"),
        step("use_tool", name="git_commit", arguments={"message": "Fix the total", "paths": ["total.sh"]}),
        step("git_push"),
        {"text": "Fixed and pushed."},
    ]
    monkeypatch.delenv("TERM")
    with Server(cli, PATH="/usr/bin:/bin", SHELL="/bin/sh", SHLVL="0") as server:
        need(server.http.get("/api/sandbox").json()["works"], "a sandbox")
        events = server.wait_for(conversation := server.start(), "waiting")
        assert events.outcomes == ["error", *["ok"] * 6]
        assert "1 passed" in events.results[3]["text"]
        assert cli("approve", events[-1]["id"]).returncode == 0
        events = server.wait_for(conversation, "done")
    (request,) = events.of("request_opened")
    assert [effect["kind"] for effect in request["request"]["items"][0]["effects"]] == ["push"]
    assert git(remote.bare, "show", "--name-only", "--format=%s", "main") == "Fix the total\n\ntotal.sh"
    assert git(repo, "status", "-sb") == "## main...origin/main\n M a\nM  b\n?? notes"
