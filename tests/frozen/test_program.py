"""The frozen program does the main job where no Python is installed."""

import json
import os
import shutil
import sys

import docx
import openpyxl
import pytest

from support.frozen import install
from support.mock_model import step
from support.programs import Cli, Server, need, posix_only
from support.terminals import Screen

DOCUMENTS = """
import docx, openpyxl
document = docx.Document()
document.add_paragraph("季度报告")
document.sections[0].header.paragraphs[0].text = "页眉"
document.save("报告.docx")
book = openpyxl.Workbook()
book.active["A1"] = 42
book.save("数据.xlsx")
print("已保存")
"""


def run(cli, model, *steps, **variables):
    model.script += [*steps, {"text": "Done"}]
    return cli.json("run", "Do it", **variables)


@pytest.fixture
def confining(frozen):
    need(sys.platform != "linux" or shutil.which("bwrap"), "bubblewrap")


@pytest.mark.usefixtures("confining")
@pytest.mark.parametrize("locale", [{"LANG": "C.UTF-8", "LC_ALL": None}, {"LANG": "C", "LC_ALL": "C"}])
def test_a_run_makes_documents_in_the_sandbox_searches_and_is_undone(frozen, model, work, tmp_path, locale):
    (secret := tmp_path / "secret.txt").write_text("hidden")
    done = run(
        frozen,
        model,
        step("shell", command="echo 河流 > 笔记.txt"),
        step("python", code=DOCUMENTS),
        step("grep", pattern="河流"),
        step("python", code=f"print(open({str(secret)!r}).read())"),
        **locale,
    )
    assert done.outcomes == ["ok", "ok", "ok", "error"], done.results
    _, made, found, refused = done.results
    assert (made["text"].strip(), made["previews"][0]["confined"]) == ("已保存", True)
    assert "笔记.txt" in found["text"]
    assert "hidden" not in refused["text"]
    assert docx.Document(work / "报告.docx").paragraphs[0].text == "季度报告"
    assert openpyxl.load_workbook(work / "数据.xlsx").active["A1"].value == 42
    assert frozen("undo", done.conversation, "--yes", **locale).returncode == 0
    assert list(work.iterdir()) == []


def test_every_wire_format_is_spoken(frozen, model, wire, work):
    done = run(frozen, model, step("write_file", path="a.txt", content="river"))
    assert (done.status, (work / "a.txt").read_text()) == ("done", "river")


def test_doctor_passes_and_has_resolved_every_import(frozen):
    checks = {check["id"]: check for check in frozen.json("doctor")}
    assert [check for check in checks.values() if check["status"] == "failed"] == []
    assert checks["imports"]["status"] == "ok"


def test_doctor_fails_a_build_that_lacks_a_module_which_is_imported_late(frozen, frozen_program):
    late = frozen_program.parent / "_internal/deskhand/base/late.py"
    late.write_text("def later():\n    import pytest\n")
    frozen.callback(late.unlink)
    done = frozen("doctor")
    assert done.returncode == 1
    assert "base/late.py: No module named 'pytest'" in done.stdout


@posix_only
def test_it_serves_the_web_app_and_a_terminal(frozen, model, work, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SHELL", "/bin/sh")
    model.script.append({"text": "Hello"})
    with Server(frozen) as server:
        assert "<html" in server.stranger.get("/").text
        server.wait_for(id := server.start(), "done")
        screen = Screen(server, id)
        assert screen.run("pwd") == str(work)
        assert not any(word in screen.run("env") for word in ("_PYI", "_internal"))
        server.process.terminate()
        assert server.process.wait() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's loader")
@pytest.mark.parametrize("own", ["/opt/their libraries", None])
def test_commands_get_the_users_environment_and_not_the_launchers(frozen, frozen_program, model, own):
    image = frozen_program.parents[1]
    frozen("trust")
    done = run(
        frozen,
        model,
        step("shell", command="env", unconfined=True),
        APPDIR=str(image),
        APPIMAGE="/home/someone/Deskhand.AppImage",
        LD_LIBRARY_PATH=f"{image}/usr/lib:{own or ''}",
        XDG_DATA_DIRS=f"{image}/usr/share/:/usr/share",
        PATH=f"{image}:{image}/usr/sbin:{os.environ['PATH']}",
    )
    seen = dict(line.partition("=")[::2] for line in done.results[0]["text"].splitlines())
    assert (seen.get("LD_LIBRARY_PATH"), seen["XDG_DATA_DIRS"]) == (own, "/usr/share")
    assert seen["PATH"].startswith(os.environ["PATH"])
    assert [name for name in seen if name.startswith(("_PYI", "APP", "LD_LIBRARY_PATH_"))] == []


@posix_only
@pytest.mark.usefixtures("confining")
def test_it_works_through_a_link_as_the_installed_command_is(frozen, frozen_program, model, work, tmp_path):
    (link := tmp_path / "deskhand").symlink_to(frozen_program)
    done = run(Cli(work, [str(link)]), model, step("python", code="print(6 * 7)"))
    assert done.results[0]["text"] == "42\n"


def test_the_folder_says_what_it_is_and_whose_licences_apply(frozen, frozen_program):
    build = json.loads(frozen_program.with_name("build.json").read_text())
    assert build["version"] in frozen("--version").stdout
    notices = frozen_program.with_name("THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8")
    assert all(name in notices for name in ("PYTHON SOFTWARE FOUNDATION", "ripgrep", "lxml", "openpyxl"))
    assert [p for p in frozen_program.parent.rglob("lib*") if "readline" in p.name or "gdbm" in p.name] == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only there are a running app's files replaced.")
def test_it_goes_on_working_when_an_upgrade_replaces_the_program(model, work, tmp_path):
    program = install(tmp_path)
    model.script += [step("glob", pattern="*"), {"text": "Done"}]
    with Cli(work, [str(program)]) as cli, Server(cli) as server:
        program.unlink()
        program.write_text("the next version")
        assert server.http.post("/api/backups", json={}).status_code == 200
        assert server.wait_for(server.start(), "done").outcomes == ["ok"]
