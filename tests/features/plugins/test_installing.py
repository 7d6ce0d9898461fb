"""Looking a plugin over, installing, updating, configuring and removing it."""

import json
import sqlite3
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.base.problems import Problem
from deskhand.features.plugins import installing, manifest
from deskhand.features.plugins.shelf import Shelf
from support.plugins import PAGE, Frame, Refused, install, listed, preview, write_plugin
from support.programs import posix_only
from support.zips import zipped

SETTINGS = {
    "properties": {
        "rows": {"type": "integer", "default": 10, "minimum": 1},
        "unit": {"type": "string", "enum": ["kg", "lb"]},
        "key": {"type": "string", "secret": True},
    }
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["en", "zh", "type", "properties", "default", "a"]), inner)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"version": 1}, "version"),
        ({"entry": "../index.html"}, "entry"),
        ({"entry": "missing.html"}, "missing.html is not in the folder"),
        ({"name": "Nice\x1b[8m"}, "name: it must be one line"),
        ({"entry": None}, "needs an entry"),
        ({"permissions": ["everything"]}, "'everything' is not one of"),
        ({"permissions": ["network:*.example.com"]}, "permissions.0"),
        ({"permissions": ["network:example.com:99999"]}, "permissions.0"),
        ({"permissions": ["tool:use_tool"]}, "permissions.0"),
        ({"surfaces": ["window"]}, "surfaces.0"),
        ({"permisions": []}, "permisions"),
        ({"settings": {"properties": {"a": {"type": "integer", "default": "x"}}}}, "settings.properties.a"),
    ],
)
def test_a_manifests_fault_is_named(tmp_path, fields, named):
    with pytest.raises(Problem, match=named):
        manifest.read(write_plugin(tmp_path, **fields))


@settings(max_examples=150)
@given(field=st.sampled_from([name for name in manifest.Manifest.model_fields if name != "id"]), value=JSON)
def test_any_manifest_is_read_or_refused_in_words(tmp_path, field, value):
    try:
        outcome = manifest.read(write_plugin(tmp_path, **{field: value})).id
    except Problem as problem:
        outcome = problem.en
    assert outcome == "sample" or outcome.startswith("plugin.json is not valid")


def test_a_plugin_installs_from_a_folder_a_zip_or_a_repository_as_it_was_shown(server, tmp_path):
    folder = write_plugin(tmp_path, permissions=["model", "network:example.com"])
    shown = preview(server.http, folder).json()
    assert [file["path"] for file in shown["files"]] == ["index.html", "plugin.json"]
    assert shown["permissions"][1]["text"]["en"] == "Send what it knows to example.com"
    assert listed(server.http) is None
    assert server.http.post("/api/plugins", json={**shown, "digest": "other"}).status_code == 409
    write_plugin(tmp_path, permissions=["messages.send"])
    installed = server.http.post("/api/plugins", json=shown).json()
    assert (installed["state"], installed["permissions"][0]["name"]) == ("on", "model")

    archive = zipped({f"wrapped/{file.name}": file.read_text() for file in folder.iterdir()})
    assert server.http.post("/api/plugins/preview/zip", content=archive).json()["replaces"] == "1.0.0"
    assert server.http.post("/api/plugins/preview/zip", content=b"no").status_code == 400
    assert "no plugin.json" in preview(server.http, write_plugin(tmp_path, "two").parent).text

    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm One"):
        subprocess.run(["git", *command.split()], cwd=folder, check=True)
    assert install(server.http, folder.as_uri())["permissions"][0]["name"] == "messages.send"


def test_more_permissions_need_the_users_word_again(server, conversation, tmp_path):
    folder = write_plugin(tmp_path, permissions=["todo.read"])
    install(server.http, folder, link=True)
    frame = Frame(server, conversation)
    (folder / "index.html").write_text("<p>Edited")
    assert server.stranger.get(frame.next("page")["url"]).text.endswith("<p>Edited")

    write_plugin(tmp_path, permissions=["todo.read", "files.read"])
    with pytest.raises(Refused, match=r"asks for more|not valid"):
        frame("files.list")
    server.http.patch("/api/plugins/sample", json={"enabled": True, "permissions": ["files.read"]})
    assert listed(server.http)["state"] == "review"
    assert [wanted["new"] for wanted in preview(server.http, folder).json()["permissions"]] == [False, True]
    install(server.http, folder, link=True)
    assert Frame(server, conversation)("files.list") == []
    server.http.delete("/api/plugins/sample").raise_for_status()
    assert (listed(server.http), (folder / "plugin.json").exists()) == (None, True)


def test_a_shipped_plugin_is_off_until_agreed_to_and_asks_again_for_more(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "deskhand.features.plugins.shelf.SHIPPED", write_plugin(tmp_path, permissions=["model"]).parent
    )
    shelf = Shelf(desk.local.account)
    with pytest.raises(Problem, match="is off"):
        shelf.get("sample").running()
    with pytest.raises(Problem, match="asks for more"):
        installing.switch(shelf, shelf.get("sample"), True, [])
    installing.switch(shelf, shelf.get("sample"), True, ["model"])
    assert shelf.get("sample").running().permissions == ["model"]
    write_plugin(tmp_path, permissions=["model", "files.read"])
    with pytest.raises(Problem, match="asks for more"):
        shelf.get("sample").running()


@posix_only
def test_a_frame_gets_only_its_own_files_and_only_while_its_plugin_is_on(server, conversation, tmp_path):
    folder = write_plugin(tmp_path, entry="ui/page.html", files={"ui/page.html": PAGE, "code.py": ""})
    (folder / "link.js").symlink_to(write_plugin(tmp_path, "other") / "index.html")
    install(server.http, folder, link=True)
    frame = Frame(server, conversation)
    url = frame.first["url"]
    root, page = url.removesuffix("ui/page.html"), server.stranger.get(url)
    assert page.headers["content-security-policy"].startswith("sandbox allow-scripts;")
    assert '"deskhand":"./../.deskhand/deskhand.js"' in page.text
    assert "export function connect" in server.stranger.get(f"{root}.deskhand/deskhand.js").text
    for name in (
        "code.py",
        "link.js",
        "..%2Fother/index.html",
        f"{folder.parent}/other/index.html",
        "%00.js",
    ):
        assert server.stranger.get(root + name).status_code == 404

    server.http.patch("/api/plugins/sample", json={"enabled": False})
    assert "is off" in frame.next("stopped")["problem"]["en"]
    assert server.stranger.get(url).status_code == 400
    with pytest.raises(Refused, match="is off"):
        frame("storage.keys")
    server.http.patch("/api/plugins/sample", json={"enabled": True})
    assert server.stranger.get(frame.next("page")["url"]).status_code == 200


def test_an_installed_plugin_whose_files_changed_is_not_shown(server, conversation, home, frame_of):
    frame_of()
    (home.path / "users/owner/plugins/sample/index.html").write_text("changed")
    assert "have changed" in Frame(server, conversation).first["problem"]["en"]
    (home.path / "users/owner/plugins/sample/plugin.json").write_text("{")
    assert listed(server.http)["state"] == "broken"
    assert server.http.delete("/api/plugins/sample").status_code == 204


def test_settings_apply_live_and_secrets_stay_in_the_vault(server, home, frame_of):
    frame = frame_of(settings=SETTINGS)
    assert frame.next("settings")["settings"] == {"rows": 10, "unit": None}
    for wrong in ({"rows": 0}, {"rows": True}, {"rows": "3"}, {"unit": "oz"}, {"other": 1}):
        assert server.http.patch("/api/plugins/sample", json={"settings": wrong}).status_code == 400
    changed = server.http.patch("/api/plugins/sample", json={"settings": {"rows": 3, "key": "hunter2-key"}})
    assert frame.next("settings")["settings"] == {"rows": 3, "unit": None}
    assert [field["is_set"] for field in changed.json()["settings"]] == [True, False, True]
    assert "hunter2" not in changed.text + json.dumps(frame("hello"))
    assert not any(b"hunter2" in file.read_bytes() for file in home.path.rglob("*") if file.is_file())
    server.http.delete("/api/plugins/sample").raise_for_status()
    with sqlite3.connect(home.database) as database:
        assert list(database.execute("SELECT name FROM secrets")) == []
