import io
import os
import shutil
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.features.workbench.service import spelled, unspelled
from support.programs import posix_only

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and trash")


def test_a_folder_is_listed_in_natural_order_without_git(tree, put):
    put("b10.txt", "B2.txt", "a.txt", "v10/x", "v9/x", ".git/HEAD")
    listing = tree.listing()
    assert (listing["folders"], listing["files"]) == (["v9", "v10"], ["a.txt", "B2.txt", "b10.txt"])
    assert tree("GET", path="gone").status_code == 404
    assert tree("GET", path="a.txt").status_code == 400


def test_the_first_entries_are_the_start_of_the_whole_listing(tree, put):
    put("b10.txt", "B2.txt", "b02.txt", "a.txt", "v10/x", "v9/x")
    whole = tree.listing()
    assert whole["more"] == 0
    for first in range(1, 8):
        part = tree("GET", first=first).json()
        assert part["folders"] + part["files"] == (whole["folders"] + whole["files"])[:first]
        assert (part["more"], part["stamp"]) == (max(0, 6 - first), whole["stamp"])
    assert tree("GET", first=0).is_client_error


@given(st.lists(st.binary(max_size=4) | st.sampled_from(["\U0010fe80".encode(), "报".encode()])))
def test_any_name_travels_as_text_and_comes_back(pieces):
    name = b"".join(pieces).decode(errors="surrogateescape")
    assert unspelled(spelled(name).encode().decode()) == name


@linux_only
def test_odd_names_can_be_found_downloaded_and_renamed(tree, put, work):
    names = [os.fsdecode(b"caf\xe9.txt"), "two\nlines", "<b>x", "a\u202egnp.exe", "~", "a%20b", " -rf"]
    put(*names)
    listed = tree.listing()["files"]
    assert sorted(tree.find("")) == sorted(listed)
    assert len(zipfile.ZipFile(io.BytesIO(tree("GET", "/download").content)).namelist()) == len(names) + 1
    for number, name in enumerate(listed):
        assert tree("GET", "/download", path=name).text == "text"
        assert tree("PATCH", json={"path": name, "to": str(number)}).status_code == 204
    assert sorted(os.listdir(work)) == [str(number) for number in range(len(names))]


@posix_only
def test_nothing_outside_the_workspace_is_reached(tree, put, work, home):
    (outside := work.parent / "outside").mkdir()
    (outside / "secret.txt").write_text("secret")
    put("real/a.txt")
    (work / "out").symlink_to(outside)
    (work / "in").symlink_to(work / "real")
    listing = tree.listing()
    assert (listing["folders"], listing["files"]) == (["in", "real"], ["out"])
    for path in ("out/secret.txt", "../outside/secret.txt", str(home.settings), "a\0b"):
        answers = [
            tree("GET", "/download", path=path),
            tree("GET", path=os.path.dirname(path) or path),
            tree("DELETE", path=path, permanently=True),
            tree("POST", json={"path": path + "2"}),
            tree("PATCH", json={"path": path, "to": "taken"}),
            tree("PATCH", json={"path": "real", "to": path + "2"}),
        ]
        assert {answer.status_code for answer in answers} == {400}
    assert tree.find("secret") == []
    assert tree("DELETE", path="", permanently=True).status_code == 400
    assert tree("DELETE", path="out", permanently=True).status_code == 204
    assert os.listdir(outside) == ["secret.txt"]


def test_deskhands_own_data_stays_out_of_a_workspace_that_holds_it(server, model, work, home, put):
    put("a.txt")
    model.script.append({"text": "Hello"})
    id = server.start(workspace=str(work.parent))
    url, http = f"/api/conversations/{id}/tree", server.http
    assert home.path.name not in http.get(url).json()["folders"]
    assert http.get(url, params={"path": home.path.name}).status_code == 400
    assert http.get("/api/workspace/find", params={"conversation": id, "query": "config.toml"}).json() == []
    names = zipfile.ZipFile(io.BytesIO(http.get(f"{url}/download").content)).namelist()
    assert [name.rpartition("/")[2] for name in names if not name.endswith("/")] == ["a.txt"]


def test_creating_and_renaming_never_overwrite(tree, put, work):
    put("a.txt", "b.txt")
    assert tree("POST", json={"path": "new/deep/c.txt"}).status_code == 204
    assert tree("POST", json={"path": "empty", "folder": True}).status_code == 204
    refused = [
        tree("POST", json={"path": "a.txt"}),
        tree("PATCH", json={"path": "new/deep/c.txt", "to": "b.txt"}),
        tree("PATCH", json={"path": "new", "to": "empty"}),
    ]
    assert {answer.status_code for answer in refused} == {409}
    assert (work / "a.txt").read_text() == (work / "b.txt").read_text() == "text"
    assert "inside itself" in tree("PATCH", json={"path": "new", "to": "new/deep/new"}).text
    assert "too long" in tree("POST", json={"path": "n" * 300}).text
    assert tree("PATCH", json={"path": "a.txt", "to": "A.txt"}).status_code == 204
    assert tree.listing()["files"] == ["A.txt", "b.txt"]


@linux_only
def test_what_is_deleted_on_a_desktop_goes_to_the_trash(desktop, tree, put, work, tmp_path):
    put("old/a.txt")
    assert tree.listing()["trash"]
    assert tree("DELETE", path="old").status_code == 204
    assert os.listdir(work) == []
    assert (tmp_path / ".local/share/Trash/files/old/a.txt").read_text() == "text"


@linux_only
def test_without_a_trash_deleting_must_be_asked_for_as_permanent(tree, put, work):
    put("old/a.txt")
    assert not tree.listing()["trash"]
    assert (tree("DELETE", path="old").status_code, os.listdir(work)) == (409, ["old"])
    assert (tree("DELETE", path="old", permanently=True).status_code, os.listdir(work)) == (204, [])


@posix_only
def test_a_folder_downloads_as_a_zip_that_says_what_it_left_out(tree, put, work):
    put("报告/a.txt", "报告/in/b.txt")
    (work / "报告/big").write_bytes(noise := os.urandom(3 << 20))
    os.utime(work / "报告/a.txt", (0, 0))
    (work / "报告/link").symlink_to("a.txt")
    os.mkfifo(work / "报告/pipe")
    answer = tree("GET", "/download", path="报告")
    assert answer.headers["content-disposition"].endswith("%E6%8A%A5%E5%91%8A.zip")
    archive = zipfile.ZipFile(io.BytesIO(answer.content))
    assert archive.testzip() is None
    assert (archive.read("报告/in/b.txt"), archive.read("报告/big")) == (b"text", noise)
    assert archive.read("LEFT OUT.txt").decode().split() == ["报告/link", "报告/pipe"]
    assert tree("GET", "/download", path="报告/pipe").status_code == 400


def test_search_is_fuzzy_puts_the_best_first_and_honours_gitignore(tree, put, work):
    put(
        "docs/report.md", "old/my-report.md", "report/x.py", "r/e/p/o/r/t.c", "build/report.md", "季度报告.md"
    )
    put(".gitignore", text="build/")
    best = ["report", "docs/report.md", "old/my-report.md", "report/x.py", "r/e/p/o/r/t.c"]
    assert tree.find("REPORT") == best
    assert tree.find("drmd")[0] == "docs/report.md"
    assert tree.find("季报") == ["季度报告.md"]
    assert tree.find("[^\\") == []
    by_folder = tree.server.http.get("/api/workspace/find", params={"folder": str(work), "query": "x.py"})
    assert by_folder.json() == [{"path": "report/x.py", "folder": False}]


def test_only_texts_that_name_a_file_are_mentions(tree, put, work, home):
    put("src/a.py", "报告.md")
    texts = ["./src/a.py", str(work / "src/a.py"), "请看报告.md", "src", "e.g", str(home.settings)]
    found = tree("POST", "/mentions", json={"texts": texts}).json()
    assert [each and each["path"] for each in found] == ["src/a.py", "src/a.py", "报告.md", None, None, None]
    assert found[2]["written"] == "报告.md"


def test_only_the_folders_in_view_are_watched(tree, put):
    put("open/a.txt", "shut/b.txt")
    news = tree.view("folder", folders=["", "open"])
    assert news()["stamps"] == {folder: tree.listing(folder)["stamp"] for folder in ("", "open")}
    put("shut/b.txt", "open/a.txt", text="again")
    assert news() == {"paths": ["open/a.txt"], "stamps": {}}
    put("open/new.txt")
    assert news(lambda data: "open/new.txt" in data["paths"])["stamps"] == {"open": None}


@linux_only
def test_watching_outlasts_an_odd_name_and_a_folder_made_anew(tree, put, work):
    put("open/a.txt")
    news = tree.view("folder", folders=["open"])
    news()
    put(os.fsdecode(b"open/\xff"))
    news(lambda data: "open" in data["stamps"])
    shutil.rmtree(work / "open")
    news(lambda data: data["stamps"] == {"open": None})
    put("open/a.txt")
    news(lambda data: data["stamps"].get("open"))
    news(lambda data: not data["paths"])
    put("open/a.txt", text="again")
    news(lambda data: "open/a.txt" in data["paths"])
