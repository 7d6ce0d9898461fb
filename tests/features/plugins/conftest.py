import pytest

from support.plugins import Frame, install, write_plugin


@pytest.fixture
def conversation(server, model):
    model.script.append({"text": "Hello."})
    server.wait_for(id := server.start(origin="app"), "done")
    return id


@pytest.fixture
def frame_of(server, conversation, tmp_path):
    """Installs a plugin with these permissions, and opens it in a conversation."""

    def open_frame(*permissions, id="sample", within=conversation, **manifest):
        install(server.http, write_plugin(tmp_path, id, permissions=permissions, **manifest))
        return Frame(server, within, id)

    return open_frame
