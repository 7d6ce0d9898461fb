"""The managed server, with the real llama.cpp and a real model."""

import asyncio
import os
from pathlib import Path

import httpx2
import psutil
import pytest

from deskhand.base.problems import Problem
from support.mock_hub import gguf
from support.programs import eventually, is_running, need, posix_only, read_until

pytestmark = posix_only


@pytest.fixture
def tiny(hub, backend, monkeypatch):
    program, model = (os.environ.get(f"DESKHAND_TEST_{name}", "") for name in ("LLAMA_SERVER", "GGUF"))
    need(
        os.path.isfile(program) and os.path.isfile(model), "DESKHAND_TEST_LLAMA_SERVER and DESKHAND_TEST_GGUF"
    )
    backend.call("PUT", "/downloads", hub.mirrors)
    monkeypatch.setenv("PATH", os.path.dirname(program) + os.pathsep + os.defpath)
    monkeypatch.setenv("LLAMA_ARG_N_PREDICT", "8")
    monkeypatch.setenv("LLAMA_ARG_THREADS", "1")
    return model


@pytest.fixture
def servers(backend):
    return backend.runs.connections.local


@pytest.fixture
def serve(backend, servers):
    return lambda name: backend.wait(servers.serving(servers.describe(name)))


def llamas(pid=None):
    children = psutil.Process(pid).children()
    return [child for child in children if is_running(child.pid) and child.name() == "llama-server"]


def test_a_pulled_model_answers_with_no_key_and_its_server_dies_with_deskhand(tiny, hub, cli):
    hub.files["acme/repo/tiny.gguf"] = Path(tiny).read_bytes()
    assert cli("model", "pull", "acme/repo/tiny.gguf").returncode == 0
    process = cli.spawn("run", "Say hello", "--json", LLAMA_ARG_N_PREDICT="500")
    frames = read_until(process, lambda frame: frame["type"] in ("delta", "run_ended"))
    assert frames[-1]["type"] == "delta", frames[-1]
    (server,) = llamas(process.pid)
    process.kill()
    eventually(lambda: not is_running(server.pid))


def test_the_server_is_private_and_comes_back_after_a_crash(tiny, backend, servers, serve, pull, home):
    pull("tiny", file=tiny)
    model = servers.describe("tiny")
    assert (model.id, model.window, model.vision) == ("local/tiny", 8192, False)
    assert (model.provider.managed, model.provider.is_loopback) == (True, True)
    assert (llamas(), servers.is_serving(model)) == ([], False)

    async def together():
        return set(await asyncio.gather(*(servers.serving(model) for _ in range(3))))

    (provider,) = backend.wait(together())
    (server,) = llamas()
    assert provider.key not in " ".join(server.cmdline())
    assert list(home.locks.glob("*/key")) == []
    assert {link.laddr.ip for link in server.net_connections()} == {"127.0.0.1"}
    assert httpx2.post(f"{provider.base_url}/chat/completions", json={}).status_code == 401

    server.kill()
    eventually(lambda: not is_running(server.pid))
    provider = serve("tiny")
    reply = httpx2.post(
        f"{provider.base_url}/chat/completions",
        json={"messages": [{"role": "user", "content": "Hi"}]},
        headers={"Authorization": f"Bearer {provider.key}"},
        timeout=60,
    )
    assert reply.json()["choices"][0]["message"]["content"]
    backend.call("DELETE", "/local-models/tiny")
    assert llamas() == []


def test_another_model_takes_over_once_the_reply_under_way_is_done(tiny, serve, pull, monkeypatch):
    monkeypatch.setattr("deskhand.models.local.server.ARRIVAL_SECONDS", 0)
    monkeypatch.delenv("LLAMA_ARG_N_PREDICT")
    pull("one", file=tiny)
    pull("two", file=tiny)
    provider = serve("one")
    request = {"prompt": "Once", "max_tokens": 60, "ignore_eos": True, "stream": True}
    headers = {"Authorization": f"Bearer {provider.key}"}
    with httpx2.stream(
        "POST", f"{provider.base_url}/completions", json=request, headers=headers, timeout=60
    ) as reply:
        lines = reply.iter_lines()
        next(lines)
        serve("two")
        assert "data: [DONE]" in list(lines)
    assert ["two" in server.cmdline() for server in llamas()] == [True]


def test_an_idle_server_stops_and_starts_again_when_needed(tiny, serve, pull, monkeypatch):
    monkeypatch.setattr("deskhand.models.local.server.IDLE_SECONDS", 0.5)
    pull("tiny", file=tiny)
    first = serve("tiny")
    eventually(lambda: not llamas())
    assert serve("tiny") != first


def test_a_failed_start_says_why(tiny, hub, backend, serve, pull, work, monkeypatch):
    (work / "odd.gguf").write_bytes(gguf())
    pull(file=str(work / "odd.gguf"))
    with pytest.raises(Problem, match=r"unknown model architecture: 'mock'.*model pull llama\.cpp"):
        serve("odd")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Problem, match=r"need llama\.cpp"):
        serve("odd")
