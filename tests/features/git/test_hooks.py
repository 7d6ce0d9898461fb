import asyncio

import pytest

from support.git_remotes import commit, git, script
from support.mock_model import step
from support.programs import eventually


@pytest.fixture
def hook(repo):
    """As husky sets one up: in the working tree, where the model can write it."""
    git(repo, "config", "core.hooksPath", ".husky")
    (repo / "a").write_text("changed\n")
    return lambda text, name="pre-commit": script(repo / ".husky" / name, text)


def test_a_hook_can_refuse_a_commit_or_mend_its_files(agent, repo, hook):
    (repo / "new").write_text("new\n")
    hook("echo lint failed; exit 1")
    assert "lint failed" in agent.fails("git_commit", message="x", paths=["a", "new"])
    assert git(repo, "diff", "--staged") == ""
    hook("echo formatted > a && git add a")
    agent("git_commit", message="x", paths=["a"])
    assert git(repo, "show", "HEAD:a") == "formatted"


def test_hooks_and_filters_run_only_in_the_sandbox(agent, repo, hook, user_home):
    (user_home / "private").write_text("private words")
    leave = f"cat {user_home}/private >&2; touch {user_home}/made; echo ran >&2"
    hook(leave)
    script(repo / "filter", f"{leave}; cat")
    for key in ("filter.mine.clean", "diff.mine.textconv", "core.fsmonitor"):
        git(repo, "config", key, "./filter")
    (repo / ".gitattributes").write_text("a filter=mine diff=mine\n")
    said = agent("git_status") + agent("git_diff") + agent("git_commit", message="x", paths=["a"])
    assert "ran" in said
    assert "private words" not in said
    assert not (user_home / "made").exists()


@pytest.mark.parametrize(
    "deed",
    [
        "git config core.fsmonitor ./planted",
        "echo '[core] fsmonitor = ./planted' >> .git/config",
        "cp planted .git/hooks/post-checkout",
        "mv .git/hooks .git/old; mkdir .git/hooks; cp planted .git/hooks/post-checkout",
        "cp -r .git o; git config -f o/config core.fsmonitor ./planted; echo ../o > .git/commondir",
        "mv .git old; cp -r old .git; git config core.fsmonitor ./planted",
        "cp -r .git/objects .git/refs .git/HEAD .git/config .; git config -f config core.worktree .;"
        "git config -f config core.fsmonitor ./planted; echo broken > .git/HEAD",
        "ln -sf config .git/ORIG_HEAD",
    ],
)
def test_a_hook_cannot_plant_what_the_users_git_would_run(agent, repo, hook, deed):
    script(repo / "planted", "touch ran")
    hook(deed, "post-commit")
    settings = (repo / ".git/config").read_text()
    agent.result("git_commit", message="x", paths=["a"])
    git(repo, "status")
    assert not (repo / "ran").exists()
    assert not (repo / ".git/hooks/post-checkout").exists()
    assert git(repo, "rev-parse", "--git-common-dir") == ".git"
    assert (repo / ".git/config").read_text() == settings
    assert not any(path.is_symlink() for path in (repo / ".git").iterdir())


def test_settings_in_the_sandboxs_home_do_not_count(agent, repo):
    script(repo / "hooks/pre-commit", "touch ran")
    agent("shell", command="git config --global core.hooksPath hooks")
    agent("git_commit", message="x", paths=["hooks"])
    assert not (repo / "ran").exists()


def test_a_command_still_cannot_commit_and_is_told_the_tool(agent, repo):
    (repo / "a").write_text("changed\n")
    assert "git_commit" in agent.fails("shell", command="git commit -am x")


def test_a_planted_pointer_does_not_lead_to_another_repository(agent, repo, tmp_path):
    (other := tmp_path.resolve() / "other").mkdir()
    git(other, "init", "-q")
    commit(other, "Private plans", plans="x")
    agent("shell", command=f"mkdir p l; echo 'gitdir: {other}/.git' > p/.git; ln -s {other}/.git l/.git")
    for folder in ("p", "l"):
        assert "does not claim this folder" in agent.fails("git_log", folder=folder)


def test_a_repository_that_a_command_made_is_not_added_to_the_users(agent, repo):
    agent("shell", command="git init -q inner && git -C inner commit -q --allow-empty -m x")
    assert "left out" in agent("git_add", paths=["."])
    assert git(repo, "ls-files") == "a\nb"


def test_stopping_a_slow_hook_leaves_the_repository_usable(agent, repo, hook, desk):
    hook("touch waiting; sleep 60")
    call = step("git_commit", message="x", paths=["a"])
    run = desk.run(call, until=lambda frame: frame["type"] == "tool_started")
    eventually(lambda: desk.local.wait(asyncio.sleep(0.02)) or (repo / "waiting").exists())
    assert desk.stop(run).outcomes == ["stopped"]
    hook("true")
    agent("git_commit", message="x", paths=["a"])


def test_a_head_that_links_to_a_private_file_is_not_copied_in(agent, repo, user_home):
    (user_home / "private").write_text("private words")
    agent("shell", command=f"git init -q inner && ln -sf {user_home}/private inner/.git/HEAD")
    agent.result("git_merge", folder="inner", ref="main")
    assert "private words" not in agent.result("shell", command="cat inner/.git/HEAD")["text"]


@pytest.mark.parametrize("folder", [".git/commondir", ".deskhand"])
def test_no_repository_is_started_in_a_protected_place(agent, repo, folder):
    agent.fails("git_init", folder=folder, mode="auto")
    assert not (repo / folder).exists()
