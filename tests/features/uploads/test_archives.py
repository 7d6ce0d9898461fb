import os
import random
import struct
import unicodedata
import zipfile
import zlib

import pytest

from deskhand.base.archives import unzip
from deskhand.base.problems import Problem
from support.pictures import upload
from support.zips import UNIX, WINDOWS, with_index_field, zipped


def unpacked(work, archive):
    (work / "a.zip").write_bytes(archive)
    unzip(work / "a.zip", "a.zip", out := work / "out", 10**6)
    return {p.relative_to(out).as_posix(): p.read_bytes() for p in out.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    ("name", "encoding", "system"),
    [
        ("资料\\第一季度 报告.txt", "gbk", WINDOWS),
        ("图片\\目录.txt", "gbk", WINDOWS),  # also valid UTF-8
        ("劉備.txt", "gbk", WINDOWS),
        ("运乗.txt", "gbk", WINDOWS),  # its second byte is a backslash
        ("报告.txt", "gbk", UNIX),
        ("报告.txt", "utf-8", WINDOWS),
        ("资料/报告 10:30.txt", "utf-8", UNIX),
        (unicodedata.normalize("NFD", "Résumé.txt"), "utf-8", UNIX),
        ("Müller/Größe.txt", "cp850", WINDOWS),
    ],
)
def test_names_survive_whichever_system_packed_them(work, name, encoding, system):
    expected = unicodedata.normalize("NFC", name.replace("\\", "/"))
    assert unpacked(work, zipped({name: b"x"}, encoding=encoding, system=system)) == {expected: b"x"}


def test_a_name_that_is_also_given_in_unicode_is_taken_from_there(work):
    field = struct.pack("<BI", 1, zlib.crc32("資料".encode("big5"))) + "資料".encode()
    extra = struct.pack("<HH", 0x7075, len(field)) + field
    assert unpacked(work, zipped({"資料": b"x"}, encoding="big5", extra=extra)) == {"資料": b"x"}


def test_what_the_finder_adds_is_left_out_and_folders_stay_folders(work):
    files = {"a\\": b"", "a/b.txt": b"x", "a/.DS_Store": b"", "__MACOSX/a/._b.txt": b"", "c\nd": b""}
    assert unpacked(work, zipped(files)) == {"a/b.txt": b"x", "c_d": b""}


TWO = zipped({"a": b"1" * 99, "b": b"2" * 99})
REFUSED = {
    "parent": (zipped({"fine": b"", "../out.txt": b"x"}), "leads outside"),
    "backslashes": (zipped({"a\\..\\..\\out.txt": b"x"}), "leads outside"),
    "absolute": (zipped({"/out.txt": b"x"}), "leads outside"),
    "drive": (zipped({"C:\\out.txt": b"x"}), "leads outside"),
    "link": (zipped({"link": b"elsewhere"}, mode=0o120777), "is a link"),
    "ratio": (zipped({"zeros": bytes(101 * 10**6)}), "grow to more than 100 MB"),
    "understated": (with_index_field(TWO, 24, struct.pack("<I", 5)), "not what it declares"),
    "overlap": (with_index_field(TWO, 42, bytes(4)), "overlap"),
    "encrypted": (with_index_field(TWO, 8, b"\x01\x00"), "encrypted"),
    "method": (zipped({"a": b"x"}, method=zipfile.ZIP_BZIP2), "compression method"),
    "count": (zipped({str(n): b"" for n in range(10_001)}, method=0), "more than 10,000 files"),
    "deep": (zipped({"a/" * 1500 + "b": b""}), "nested"),
    "twice": (zipped({"a": b"", "a/b": b""}), "taken twice"),
    "cut": (TWO[:50], "damaged"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_an_unsafe_archive_is_refused_with_its_cause_and_leaves_nothing(desk, case):
    archive, cause = REFUSED[case]
    with pytest.raises(Problem, match=f"a.zip cannot be unpacked: .*{cause}"):
        desk.run(attachments=[upload("ok.txt", b"x"), upload("a.zip", archive)])
    assert desk.local.conversations() == []
    assert [path for path in desk.local.account.folder.rglob("*") if path.is_file()] == []


def test_a_damaged_archive_is_unpacked_or_refused_but_never_crashes(work):
    choose, refusals = random.Random(5), 0
    for attempt in range(400):
        data = bytearray(zipped({"资料/a.txt": b"words " * 20, "b": b""}, encoding="gbk"))
        for _ in range(3):
            data[choose.randrange(len(data))] = choose.randrange(256)
        (folder := work / str(attempt)).mkdir()
        try:
            unpacked(folder, data)
        except Problem:
            refusals += 1
            assert os.listdir(folder) == ["a.zip"]
    assert refusals > 100
