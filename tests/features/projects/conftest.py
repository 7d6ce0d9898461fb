import pytest

from support.mock_model import step


@pytest.fixture
def api(desk):
    return lambda method, route, **body: desk.local.call(method, route, body or None)


@pytest.fixture
def write(desk):
    """A run that writes a file, by default in a dated folder. Gives the conversation's id."""

    def write(name, content, **request):
        script = step("write_file", path=name, content=content), {"text": "Written"}
        transcript = desk.run(*script, **{"workspace": None, **request})
        assert transcript.outcomes == ["ok"]
        return transcript.conversation

    return write
