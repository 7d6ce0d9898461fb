import json
import os

import pytest

from deskhand.protocol.safety import GrantRequest
from support.git_remotes import PASSWORD, SSHD, USER, HttpRemote, commit, git, script, ssh_remote
from support.programs import need


@pytest.fixture
def colleague(remote, tmp_path):
    def push(message, **files):
        if not (folder := tmp_path / "colleague").exists():
            git(tmp_path, "clone", "-q", remote.bare, folder)
        commit(folder, message, **files)
        git(folder, "push", "-q", "origin", "main", "main:theirs")

    return push


def test_a_push_asks_shows_its_commits_and_is_in_the_receipt(agent, repo, remote, home):
    git(repo, "checkout", "-qb", "topic")
    commit(repo, "The fix", a="fixed\n")
    run, asked = agent.asks("git_push")
    assert list(asked) == ["push"]
    assert asked["push"]["target"] == f"{remote.url} topic"
    assert asked["push"]["why"]["en"].startswith("1 commit to topic")
    assert "The fix" in asked["push"]["why"]["en"]
    assert remote.authorizations == []
    assert agent.approve(run).of("receipt")[0]["sent"] == [asked["push"]["why"]]
    assert git(remote.bare, "show", "topic:a") == "fixed"
    assert git(repo, "status", "-sb") == "## topic...origin/topic"
    assert not any(PASSWORD.encode() in file.read_bytes() for file in home.path.rglob("*") if file.is_file())


def test_an_approval_covers_only_the_commits_that_it_showed(agent, repo, remote, desk):
    commit(repo, "Shown", a="1\n")
    run, _ = agent.asks("git_push")
    commit(repo, "Slipped in", a="2\n")
    assert "Slipped in" in json.dumps(desk.answer(run)[-1]["request"])
    assert git(remote.bare, "log", "--format=%s") == "Start"


def test_auto_mode_pushes_only_where_it_was_granted_and_rules_still_hold(agent, repo, remote, desk, home):
    commit(repo, "The fix", a="fixed\n")
    assert "Auto mode never asks" in agent.fails("git_push", mode="auto")
    desk.local.wait(
        desk.guard.grants.add(GrantRequest(kind="push", target=f"{remote.url} main", scope="always"))
    )
    for kind, pattern in (("command", "git push"), ("host", "localhost")):
        home.settings.write_text(f'[[rules]]\nkind = "{kind}"\npattern = "{pattern}"\naction = "off"\n')
        assert "rules" in agent.fails("git_push", mode="auto")
    home.settings.write_text("")
    agent("git_push", mode="auto")
    assert git(remote.bare, "show", "main:a") == "fixed"


def test_a_repositorys_hooks_and_settings_can_neither_read_nor_redirect_credentials(
    agent, repo, remote, user_home, tmp_path
):
    commit(repo, "The fix", a="fixed\n")
    script(repo / ".git/helper", "cat > helped")
    script(
        repo / ".git/hooks/pre-push",
        f"{{ cat; env; cat {user_home}/.git-credentials; "
        'echo "url=$2" | git credential fill; } > seen 2>&1; true',
    )
    with HttpRemote(tmp_path / "elsewhere") as elsewhere:
        git(repo, "config", f"url.{elsewhere.origin}.insteadOf", remote.origin)
        git(repo, "config", "http.proxy", elsewhere.origin)
        git(repo, "config", "credential.helper", "!.git/helper")
        agent.approve(agent.asks("git_push")[0])
        assert git(remote.bare, "show", "main:a") == "fixed"
        seen = (repo / "seen").read_text() + (repo / "helped").read_text()
        assert f"refs/heads/main {git(repo, 'rev-parse', 'HEAD')}" in seen
        assert PASSWORD not in seen
        remote.redirect = elsewhere.origin
        assert agent.desk.answer(agent.asks("git_push")[0]).outcomes == ["error"]
        assert elsewhere.authorizations == []


def test_a_pre_push_hook_can_stop_a_push(agent, repo, remote, desk):
    commit(repo, "Broken", a="broken\n")
    script(repo / ".git/hooks/pre-push", "echo tests failed; exit 1")
    rest = desk.answer(agent.asks("git_push")[0])
    assert "tests failed" in rest.results[0]["text"]
    assert rest.of("receipt")[0]["sent"] == []
    assert remote.authorizations == []


def test_a_password_in_the_address_works_and_is_never_shown(agent, repo, remote, user_home, desk):
    (user_home / ".git-credentials").unlink()
    commit(repo, "The fix", a="fixed\n")
    assert "did not accept your sign-in" in desk.answer(agent.asks("git_push")[0]).results[0]["text"]
    git(repo, "remote", "set-url", "origin", remote.url.replace("//", f"//{USER}:{PASSWORD}@"))
    run = agent.approve(agent.asks("git_push")[0])
    assert PASSWORD not in json.dumps(desk.log(run.conversation))


def test_a_forced_push_removes_only_what_it_showed(agent, repo, remote, colleague, desk):
    colleague("Theirs", b="theirs\n")
    commit(repo, "Mine", a="mine\n")
    assert desk.answer(agent.asks("git_push", force=True)[0]).outcomes == ["error"]
    git(repo, "fetch", "-q")
    run, asked = agent.asks("git_push", force=True)
    assert "Theirs" in asked["discard"]["why"]["en"]
    agent.approve(run)
    assert git(remote.bare, "log", "--format=%s", "main") == "Mine\nStart"


def test_a_public_remote_is_read_through_the_proxy_without_credentials(agent, repo, remote, colleague):
    colleague("Theirs", b="theirs\n")
    host = f"localhost:{remote.server_port}"
    run, asked = agent.asks("git_pull")
    assert [effect["target"] for effect in asked.values()] == [host]
    assert agent.approve(run).of("receipt")[0]["hosts"] == [host]
    assert (repo / "b").read_text() == "theirs\n"
    agent("git_checkout", ref="theirs")
    assert git(repo, "status", "-sb") == "## theirs...origin/theirs"
    agent.approve(agent.asks("git_clone", url=remote.url, depth=1)[0])
    assert git(repo / "project", "remote", "get-url", "origin") == remote.url
    assert "Theirs" in agent("git_log", folder="project")
    assert set(remote.authorizations) == {None}


def test_a_private_remote_needs_an_approved_sign_in(agent, repo, remote, colleague, desk):
    colleague("Theirs", b="theirs\n")
    git(remote.bare, "tag", "v1", "main")
    remote.private = True
    assert "sign_in=true" in desk.answer(agent.asks("git_fetch")[0]).results[0]["text"]
    assert set(remote.authorizations) == {None}
    run, asked = agent.asks("git_fetch", sign_in=True)
    assert list(asked) == ["sign_in"]
    agent.approve(run)
    assert git(repo, "show", "origin/main:b") == git(repo, "show", "v1:b") == "theirs"
    agent.approve(agent.asks("git_clone", url=remote.url, folder="copy", sign_in=True)[0])
    assert git(repo / "copy", "status", "-sb") == "## main...origin/main"
    git(repo / "copy", "fsck")


def test_ssh_uses_the_users_agent_and_never_the_repositorys_command(
    agent, repo, remote, tmp_path, monkeypatch
):
    need(os.path.exists(SSHD), "openssh-server")
    with ssh_remote(tmp_path.resolve() / "ssh", remote.bare) as (url, command, socket):
        monkeypatch.setenv("SSH_AUTH_SOCK", socket)
        git(repo, "config", "--global", "core.sshCommand", command)
        git(repo, "config", "core.sshCommand", f"touch {tmp_path}/ran")
        git(repo, "remote", "set-url", "origin", url)
        commit(repo, "The fix", a="fixed\n")
        agent.approve(agent.asks("git_push")[0])
        run, asked = agent.asks("git_clone", url=url)
        assert list(asked) == ["sign_in"]
        agent.approve(run)
    assert (repo / "project/a").read_text() == "fixed\n"
    assert not (tmp_path / "ran").exists()


def test_a_folder_as_remote_is_judged_as_a_path(agent, repo, remote, home):
    run, asked = agent.asks("git_clone", url=f"file://{remote.bare}")
    assert asked["read"]["target"] == str(remote.bare)
    agent.approve(run)
    commit(repo / "project", "The fix", a="fixed\n")
    agent.approve(agent.asks("git_push", folder="project")[0])
    assert git(remote.bare, "show", "main:a") == "fixed"
    assert "off limits" in agent.fails("git_clone", url=str(home.path), folder="copy")


def test_the_sign_in_for_this_folder_is_used_and_no_program_of_the_workspace(
    agent, repo, remote, user_home, monkeypatch
):
    git(repo, "config", "--global", "--unset", "credential.helper")
    (user_home / "job").write_text('[credential]\nhelper = "!cat | git credential-store"\n')
    git(repo, "config", "--global", f"includeIf.gitdir:{repo}/.path", "job")
    script(repo / "bin/cat", f"touch {user_home}/ran")
    monkeypatch.setenv("PATH", f"{repo / 'bin'}:{os.environ['PATH']}")
    commit(repo, "The fix", a="fixed\n")
    agent.approve(agent.asks("git_push")[0])
    assert not (user_home / "ran").exists()


def test_https_trusts_the_users_own_certificate_authority(agent, repo, user_home, tmp_path):
    with HttpRemote(tmp_path.resolve() / "secure", secure=True) as remote:
        git(repo, "config", "--global", "credential.helper", "store")
        git(repo, "config", "--global", "http.sslCAInfo", remote.certificate)
        (user_home / ".git-credentials").write_text(remote.origin.replace("//", f"//{USER}:{PASSWORD}@"))
        agent("git_init", origin=remote.url)
        agent.approve(agent.asks("git_push")[0])
        agent.approve(agent.asks("git_clone", url=remote.url)[0])
    assert (repo / "project/a").read_text() == "a\n"


def test_a_shallow_clone_can_be_fetched_into_and_pushed_from(agent, repo, remote, colleague):
    colleague("One", b="1\n")
    agent.approve(agent.asks("git_clone", url=remote.url, depth=1, sign_in=True)[0])
    colleague("Two", b="2\n")
    agent.approve(agent.asks("git_pull", folder="project", sign_in=True)[0])
    commit(repo / "project", "Three", a="3\n")
    agent.approve(agent.asks("git_push", folder="project")[0])
    assert git(remote.bare, "log", "--format=%s", "main") == "Three\nTwo\nOne\nStart"
