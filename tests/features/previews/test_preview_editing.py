import stat

from support.mock_model import step
from support.programs import posix_only


def test_saving_changes_only_the_bytes_that_were_edited(files, work):
    for encoding, text in [
        ("utf_8", "one\n价格 old\nlast"),
        ("utf_8", "\ufeffone\r\n价格 old\r\n"),
        ("gbk", "季度报告\r\n价格 old\r\n"),
        ("utf_16_le", "\ufeffone\r\n价格 old\r\n"),
        ("utf_16_be", "\ufeffone\n价格 old\n"),
        ("cp1252", "café\rold\r"),
        ("utf_8", "one\r\ntwo\nthree\rold\r\nfive\n\r\n"),
    ]:
        (work / "a.txt").write_bytes(text.encode(encoding))
        assert not set(files.get("/text", "a.txt")["text"]) & {"\r", "\ufeff"}
        files.edit("a.txt", lambda text: text.replace("old", "new")).raise_for_status()
        assert (work / "a.txt").read_bytes() == text.replace("old", "new").encode(encoding)


@posix_only
def test_saving_keeps_the_mode_and_a_link(files, work):
    (work / "run.sh").write_bytes(b"a\r\n")
    (work / "run.sh").chmod(0o750)
    (work / "link").symlink_to("run.sh")
    files.edit("link", lambda text: text + "b\n").raise_for_status()
    assert (work / "run.sh").read_bytes() == b"a\r\nb\r\n"
    assert stat.S_IMODE((work / "run.sh").stat().st_mode) == 0o750
    assert (work / "link").is_symlink()


def test_a_file_that_changed_meanwhile_is_overwritten_only_by_choice(files, work):
    note = work / "a.txt"
    for meanwhile in (lambda: note.write_text("two"), note.unlink):
        note.write_text("one")
        mine = files.get("/text", "a.txt") | {"text": "mine"}
        meanwhile()
        assert files.ask("/text", "a.txt", "PUT", mine).status_code == 409
        assert not note.exists() or note.read_text() == "two"
        files.ask("/text", "a.txt", "PUT", mine | {"version": None}).raise_for_status()
        assert note.read_text() == "mine"


def test_what_cannot_be_saved_is_refused_and_the_file_is_left_alone(files, work):
    (work / "a.txt").write_bytes("café".encode("cp1252"))
    assert "has no “价”" in files.edit("a.txt", lambda text: text + "价").text
    assert "over 2 MB" in files.edit("a.txt", lambda text: text * 600_000).text
    assert (work / "a.txt").read_bytes() == "café".encode("cp1252")


def test_the_diff_is_that_of_the_last_run_that_changed_the_file(files, model):
    for name, content in [("a.txt", "one\n"), ("a.txt", "two\n"), ("b.txt", "other\n")]:
        model.script += [step("read_file", path=name), step("write_file", path=name, content=content)]
        model.script.append({"text": "Done."})
        files.server.start(conversation=files.conversation)
        files.server.wait_for(files.conversation, "done")
    assert files.get("/diff", "a.txt")["patch"].splitlines()[1:] == ["-one", "+two"]
    assert files.ask("/diff", "c.txt").status_code == 404
