import io
import os
import tarfile
import zipfile

import pytest

from deskhand.base.archives import unpack
from deskhand.base.problems import Problem
from deskhand.features.local_model import release
from deskhand.models.local.program import FILE
from support.mock_hub import gguf, sha256
from support.programs import posix_only

pytestmark = posix_only
ASSET = f"llama-{release.TAG}-bin-{release.ASSETS[release.this_platform()][0]}"


def tar(*entries):
    """Each is a name with its bytes, a link's target, or a kind of entry."""
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        for name, content in entries:
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname = tarfile.SYMTYPE, content
            elif content in (tarfile.FIFOTYPE, tarfile.LNKTYPE):
                member.type = content
            else:
                member.size, member.mode = len(content), 0o4755
            archive.addfile(member, io.BytesIO(content) if member.isfile() else None)
    return buffer.getvalue()


RELEASE = tar((f"b/{FILE}", b"program"), ("b/libllama.so", "libllama.so.0"), ("b/libllama.so.0", b"library"))


@pytest.fixture
def bare(hub, backend):
    """A computer without llama.cpp."""
    backend.call("PUT", "/downloads", hub.mirrors)
    hub.files |= {"acme/repo/tiny.gguf": gguf(), ASSET: RELEASE}


def test_a_pull_brings_llama_cpp_when_none_is_installed(bare, backend, pull, home, monkeypatch):
    ending = release.ASSETS[release.this_platform()][0]
    monkeypatch.setitem(release.ASSETS, release.this_platform(), (ending, len(RELEASE), sha256(RELEASE)))
    assert pull("acme/repo/tiny.gguf")["problem"] is None
    program = home.path / "llama.cpp/b" / FILE
    assert backend.call("GET", "/local-models")["program"]["source"] == str(program)
    assert program.stat().st_mode & 0o7777 == 0o755
    assert program.with_name("libllama.so").read_bytes() == b"library"
    assert list(home.path.glob("downloads/*")) == []
    backend.call("DELETE", "/local-models/llama.cpp")
    assert not program.exists()


def test_a_mirror_cannot_send_another_program_and_a_file_can_stand_in(bare, backend, pull, home, work):
    model = pull("acme/repo/tiny.gguf")
    assert (model["state"], "wrong checksum" in model["problem"]["en"]) == ("ready", True)
    assert backend.call("GET", "/local-models")["program"]["problem"] == model["problem"]
    (work / ASSET).write_bytes(RELEASE)
    assert (
        "not the file that llama.cpp published" in pull("llama.cpp", file=str(work / ASSET))["problem"]["en"]
    )
    assert not (home.path / "llama.cpp").exists()
    assert backend.runs.installation.settings.read().model is None

    with zipfile.ZipFile(work / "own-build.zip", "w") as archive:
        archive.writestr(FILE, "program")
    assert pull("llama.cpp", file=str(work / "own-build.zip"))["state"] == "ready"
    assert backend.call("GET", "/local-models/tiny")["problem"] is None
    assert backend.runs.installation.settings.read().model == "local/tiny"


def test_the_installed_program_is_used_but_none_in_the_current_folder(
    bare, backend, hub, pull, work, monkeypatch
):
    (work / FILE).touch(0o755)
    monkeypatch.chdir(work)
    monkeypatch.setenv("PATH", f".{os.pathsep}")
    assert backend.call("GET", "/local-models")["program"]["state"] == "offered"
    monkeypatch.setenv("PATH", str(work))
    assert pull("acme/repo/tiny.gguf")["problem"] is None
    assert not any("releases" in path for path in hub.paths)


@pytest.mark.parametrize(
    "archive",
    [
        tar(("../escaped", b"data")),
        tar(("..\\escaped", b"data")),
        tar(("link", "..")),
        tar(("link", ".."), ("link/escaped", b"data")),
        tar(("link", ".."), ("link/escaped", "anything")),
        tar(("here", "."), ("link", "here/..")),
        tar(("pipe", tarfile.FIFOTYPE)),
        tar(("hard", tarfile.LNKTYPE)),
        tar(("large", bytes(600)), ("larger", bytes(600))),
        RELEASE[:100],
        b"<html>",
    ],
    ids=lambda archive: "",
)
def test_an_archive_unpacks_only_to_ordinary_files_inside_its_folder(archive, work):
    (work / "archive").write_bytes(archive)
    with pytest.raises(Problem, match="cannot be unpacked"):
        unpack(work / "archive", work / "folder", 1000)
    assert os.listdir(work) == ["archive"]
