import os

from support.programs import posix_only


def test_a_file_is_known_by_its_name_and_content(files, work):
    for name, data, kind, editable in [
        ("a.MD", b"# a", "markdown", True),
        ("Makefile", b"", "text", True),
        ("a.svg", b"<svg/>", "image", False),
        ("a.csv", "名称,数量".encode("utf_16"), "table", True),
        ("a.csv", b"PK\3\4\0\0\x08\0", "other", False),
        ("long.md", b"a" * 400_000, "text", True),
        ("big.log", "价".encode() * 700_000, "text", False),
    ]:
        (work / name).write_bytes(data)
        facts = files.get("", name)
        assert (facts["kind"], facts["editable"], facts["size"]) == (kind, editable, len(data)), name


def test_bytes_come_by_range_and_never_as_a_page(files, work):
    (work / "a.svg").write_text("0123456789")
    part = files.ask("/bytes", "a.svg", headers={"Range": "bytes=2-4"})
    assert (part.status_code, part.text) == (206, "234")
    assert part.headers["content-disposition"].startswith("attachment")
    assert part.headers["content-security-policy"].startswith("sandbox;")


@posix_only
def test_only_the_files_of_the_workspace_are_read_or_written(files, work):
    outside = work.parent / "outside.txt"
    outside.write_text("private")
    (work / "link").symlink_to(outside)
    os.mkfifo(work / "pipe")
    for path in ("../outside.txt", str(outside), "link", "pipe", ".", "a\0b", "n" * 300):
        for route in ("", "/bytes", "/text", "/rows"):
            assert files.ask(route, path).status_code == 400, (route, path)
        assert files.ask("/text", path, "PUT", {"text": "x", "version": None}).status_code == 400
    assert outside.read_text() == "private"


@posix_only
def test_a_ticket_opens_only_what_a_page_is_made_of_in_its_own_folder(files, work):
    (work / "site/img").mkdir(parents=True)
    for name in ("site/报告 #1.html", "site/img/a.svg", "site/keys.json", "site/.env", "above.js"):
        (work / name).write_bytes("季度报告".encode("gbk"))
    (work / "site/link.js").symlink_to("../above.js")
    url = files.ask("/frame", "site/报告 #1.html", "POST").json()["url"]
    folder, frame = url.rpartition("/")[0], files.server.stranger
    page = frame.get(url, headers={"Origin": "null"})
    assert page.text == "季度报告"
    assert page.headers["content-security-policy"].startswith("sandbox allow-scripts;")
    assert frame.get(f"{folder}/img/a.svg").status_code == 200
    for name in ("keys.json", ".env", "link.js", "%2e%2e/above.js", f"{work}/above.js"):
        assert frame.get(f"{folder}/{name}").status_code == 404, name
    assert frame.get("/api/frames/guess/img/a.svg").status_code == 404
    assert frame.get("/api/frames/%2e%2e/conversations").status_code == 404
    assert frame.get(url, headers={"Origin": "https://other.example"}).status_code == 403
    assert frame.get(url, headers={"Sec-Fetch-Dest": "document"}).status_code == 404
    files.server.http.delete(f"/api/conversations/{files.conversation}").raise_for_status()
    assert frame.get(url).status_code == 404
