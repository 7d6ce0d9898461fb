import pytest


class Tree:
    """A conversation's file tree, over HTTP and the socket."""

    def __init__(self, server, model):
        self.server = server
        model.script.append({"text": "Hello"})
        self.id = server.start()
        server.wait_for(self.id, "done")
        self.url = f"/api/conversations/{self.id}/tree"

    def __call__(self, method, part="", json=None, **query):
        return self.server.http.request(method, self.url + part, params=query, json=json)

    def listing(self, path=""):
        return self("GET", path=path).raise_for_status().json()

    def find(self, query):
        found = self.server.http.get("/api/workspace/find", params={"conversation": self.id, "query": query})
        return [each["path"] for each in found.raise_for_status().json()]

    def view(self, name, **parameters):
        """A function that waits for the view's next data of a kind."""
        socket = self.server.socket()
        socket.send("live_open", key="1", view=name, parameters={"conversation": self.id, **parameters})

        def until(wanted=lambda data: True):
            return socket.until(lambda frame: frame["type"] == "live_data" and wanted(frame["data"]))[-1][
                "data"
            ]

        return until


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch, tmp_path):
    for name in ("XDG_CURRENT_DESKTOP", "WAYLAND_DISPLAY", "DISPLAY", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture
def desktop(no_desktop, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "test")


@pytest.fixture
def tree(server, model):
    return Tree(server, model)


@pytest.fixture
def put(work):
    def put(*names, text="text"):
        for name in names:
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_text(text)

    return put
