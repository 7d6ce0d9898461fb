import pytest

from deskhand.base.home import Home
from deskhand.cli.local import open_local


@pytest.fixture
def local(home):
    with open_local(home) as local:
        yield local


@pytest.fixture
def elsewhere(tmp_path):
    """A second installation."""
    with open_local(Home(tmp_path / "elsewhere")) as local:
        yield local
