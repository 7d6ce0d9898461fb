import pytest


class Files:
    """The preview routes of one conversation."""

    def __init__(self, server):
        self.server = server
        self.conversation = server.start()
        server.wait_for(self.conversation, "done")

    def ask(self, route, path, method="GET", json=None, headers=None, **query):
        url = f"/api/conversations/{self.conversation}/preview{route}"
        return self.server.http.request(
            method, url, params={"path": path, **query}, json=json, headers=headers
        )

    def get(self, route, path, **query):
        return self.ask(route, path, **query).raise_for_status().json()

    def edit(self, path, change):
        opened = self.get("/text", path)
        return self.ask("/text", path, "PUT", opened | {"text": change(opened["text"])})


@pytest.fixture
def files(server, model):
    model.script.append({"text": "Done."})
    return Files(server)
