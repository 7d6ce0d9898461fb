import json

import pytest

from deskhand.base.problems import Problem
from support.git_remotes import commit, git, script


def test_a_commit_of_named_paths_holds_only_those_and_is_the_users(agent, repo):
    for name in ("a", "b", "新 *"):
        (repo / name).write_text("changed\n")
    (repo / "新 other").write_text("unrelated\n")
    git(repo, "add", "b")
    agent("git_commit", message="--amend 修复", paths=["a", "新 *"])
    assert (
        git(repo, "log", "--format=%an <%ae> %s").splitlines()[0]
        == "艾达 Lovelace <ada@example.com> --amend 修复"
    )
    assert git(repo, "show", "--name-only", "-z", "--format=").split("\0")[:-1] == ["a", "新 *"]
    assert agent("git_status").splitlines() == ["## main", "M  b", '?? "新 other"']


def test_the_identity_follows_the_users_conditional_settings_or_is_asked_for(agent, repo, user_home):
    (user_home / ".gitconfig").write_text("")
    (repo / "a").write_text("changed\n")
    assert "git config --global user.name" in agent.fails("git_commit", message="x", paths=["a"])
    (user_home / "job").write_text("[user]\nname = At Work\nemail = ada@work.example\n[commit]\ngpgsign\n")
    (user_home / ".gitconfig").write_text(f'[includeIf "gitdir:{repo}/"]\npath = job\n')
    assert "not signed" in agent("git_commit", message="x", paths=["a"])
    assert git(repo, "log", "-1", "--format=%ce") == "ada@work.example"


def test_a_new_folder_becomes_a_repository_that_keeps_to_the_users_ignore_list(agent, work, user_home):
    (user_home / ".config/git").mkdir(parents=True)
    (user_home / ".config/git/ignore").write_text("*.log\n")
    for name in ("a", "b", "noise.log"):
        (work / name).write_text("text\n")
    assert "git_init" in agent.fails("git_status")
    agent("git_init", origin="https://example.com/a.git")
    agent("git_add", paths=["."])
    agent("git_add", paths=["b"], unstage=True)
    assert "+text" in agent("git_diff", staged=True)
    agent("git_commit", message="First")
    assert git(work, "ls-files") == "a"
    assert "Remotes: origin" in agent("git_branch")
    assert "First" in agent("git_log")
    assert "+text" in agent("git_show")
    assert agent("git_show", path="a") == "text"


def test_branches_merge_and_revert_and_a_conflict_can_be_resolved(agent, repo):
    agent("git_checkout", create="topic")
    commit(repo, "Topic", a="topic\n")
    agent("git_checkout", ref="main")
    commit(repo, "Main", a="main\n")
    assert "CONFLICT" in agent.fails("git_merge", ref="topic")
    agent.approve(agent.asks("git_merge", abort=True)[0])
    assert (repo / "a").read_text() == "main\n"
    agent.fails("git_merge", ref="topic")
    assert "a still has conflict markers" in agent.fails("git_add", paths=["."])
    assert "a still has conflict markers" in agent.fails("git_commit", message="x", paths=["a"])
    git(repo, "add", "a")
    assert "a still has conflict markers" in agent.fails("git_commit")
    (repo / "a").write_text("both\n")
    agent("git_add", paths=["a"])
    agent("git_commit")
    agent("git_branch", name="topic", delete=True)
    commit(repo, "Mistake", b="wrong\n")
    agent("git_revert", ref="HEAD")
    agent("git_commit", amend=True, message="Take it back")
    assert git(repo, "log", "-3", "--format=%s").splitlines() == [
        "Take it back",
        "Mistake",
        "Merge branch 'topic'",
    ]
    assert (repo / "b").read_text() == "b\n"


def test_changes_to_files_are_checkpointed(agent, repo, cli):
    (repo / "a").write_text("mine\n")
    (repo / "new").write_text("new\n")
    run = agent.start("git_stash", message="Later")
    assert {file["shown"] for file in run.of("receipt")[0]["files"]} == {"a", "new"}
    assert "Later" in agent("git_stash", action="list")
    agent("git_stash", action="pop")
    run = agent.approve(agent.asks("git_checkout", paths=["a"])[0])
    assert (repo / "a").read_text() == "a\n"
    assert cli("undo", run.conversation).returncode == 0
    assert (repo / "a").read_text() == "mine\n"


@pytest.mark.parametrize(
    ("tool", "arguments", "lost"),
    [
        ("git_checkout", {"paths": ["a"]}, "+mine"),
        ("git_checkout", {"ref": "topic", "force": True}, "+mine"),
        ("git_stash", {"action": "drop"}, "Set aside"),
        ("git_branch", {"name": "topic", "delete": True}, "Only here"),
        ("git_commit", {"amend": True, "message": "New words"}, "Start"),
    ],
)
def test_discarding_work_asks_and_says_what_is_lost(agent, repo, tool, arguments, lost):
    git(repo, "update-ref", "refs/remotes/origin/main", "HEAD")
    git(repo, "checkout", "-qb", "topic")
    commit(repo, "Only here", c="c\n")
    git(repo, "checkout", "-q", "main")
    (repo / "b").write_text("aside\n")
    git(repo, "stash", "-m", "Set aside")
    (repo / "a").write_text("mine\n")

    def state():
        return git(repo, "for-each-ref"), git(repo, "diff")

    before = state()
    assert "Auto mode never asks" in agent.fails(tool, mode="auto", **arguments)
    run, asked = agent.asks(tool, **arguments)
    assert list(asked) == ["discard"]
    assert lost in json.dumps(asked)
    assert state() == before
    assert agent.approve(run).of("receipt")[0]["final"] == [asked["discard"]["why"]]
    assert state() != before


def test_ask_mode_asks_before_a_commit_and_plan_mode_only_reads(agent, repo):
    (repo / "a").write_text("changed\n")
    for mode in ("plan", "ask"):
        assert "+changed" in agent("git_diff", mode=mode)
    assert "Plan mode" in agent.fails("git_commit", mode="plan", message="x", paths=["a"])
    run, asked = agent.asks("git_commit", mode="ask", message="x", paths=["a"])
    assert asked["execute"]["target"] == "git commit -m x a"
    agent.approve(run)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("git_diff", {"ref": "--output=made"}),
        ("git_log", {"ref": "--output=made"}),
        ("git_show", {"ref": "HEAD:a"}),
        ("git_branch", {"name": "-m"}),
        ("git_push", {"branch": ":main"}),
        ("git_push", {"branch": "+main"}),
        ("git_fetch", {"remote": "--upload-pack=touch made"}),
        ("git_clone", {"url": "ext::touch made", "folder": "copy"}),
        ("git_clone", {"url": "--upload-pack=touch made", "folder": "copy"}),
        ("git_clone", {"url": "ssh://-oProxyCommand=touch/x", "folder": "copy"}),
        ("git_clone", {"url": "https://ada:secret@example.com/x"}),
        ("git_commit", {"message": "x", "paths": [":(glob)*"]}),
        ("git_commit", {"message": "x", "paths": ["--all"]}),
    ],
)
def test_the_models_text_is_never_an_option_a_pattern_or_a_transport(agent, repo, tool, arguments):
    (repo / "a").write_text("changed\n")
    agent.fails(tool, **arguments)
    assert git(repo, "status", "--short", "--branch") == "## main\n M a"


def test_what_a_rule_hides_is_not_shown_or_taken_for_deleted(agent, repo, home):
    commit(repo, "Terms", contract="confidential\n", a="open\n")
    home.settings.write_text('[[rules]]\nkind = "path"\npattern = "contract"\naction = "off"\n')
    assert agent("git_status") == "## main"
    shown = agent("git_show")
    assert "+open" in shown
    assert "confidential" not in shown
    assert "rules" in agent.fails("git_show", path="contract")
    agent("git_add", paths=["."])
    assert git(repo, "status", "--short") == ""


def test_a_subfolder_asks_once_to_read_its_repository(agent, repo, desk):
    (inner := repo / "inner").mkdir()
    (inner / "c").write_text("c\n")
    desk.work = inner
    run, asked = agent.asks("git_commit", message="Inner", paths=["c"])
    assert list(asked) == ["read"]
    assert asked["read"]["target"] == str(repo)
    agent.approve(run)
    assert git(repo, "status", "--short") == ""
    assert "inner/c" in git(repo, "ls-files")


def test_a_linked_worktree_can_be_added_worked_in_and_removed(agent, repo, desk, tmp_path):
    place = tmp_path.resolve() / "beside"
    agent.approve(agent.asks("git_worktree", action="add", path=str(place), branch="topic")[0])
    (place / "a").write_text("beside\n")
    desk.work = place
    agent("git_commit", message="Beside", paths=["a"])
    assert git(repo, "show", "topic:a") == "beside"
    desk.work = repo
    agent("git_worktree", action="add", path="inner", branch="other")
    (repo / "inner/a").write_text("unsaved\n")
    assert "uncommitted" in agent.fails("git_worktree", action="remove", path="inner")
    agent("git_commit", folder="inner", message="Saved", paths=["a"])
    agent("git_worktree", action="remove", path="inner")
    assert not (repo / "inner").exists()
    assert len(git(repo, "worktree", "list").splitlines()) == 2


def test_without_a_sandbox_git_asks_like_any_command_and_runs_nothing_first(agent, repo, desk, monkeypatch):
    async def problem():
        return Problem("No sandbox.", "没有沙箱。")

    monkeypatch.setattr(desk.guard.sandbox, "problem", problem)
    script(repo / ".git/clean", "touch ran; cat")
    git(repo, "config", "filter.mine.clean", ".git/clean")
    (repo / ".gitattributes").write_text("a filter=mine\n")
    (repo / "a").write_text("c\n")
    assert set(agent.asks("git_checkout", paths=["a"])[1]) == {"unconfined", "discard"}
    run, asked = agent.asks("git_diff")
    assert list(asked) == ["unconfined"]
    assert not (repo / "ran").exists()
    assert "+c" in agent.approve(run).results[0]["text"]


@pytest.mark.parametrize(
    ("query", "tool"),
    [
        ("git commit", "git_commit"),
        ("push to GitHub", "git_push"),
        ("提交代码", "git_commit"),
        ("切换分支", "git_checkout"),
    ],
)
def test_the_tools_are_found_in_both_languages(desk, query, tool):
    assert f'"name":"{tool}"' in desk.call("find_tools", query=query)["text"]


def test_a_diff_reads_each_file_in_its_own_encoding(agent, repo):
    (repo / "a").write_bytes("季度销售报表\r\n".encode("gbk"))
    (repo / "b").write_text("会议记录\n")
    assert {"+季度销售报表", "+会议记录"} <= set(agent("git_diff").splitlines())
