import os
import sys

import pytest

from deskhand.cli.local import open_local
from support.mock_hub import MockHub


@pytest.fixture
def hub(home, monkeypatch, tmp_path):
    """Stands in for every site, and Python for an installed llama-server."""
    with MockHub() as hub:
        monkeypatch.delenv("HF_ENDPOINT", raising=False)
        monkeypatch.setattr("deskhand.base.downloads.PAUSES", (0.001, 0.001))
        monkeypatch.setenv("PATH", os.defpath if os.name == "nt" else str(tmp_path / "nothing"))
        hub.mirrors = dict.fromkeys(("huggingface", "modelscope", "github"), hub.url)
        settings = hub.mirrors | {"llama_server": sys.executable}
        lines = [f"{name} = '{value}'\n" for name, value in settings.items()]
        home.settings.write_text("[downloads]\n" + "".join(lines))
        yield hub


@pytest.fixture
def backend(home, hub):
    with open_local(home) as local:
        yield local


@pytest.fixture
def pull(backend):
    def pull(name="", **request):
        name = backend.call("POST", "/local-models", {"name": name, **request})["name"]
        return backend.call("GET", f"/local-models/{name}?wait=60")

    return pull
