"""Live views in general, with a feature made for the purpose behind the real WebSocket route."""

import pytest
from pydantic import BaseModel
from starlette.testclient import TestClient

from deskhand.base.account import OWNER, Installation
from deskhand.runtime.feature import Feature
from deskhand.runtime.runs import Runs
from deskhand.server.api import Api
from deskhand.server.live import MOST_VIEWS
from support.programs import eventually


class Named(BaseModel):
    name: str


@pytest.fixture
def showing():
    return []


@pytest.fixture
def client(home, showing):
    async def echo(viewer):
        showing.append(name := Named.model_validate(viewer.parameters).name)
        try:
            yield name
            async for data in viewer.inputs:
                if data == "end":
                    return
                yield 1 // data
        finally:
            showing.remove(name)

    api, installation = Api(), Installation(home)
    api.state.runs = Runs(installation, [Feature("echo", live={"echo": echo})], serving=True)

    async def signed_in(scope, receive, send):
        await api(scope | {"user": OWNER}, receive, send)

    yield TestClient(signed_in)
    installation.close()


def show(socket, key, view="echo", **parameters):
    socket.send_json({"type": "live_open", "key": key, "view": view, "parameters": parameters})
    return socket.receive_json()


def tell(socket, key, data):
    socket.send_json({"type": "live_input", "key": key, "data": data})


def test_an_unknown_view_bad_parameters_and_a_fault_end_only_that_view(client):
    with client.websocket_connect("/ws") as socket:
        show(socket, "kept", name="kept")
        assert "no live view radio" in show(socket, "a", "radio")["problem"]["en"]
        assert "name" in show(socket, "b", name=5)["problem"]["en"]
        show(socket, "c", name="c")
        tell(socket, "c", 0)
        ended = socket.receive_json()
        assert (ended["type"], ended["key"], bool(ended["problem"])) == ("live_ended", "c", True)
        tell(socket, "kept", 1)
        assert socket.receive_json() == {"type": "live_data", "key": "kept", "data": 1}
        tell(socket, "kept", "end")
        assert socket.receive_json() == {"type": "live_ended", "key": "kept", "problem": None}


def test_closing_reusing_a_key_and_dropping_the_socket_each_end_the_view(client, showing):
    with client.websocket_connect("/ws") as socket:
        for key, name in ("a", "closed"), ("b", "replaced"), ("b", "last"):
            assert show(socket, key, name=name)["data"] == name
        socket.send_json({"type": "live_close", "key": "a"})
        tell(socket, "a", 1)
        tell(socket, "b", -1)
        assert socket.receive_json() == {"type": "live_data", "key": "b", "data": -1}
        eventually(lambda: showing == ["last"])
    eventually(lambda: not showing)


def test_a_socket_has_only_so_many_views(client):
    with client.websocket_connect("/ws") as socket:
        frames = [show(socket, str(number), name="x") for number in range(MOST_VIEWS + 1)]
        assert [frame["type"] for frame in frames] == ["live_data"] * MOST_VIEWS + ["live_ended"]
