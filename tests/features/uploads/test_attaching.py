import os
import re
import time
from pathlib import Path

import pytest

from deskhand.base.problems import Problem
from support.mock_model import step
from support.pictures import picture, upload
from support.zips import WINDOWS, zipped

ARCHIVE = zipped({"资料\\报告.txt": b"figures"}, encoding="gbk", system=WINDOWS)


def told(model):
    return model.requests[-1]["messages"][-1]["content"]


def folder_in(text):
    return Path(re.search(r"the folder (.+?)\. Files", text)[1])


def post(desk, run, action, **body):
    return desk.local.call("POST", f"/conversations/{run.conversation}/{action}", body)


def test_a_folder_sent_in_pieces_keeps_its_structure(server, model, home):
    files = [{"path": "a.txt", "size": 3}, {"path": "空", "size": 0}, {"path": "深/b c.txt", "size": 4}]
    id = server.http.post("/api/uploads", json={"name": "资料", "files": files}).json()["id"]
    for offset, piece, status in [(0, b"ab", 204), (5, b"x", 400), (0, b"abcd", 204), (4, b"efgh", 400)]:
        assert server.http.put(f"/api/uploads/{id}?offset={offset}", content=piece).status_code == status
    server.http.put(f"/api/uploads/{id}?offset=4", content=b"efg")
    done = server.http.post(f"/api/uploads/{id}/finish").json()
    assert (done["kind"], done["files"], done["size"]) == ("folder", 3, 7)

    server.wait_for(conversation := server.start(prompt="", uploads=[id]), "done")
    said = next(m["content"] for m in model.requests[0]["messages"] if m["role"] == "user")
    assert "深/b c.txt (4 B)" in said
    assert (folder_in(said) / "深/b c.txt").read_bytes() == b"defg"
    assert os.listdir(home.path / "users/owner/uploads") == []
    again = server.http.post("/api/runs", json={"prompt": "", "uploads": [id], "conversation": conversation})
    assert "资料 is no longer here" in again.json()["problem"]["en"]


@pytest.mark.parametrize(
    ("new", "said"),
    [
        ({"name": "film.mp4", "size": 201 * 10**6}, "film.mp4 takes the message past 500 MB"),
        ({"name": "scan.png", "size": 51 * 10**6}, "larger than 50 MB"),
        ({"name": "f", "files": [{"path": str(n), "size": 0} for n in range(10_000)]}, "past 10,000 files"),
        ({"name": "f", "files": [{"path": "../x", "size": 0}]}, "leads outside"),
    ],
)
def test_what_is_past_a_limit_is_refused_before_its_bytes_are_sent(desk, new, said):
    first = desk.local.call("POST", "/uploads", {"name": "first.bin", "size": 300 * 10**6})
    with pytest.raises(Problem, match=said):
        desk.local.call("POST", "/uploads", new | {"beside": [first["id"]]})


def test_an_unfinished_upload_is_never_sent_and_is_cleared_after_a_week(desk):
    old, young = (desk.local.call("POST", "/uploads", {"name": "a", "size": 5})["id"] for _ in range(2))
    with pytest.raises(Problem, match="not the size"):
        desk.run(uploads=[old])
    staging = desk.local.account.folder / "uploads"
    os.utime(staging / old, (0, time.time() - 8 * 24 * 3600))
    new = desk.local.call("POST", "/uploads", {"name": "b"})["id"]
    assert set(os.listdir(staging)) == {young, new}


def test_an_upload_is_not_lost_to_a_question_that_waits(desk):
    waiting = desk.run(step("ask_user", question="Which file?"))
    id = desk.local.call("POST", "/uploads", {"name": "this.txt"})["id"]
    desk.run(prompt="This one", conversation=waiting.conversation, uploads=[id])
    assert "Attached: this.txt" in told(desk.model)


def test_tools_and_sandboxed_commands_read_an_unpacked_archive(desk, sandboxed):
    run = desk.run(attachments=[upload("季度.zip", ARCHIVE), upload("a.docx", ARCHIVE)])
    folder = folder_in(told(desk.model))
    assert [a["kind"] for a in run.of("user_message")[0]["attachments"]] == ["archive", "file"]
    assert desk.call("read_file", run.conversation, path=f"{folder}/资料/报告.txt")["text"] == "figures"
    assert "figures" in desk.call("shell", run.conversation, command=f"cat '{folder}'/*/*")["text"]
    assert "报告.txt" in desk.call("glob", run.conversation, pattern="**/*.txt", path=str(folder))["text"]


def test_the_listing_of_a_large_archive_is_bounded_and_says_what_it_left_out(desk):
    files = {f"data/{n:04}.csv": b"" for n in range(2000)} | {"z-readme.md": b""}
    desk.run(attachments=[upload("a.zip", zipped(files))])
    said = told(desk.model)
    assert len(said) < 5000
    assert re.search(r"(?s)Files: 2,001.*z-readme.md.*Not listed: 1,8\d\d files \(1,8\d\d in data/\)", said)


def test_a_folder_goes_with_a_fork_a_retry_and_a_deletion(desk):
    run = desk.run(attachments=[upload("a.zip", ARCHIVE)])
    original, fork = folder_in(told(desk.model)), post(desk, run, "fork")["id"]
    desk.follow(post(desk, run, "retry"))
    assert (folder_in(told(desk.model)) / "资料/报告.txt").read_bytes() == b"figures"
    number = desk.log(run.conversation).of("user_message")[-1]["number"]
    desk.local.call("DELETE", f"/conversations/{run.conversation}/messages/{number}")
    assert os.listdir(original.parent) == []
    assert (original.parent.parent / fork / original.name / "资料/报告.txt").exists()


def test_images_are_discarded_after_their_turn_and_every_later_request_agrees(desk, home, wire):
    home.settings.write_text("discard_images = true\n" + home.settings.read_text())
    run = desk.run(step("glob", pattern="*"), {"text": "Red"}, attachments=[upload("a.png", picture())])
    assert all(b"image/png" in raw for raw in desk.model.raw)
    [file] = run.of("images_discarded")[0]["files"]
    assert not (desk.local.account.folder / "conversations" / run.conversation / file).exists()

    for _ in range(2):
        assert desk.run(conversation=run.conversation).status == "done"
    assert b"image/png" not in desk.model.raw[-1]
    assert b"Images dropped" in desk.model.raw[-1]
    message = run.of("user_message")[0]["number"]
    assert desk.run(conversation=post(desk, run, "fork", message=message)["id"]).status == "done"
    with pytest.raises(Problem, match=r"a\.png was discarded"):
        post(desk, run, "retry", message=message)


def test_images_are_kept_unless_the_setting_says_otherwise(desk):
    run = desk.run(attachments=[upload("a.png", picture())])
    desk.run(conversation=run.conversation)
    assert b"image/png" in desk.model.raw[-1]


@pytest.mark.parametrize(
    ("prompt", "meant"),
    [
        ('Compare @"年度 报告.txt" with @src/a.py.', ["年度 报告.txt", "src/a.py"]),
        ("看看@src/a.py里的函数，还有@src", ["src/a.py", "src"]),
        ("Write to ann@src, and drop @property, @srcs, @src.com and @../home", []),
    ],
)
def test_the_model_is_told_which_files_are_mentioned(desk, prompt, meant):
    (desk.work / "src").mkdir()
    for name in ("src/a.py", "年度 报告.txt"):
        (desk.work / name).touch()
    run = desk.run(prompt=prompt)
    assert re.findall(r"^- (.+)$", told(desk.model), re.M) == meant
    assert told(desk.model).endswith(prompt)
    desk.local.call(
        "DELETE", f"/conversations/{run.conversation}/messages/{run.of('user_message')[0]['number']}"
    )
    assert "src/a.py" not in str(desk.log(run.conversation))


def test_the_command_line_attaches_folders_and_archives(cli, model, home):
    (cli.work / "notes/深").mkdir(parents=True)
    (cli.work / "notes/深/a.txt").write_text("deep")
    (cli.work / "notes/link").symlink_to("..")
    (cli.work / "季度.zip").write_bytes(ARCHIVE)
    done = cli("run", "Look", "--attach", "notes/", "--attach", "季度.zip")
    assert (done.returncode, "left out (notes/): 1" in done.stderr) == (0, True)
    assert (folder_in(told(model)) / "深/a.txt").read_text() == "deep"
    assert "资料/报告.txt (7 B)" in told(model)
    assert cli("run", "Look", "--attach", "notes", "--conversation", "nothing").returncode == 1
    assert os.listdir(home.path / "users/owner/uploads") == []
