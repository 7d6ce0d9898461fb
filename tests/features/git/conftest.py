import os
import shutil

import pytest

from support.git_remotes import PASSWORD, USER, HttpRemote, commit, git
from support.mock_model import step
from support.programs import need


@pytest.fixture(autouse=True)
def user_home(tmp_path, monkeypatch):
    need(shutil.which("git"), "git")
    (folder := tmp_path.resolve() / "user").mkdir()
    for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_", "SSH_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("PATH", os.pathsep.join([os.path.dirname(shutil.which("git")), "/usr/bin", "/bin"]))
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    (folder / ".gitconfig").write_text(
        "[user]\nname = 艾达 Lovelace\nemail = ada@example.com\n[init]\ndefaultBranch = main\n"
    )
    return folder


@pytest.fixture
def repo(work, user_home):
    git(work, "init", "-q")
    commit(work, "Start", a="a\n", b="b\n")
    return work


@pytest.fixture
def remote(tmp_path, repo, user_home):
    """`origin`, which has the first commit, and whose password is in the user's credential store."""
    with HttpRemote(tmp_path.resolve() / "remote") as remote:
        git(repo, "config", "--global", "credential.helper", "store")
        (user_home / ".git-credentials").write_text(
            remote.origin.replace("//", f"//{USER}:{PASSWORD}@") + "\n"
        )
        git(repo, "remote", "add", "origin", remote.url)
        git(repo, "push", "-qu", "origin", "main")
        remote.authorizations.clear()
        yield remote


class Agent:
    """Calls a tool in the default mode."""

    def __init__(self, desk):
        self.desk = desk

    def start(self, tool, /, mode="execute", **arguments):
        self.desk.model.script.clear()
        return self.desk.run(step(tool, **arguments), {"text": "Done"}, mode=mode)

    def result(self, tool, /, **arguments):
        run = self.start(tool, **arguments)
        assert run.status == "done", run[-1]
        return run.results[0]

    def __call__(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result["outcome"] == "ok", result["text"]
        return result["text"]

    def fails(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result["outcome"] != "ok", result["text"]
        return result["text"]

    def asks(self, tool, /, **arguments):
        """The waiting run, and what it asks about by kind."""
        run = self.start(tool, **arguments)
        assert run.status == "waiting", run.results
        return run, {effect["kind"]: effect for effect in run[-1]["request"]["items"][0]["effects"]}

    def approve(self, run):
        rest = self.desk.answer(run)
        assert rest.outcomes == ["ok"], rest.results or rest[-1]
        return rest


@pytest.fixture
def agent(user_home, desk, sandboxed):
    return Agent(desk)
