import signal

import pytest

from deskhand.base.problems import Problem
from support.mock_hub import CHUNK, gguf
from support.programs import Server, eventually, posix_only, read_until

DEFAULT = "unsloth/Qwen3.5-4B-GGUF/Qwen3.5-4B-Q4_K_M.gguf"
SOURCE = "acme/Tiny-GGUF/q4/Tiny.gguf"
DATA = gguf(1_200_000)
HALF = 10 * CHUNK


@pytest.fixture(autouse=True)
def files(hub):
    hub.files |= {DEFAULT: DATA, SOURCE: DATA}


def kept(home):
    return {path.name: path.read_bytes() for path in home.path.glob("models/*") if path.suffix != ".json"}


def halfway(cli, hub):
    hub.hold_at = HALF
    process = cli.spawn("model", "pull", SOURCE, "--json")
    read_until(process, lambda model: model["kept"] > 0)
    return process


def test_one_command_gets_the_recommended_model_and_makes_it_the_default(cli, home):
    done = cli("model", "pull")
    assert (done.returncode, done.stdout) == (0, "local/qwen3.5-4b\n"), done.stderr
    assert "is the default model" in done.stderr
    assert kept(home) == {"qwen3.5-4b.gguf": DATA}
    assert "ready" in next(line for line in cli("model", "local").stdout.split("\n") if "-4b" in line)

    assert cli("model", "delete", "local/qwen3.5-4b").returncode == 0
    assert list(home.path.glob("models/*")) == []
    assert "local/" not in home.settings.read_text()
    assert "no local model" in cli("model", "delete", "../config").stderr


def test_a_chosen_default_stays(pull, backend):
    pull()
    assert pull(SOURCE)["state"] == "ready"
    assert backend.runs.installation.settings.read().model == "local/qwen3.5-4b"


@posix_only
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_an_interrupted_download_goes_on_from_where_it_was(cli, hub, home, pull, backend, ending):
    process = halfway(cli, hub)
    process.send_signal(getattr(signal, ending))
    process.wait()
    paused = backend.call("GET", "/local-models")["models"][-1]
    assert (paused["name"], paused["state"]) == ("tiny", "paused")
    hub.go.set()
    assert pull("tiny")["state"] == "ready"
    assert hub.starts == [0, paused["kept"]]
    assert kept(home) == {"tiny.gguf": DATA}


def test_two_processes_pulling_one_model_download_it_once(cli, hub, home, backend):
    first = halfway(cli, hub)
    with pytest.raises(Problem, match="Another Deskhand is downloading"):
        backend.call("DELETE", "/local-models/tiny")
    second = cli.spawn("model", "pull", SOURCE, "--json")
    read_until(second, lambda model: model["progress"]["stage"] == "waiting")
    hub.go.set()
    assert (first.wait(), second.wait()) == (0, 0)
    assert hub.starts == [0]
    assert kept(home) == {"tiny.gguf": DATA}


def test_a_serving_backend_downloads_on_when_its_client_is_gone(cli, hub, home):
    with Server(cli) as server:
        halfway(cli, hub).kill()
        assert server.http.post("/api/local-models", json={"name": SOURCE}).json()["state"] == "pulling"
        hub.go.set()
        eventually(lambda: server.http.get("/api/local-models/tiny").json()["state"] == "ready")
    assert hub.starts == [0]


@pytest.mark.parametrize("ranges", [True, False])
def test_broken_connections_are_taken_up_again(hub, home, pull, ranges):
    hub.drops, hub.ranges = [100_000, 0, 150_000], ranges
    assert pull(SOURCE)["problem"] is None
    assert hub.starts == ([0, 100_000, 100_000, 250_000] if ranges else [0] * 4)
    assert kept(home) == {"tiny.gguf": DATA}


@pytest.fixture
def given_up(hub, pull, home):
    hub.drops = [100_000] + [0] * 6
    assert "Cannot download from" in pull(SOURCE)["problem"]["en"]
    hub.starts.clear()
    return next(home.path.glob("models/*.part"))


def test_a_file_that_changed_on_the_hub_is_not_joined_to_the_old_start(given_up, hub, home, pull):
    hub.files[SOURCE] = newer = gguf(seed=1)
    assert pull("tiny")["problem"] is None
    assert (hub.starts, kept(home)) == ([0], {"tiny.gguf": newer})


def test_a_start_that_was_damaged_on_the_disk_is_fetched_again(given_up, hub, home, pull):
    given_up.write_bytes(bytes(100_000))
    assert pull("tiny")["problem"] is None
    assert (hub.starts, kept(home)) == ([100_000, 0], {"tiny.gguf": DATA})


def test_pulling_again_fetches_nothing_unless_the_file_is_damaged(hub, home, pull):
    pull(SOURCE)
    pull(SOURCE)
    assert hub.starts == [0]
    (home.path / "models/tiny.gguf").write_bytes(DATA[:-1] + b"?")
    pull(SOURCE)
    assert (hub.starts, kept(home)) == ([0, 0], {"tiny.gguf": DATA})


@pytest.mark.parametrize(
    "sent", [gguf(1_200_000, seed=1), DATA[:1000], DATA * 3], ids=["other", "short", "long"]
)
def test_a_file_with_the_wrong_checksum_is_never_kept(hub, home, pull, sent):
    hub.sent[SOURCE] = sent
    assert "wrong checksum" in pull(SOURCE)["problem"]["en"]
    assert list(home.path.glob("models/*")) == []
    assert "local/" not in home.settings.read_text()


def test_a_model_too_large_for_the_disk_is_refused_before_it_starts(hub, pull):
    hub.stated_size = 10**16
    assert "make room" in pull(SOURCE)["problem"]["en"]
    assert hub.starts == []


def test_modelscope_is_tried_when_hugging_face_cannot_be_reached(hub, home, pull):
    assert "has no public file" in pull("acme/Tiny-GGUF/typo.gguf")["problem"]["en"]
    assert not any("/api/v1/" in path for path in hub.paths)
    hub.refusal = 503
    assert pull(SOURCE)["problem"] is None
    assert "/models/acme/Tiny-GGUF/resolve/master/q4/Tiny.gguf" in hub.paths
    assert kept(home) == {"tiny.gguf": DATA}


def test_the_callers_hf_endpoint_and_proxy_are_used(hub, backend, pull):
    backend.call("PUT", "/downloads", backend.call("GET", "/downloads") | {"hub": "huggingface"})
    hub.files["mirror/" + SOURCE] = hub.files.pop(SOURCE)
    environment = {"HF_ENDPOINT": "http://hub.invalid/mirror/", "HTTP_PROXY": hub.url}
    assert pull(SOURCE, environment=environment)["problem"] is None


def test_files_of_one_name_from_two_repositories_are_kept_apart(hub, pull):
    hub.files["other/repo/tiny.gguf"] = gguf(seed=1)
    link = "https://huggingface.co/acme/Tiny-GGUF/blob/main/q4/Tiny.gguf?download=true"
    assert [pull(name)["name"] for name in (SOURCE, "other/repo/tiny.gguf", link)] == [
        "tiny",
        "tiny-2",
        "tiny",
    ]


def test_a_local_file_stands_in_for_the_download(cli, hub, home, work):
    (work / "我的 Model.gguf").write_bytes(gguf(tokenizer__chat_template="{{ messages }}"))
    done = cli("model", "pull", "--file", "我的 Model.gguf")
    assert done.stdout == "local/model\n"
    assert "not made to call tools" in done.stderr
    assert kept(home) == {"model.gguf": (work / "我的 Model.gguf").read_bytes()}
    assert hub.paths == []


def test_what_is_no_model_is_refused_and_replaces_nothing(hub, home, pull, work):
    pull(SOURCE)
    (work / "page.gguf").write_text("<html>")
    assert "not a language model" in pull("tiny", file=str(work / "page.gguf"))["problem"]["en"]
    hub.files["acme/repo/page.gguf"] = b"<html>"
    assert "not a language model" in pull("acme/repo/page.gguf")["problem"]["en"]
    assert kept(home) == {"tiny.gguf": DATA}


def test_bad_names_files_and_settings_are_refused_at_once(hub, backend, pull, work):
    for name in ("qwen", "a/../b/c.gguf", "a/b/c.bin", "a/b/c?.gguf", "a/b/c-00001-of-00002.gguf"):
        with pytest.raises(Problem, match=r"no model to download|one part"):
            pull(name)
    with pytest.raises(Problem, match="There is no file"):
        pull(file=str(work))
    with pytest.raises(Problem, match="lower-case"):
        pull("../up", file=__file__)
    for setting in ({"github": "ftp://x"}, {"modelscope": "https://me:hunter2@x"}, {"llama_server": "nope"}):
        with pytest.raises(Problem, match=r"not a plain web address|not a program") as refusal:
            backend.call("PUT", "/downloads", setting)
        assert "hunter2" not in refusal.value.en
    assert hub.paths == []
