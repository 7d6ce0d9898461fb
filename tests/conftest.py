import os

import pytest
from hypothesis import HealthCheck, settings

from deskhand.base.home import Home
from deskhand.cli.local import open_local
from deskhand.models.providers import VARIABLES
from support.desk import Desk
from support.frozen import install, path_without_python
from support.mock_model import MockModel
from support.programs import Cli, Server, need

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach a real model, key, keyring or home folder by accident."""
    for name in list(os.environ):
        ours = name.startswith(("OPENAI_", "ANTHROPIC_", "DESKHAND_")) and not name.startswith(
            "DESKHAND_TEST"
        )
        if ours or name.lower().endswith("_proxy") or name == "VIRTUAL_ENV":
            monkeypatch.delenv(name)
    monkeypatch.setenv("DESKHAND_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DESKHAND_LANGUAGE", "en")
    monkeypatch.setenv("DESKHAND_DETECT", "none")
    for name in (name for names in VARIABLES.values() for name in names):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    home = Home.locate()
    home.create()
    return home


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    """Retries in the test's own process take milliseconds. A child process needs `Retry-After: 0`."""
    monkeypatch.setattr("deskhand.models.pacing.FIRST_WAIT", 0.001)


@pytest.fixture
def work(tmp_path):
    folder = tmp_path.resolve() / "work 文件夹"
    folder.mkdir()
    return folder


@pytest.fixture
def model(home, monkeypatch):
    with MockModel() as model:
        monkeypatch.setenv("OPENAI_BASE_URL", model.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
        monkeypatch.setenv("DESKHAND_MODEL", "openai/mock")
        home.settings.write_text(
            "".join(
                f'[providers.via-{wire}]\nbase_url = "{model.url}"\nformat = "{wire}"\n'
                for wire in ("chat", "responses", "anthropic")
            )
        )
        yield model
    assert model.refusals == []


@pytest.fixture(params=["chat", "responses", "anthropic"])
def wire(request, model, monkeypatch):
    monkeypatch.setenv("DESKHAND_MODEL", f"via-{request.param}/mock")
    return request.param


@pytest.fixture
def desk(home, work, model):
    with open_local(home) as local:
        yield Desk(local, model, work)


@pytest.fixture
def sandboxed(desk):
    status = desk.local.wait(desk.guard.sandbox.status())
    need(status.works, f"a sandbox: {status.problem and status.problem.en}")


@pytest.fixture
def cli(work):
    with Cli(work) as cli:
        yield cli


@pytest.fixture(scope="session")
def frozen_program(tmp_path_factory):
    return install(tmp_path_factory.mktemp("installed"))


@pytest.fixture(scope="session")
def no_python(tmp_path_factory):
    return path_without_python(tmp_path_factory.mktemp("programs"))


@pytest.fixture
def frozen(work, frozen_program, no_python, monkeypatch):
    """As `cli`, but the frozen program, with no Python on the PATH. `Server(frozen)` serves with it."""
    monkeypatch.setenv("PATH", no_python)
    # Keeps Deskhand from asking the login shell for its PATH.
    monkeypatch.setenv("TERM", "dumb")
    with Cli(work, [str(frozen_program)]) as cli:
        yield cli


@pytest.fixture
def server(cli, model):
    with Server(cli) as server:
        yield server
