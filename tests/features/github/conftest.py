import os

import pytest

from support import github_description
from support.mock_github import TOKEN, MockGitHub
from support.programs import need


@pytest.fixture(autouse=True)
def no_real_token(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("GH_", "GITHUB_"))]:
        monkeypatch.delenv(name)


@pytest.fixture
def github(home, model):
    """Every test ends by checking that all its requests were as GitHub describes them."""
    need(github_description.FILE, "GitHub's API description: see .ci/counterparts/github-openapi")
    with MockGitHub() as github:
        home.settings.write_text(f'{home.settings.read_text()}[github]\nurl = "{github.url}"\n')
        yield github
    assert github.faults == []


@pytest.fixture
def elsewhere(github):
    with MockGitHub() as other:
        yield other


@pytest.fixture
def signed_in(desk, github):
    desk.local.wait(desk.local.account.set_secret(f"github:{github.url}", TOKEN))
