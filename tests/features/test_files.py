import codecs
import os
import stat

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from deskhand.agent.tool import ToolError
from deskhand.features.files.replacing import replace
from support.mock_model import step
from support.programs import posix_only

TEXT = "# 合同\n付款期限：30 天\n其他条款不变\n"
SAVED = {
    "utf-8": lambda text: text.encode(),
    "utf-8 with BOM": lambda text: text.encode("utf-8-sig"),
    "gbk": lambda text: text.encode("gbk"),
    "utf-16-le with BOM": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16-be with BOM": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize("encoding", SAVED)
def test_a_file_is_read_and_changed_as_it_was_saved(desk, encoding, line_end):
    def saved(text):
        return SAVED[encoding](text.replace("\n", line_end))

    path = desk.work / "合同.txt"
    path.write_bytes(saved(TEXT))
    assert desk.call("read_file", path=path.name)["text"] == TEXT
    desk.call("edit_file", path=path.name, old="30 天\n其他", new="45 天\n违约金\n其他")
    desk.call("append_file", path=path.name, content="完\n")
    assert path.read_bytes() == saved(TEXT.replace("30 天", "45 天\n违约金") + "完\n")
    desk.call("write_file", path=path.name, content="全新的内容\n")
    assert path.read_bytes() == saved("全新的内容\n")


def test_a_character_that_the_encoding_lacks_is_refused(desk):
    (path := desk.work / "a.txt").write_bytes(before := "Grüße aus München\n".encode("cp1252"))
    assert "cannot hold" in desk.call("edit_file", path="a.txt", old="München", new="北京")["text"]
    assert path.read_bytes() == before


@posix_only
def test_an_edit_keeps_the_mode_and_the_link_and_leaves_no_scratch_file(desk):
    (path := desk.work / "run.sh").write_text("echo one\n")
    path.chmod(0o751)
    (desk.work / "link").symlink_to(path)
    result = desk.call("edit_file", path="link", old="one", new="two")
    assert result["previews"][0]["patch"] == "@@ -1,1 +1,1 @@\n-echo one\n+echo two"
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("echo two\n", 0o751)
    assert sorted(os.listdir(desk.work)) == ["link", "run.sh"]


def test_a_failed_write_leaves_the_old_content(desk, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (desk.work / "a.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in desk.call("write_file", path="a.txt", content="new")["text"]
    assert [path.read_text() for path in desk.work.iterdir()] == ["old"]


def test_an_ambiguous_match_is_refused_with_its_lines(desk):
    (path := desk.work / "a.txt").write_text("x = 1\ny = 2\nx = 1\n")
    assert "2 places (lines 1, 3)" in desk.call("edit_file", path="a.txt", old="x = 1", new="x = 3")["text"]
    desk.call("edit_file", path="a.txt", old="x = 1", new="x = 3", all=True)
    assert path.read_text() == "x = 3\ny = 2\nx = 3\n"


def test_a_missed_match_shows_the_nearest(desk):
    body = "def total(items):\n\treturn sum(item.price for item in items)"
    (desk.work / "a.py").write_text("import os\n" * 50 + body + "\n" + "print(items)\n" * 50)
    text = desk.call("edit_file", path="a.py", old=body.replace("\t", "    "), new="")["text"]
    assert f"line 51:\n{body}\n" in text


@pytest.mark.parametrize(
    "change",
    [step("write_file", path="a", content="mine"), step("edit_file", path="a", old="one", new="mine")],
)
def test_a_file_that_changed_since_it_was_read_is_not_overwritten(desk, change):
    (path := desk.work / "a").write_text("one")
    conversation = desk.call("read_file", path="a")["conversation"]
    path.write_text("one, and the user's")
    desk.call("append_file", path="a", content=" work", conversation=conversation)
    assert "changed since you read it" in desk.run(change, conversation=conversation).results[0]["text"]
    assert path.read_text() == "one, and the user's work"
    assert desk.run(step("read_file", path="a"), change, conversation=conversation).outcomes == ["ok", "ok"]


def test_a_change_made_while_the_approval_waits_is_not_overwritten(desk):
    (path := desk.work / "a").write_text("one")
    run = desk.run(step("write_file", path="a", content="mine"), mode="ask")
    path.write_text("the user's")
    again = desk.answer(run)
    assert "-the user's" in again[-1]["request"]["items"][0]["effects"][0]["preview"]["patch"]
    assert path.read_text() == "the user's"


def test_long_files_come_in_pages_that_add_up(desk):
    lines = [f"line {number} " + "x" * 50 for number in range(1, 1201)]
    (desk.work / "a").write_text("\n".join(lines) + "\n")
    read = []
    while len(read) < len(lines):
        page, _, footer = desk.call("read_file", path="a", offset=len(read) + 1)["text"].rpartition("\n\n")
        read += page.split("\n")
        assert (f"offset={len(read) + 1}" in footer) == (len(read) < len(lines))
    assert read == lines
    assert desk.call("read_file", path="a", offset=-2, limit=1)["text"].startswith(
        f"{lines[-2]}\n\n[Lines 1199-1199"
    )
    assert "only 1,200 lines" in desk.call("read_file", path="a", offset=5000)["text"]


def test_one_very_long_line_can_be_read_to_its_end(desk):
    (desk.work / "a").write_text("x" * 40_000 + "END")
    assert "column=29701" in desk.call("read_file", path="a")["text"]
    assert "xEND\n" in desk.call("read_file", path="a", column=29701)["text"]


@posix_only
def test_what_cannot_be_read_says_why_and_what_to_try(desk):
    (desk.work / "a.bin").write_bytes(bytes(range(256)) * 20)
    (desk.work / "report.txt").write_text("")
    (desk.work / "bad.png").write_text("text")
    os.mkfifo(desk.work / "pipe")
    with open(desk.work / "huge.log", "wb") as file:
        file.truncate(2**33)
    expected = {"a.bin": "binary", "huge.log": "too large", "pipe": "pipe", "reprot.txt": "report.txt"}
    for name, said in (expected | {"bad.png": "damaged", "a\0b": "null"}).items():
        result = desk.call("read_file", path=name)
        assert (result["outcome"], said in result["text"]) == ("error", True), result
    assert "empty" in desk.call("read_file", path="report.txt")["text"]


def test_list_move_and_delete(desk):
    desk.call("write_file", path="docs/a.txt", content="12345")
    desk.call("write_file", path="b.txt", content="b")
    assert desk.call("list_folder")["text"] == "docs/\nb.txt (1 bytes)"
    assert "already exists" in desk.call("move_file", source="b.txt", target="docs/a.txt")["text"]
    assert "into itself" in desk.call("move_file", source="docs", target="docs/in")["text"]
    desk.call("move_file", source="b.txt", target="new/deep/c.txt")
    assert (desk.work / "new/deep/c.txt").read_text() == "b"
    assert "not empty" in desk.call("delete_file", path="docs")["text"]
    assert "workspace itself" in desk.call("delete_file", path="docs/..", recursive=True)["text"]
    desk.call("delete_file", path="docs", recursive=True)
    assert os.listdir(desk.work) == ["new"]


@posix_only
def test_deleting_a_link_leaves_what_it_points_to(desk):
    desk.call("write_file", path="docs/a.txt", content="a")
    (desk.work / "link").symlink_to("docs")
    desk.call("delete_file", path="link/", recursive=True)
    assert [path.name for path in desk.work.rglob("*")] == ["docs", "a.txt"]


LINES = st.lists(st.tuples(st.text("ab ", max_size=3), st.sampled_from(["\n", "\r\n"]))).map(
    lambda lines: "".join(map("".join, lines))
)


@given(LINES, LINES, LINES, st.text("cd\n\\1", max_size=5))
def test_a_replacement_touches_nothing_around_it(before, inside, after, new):
    old = f"<{inside}>"
    result = replace(before + old + after, old.replace("\r\n", "\n"), new, everywhere=False)
    assert result.startswith(before)
    assert result.endswith(after)
    assert result[len(before) : len(result) - len(after)].replace("\r\n", "\n") == new


@given(st.text("ab\n", min_size=1, max_size=12), st.text("ab\n", min_size=1, max_size=3))
def test_only_a_match_that_occurs_exactly_once_is_replaced(text, old):
    places = sum(text.startswith(old, at) for at in range(len(text)))
    assume(places != 1)
    with pytest.raises(ToolError, match="ambiguous" if places else "not found"):
        replace(text, old, "new", everywhere=False)


def test_a_log_with_a_stray_byte_can_be_read_but_not_edited(desk):
    (desk.work / "a.log").write_bytes("中文日志 ok\n".encode() + b"\xff")
    assert desk.call("read_file", path="a.log")["text"].startswith("中文日志 ok\n\ufffd\n\n[Some bytes")
    assert "damaged" in desk.call("edit_file", path="a.log", old="ok", new="no")["text"]
