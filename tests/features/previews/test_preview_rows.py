import csv
import io
import random
import tracemalloc

import pytest

from deskhand.features.previews.rows import Rows

ENCODINGS = ["utf_8", "utf_8_sig", "gbk", "utf_16"]
WORDS = ["季度报告", "销售额", "total", "007", "=1+1", " ", '"', ",", ";", "\t"]


def everything(rows, file, chance):
    """Asked for out of order, as a reader who drags the scroll bar would."""
    middle = rows.page(file, start := chance.randrange(9000), 5).rows
    found = rows.page(file, 0, 10**6).rows
    assert middle == found[start : start + 5]
    assert rows.count(file) == len(found)
    return found


@pytest.mark.parametrize("seed", range(8))
def test_any_table_reads_as_it_was_written(tmp_path, seed):
    chance, words = random.Random(seed), [*WORDS, "\n", "\r\n"]
    table = [["".join(chance.choices(words, k=chance.randrange(6))) for _ in range(5)] for _ in range(9000)]
    csv.writer(text := io.StringIO(), delimiter=",;\t"[seed % 3]).writerows(table)
    (tmp_path / "a").write_bytes(text.getvalue().encode(ENCODINGS[seed % 4]))
    with (tmp_path / "a").open("rb") as file:
        assert [row.cells for row in everything(Rows(file, ","), file, chance)] == table


@pytest.mark.parametrize("seed", range(8))
def test_any_text_reads_as_it_was_written(tmp_path, seed):
    chance = random.Random(seed)
    lengths = chance.choices([0, 5, 30, 900, 90_000], [500, 2000, 1000, 10, 1], k=9000)
    lines = (
        ["plain"] * 30_000 + ["a" * 1000] + ["".join(chance.choices(WORDS, k=n)) for n in lengths] + ["end"]
    )
    (tmp_path / "a").write_bytes(["\n", "\r\n", "\r"][seed % 3].join(lines).encode(ENCODINGS[seed % 4]))
    with (tmp_path / "a").open("rb") as file:
        rows, read = Rows(file, None), []
        line = chance.randrange(30_000, len(lines))
        row = rows.row_of(file, line)
        for each in (found := everything(rows, file, chance)):
            read += [""] if each.number else []
            read[-1] += each.cells[0]
            assert each.number in (None, len(read))
        assert read == lines
        assert found[row].number == line


def test_a_huge_line_is_read_a_part_at_a_time(tmp_path):
    (tmp_path / "a").write_text("价x" * 5_000_000 + "end", encoding="utf_8")
    with (tmp_path / "a").open("rb") as file:
        rows = Rows(file, None)
        assert not rows.page(file, 0, 100).counted
        assert file.tell() < 1_000_000
        tracemalloc.start()
        assert rows.page(file, rows.count(file) - 1, 9).rows[0].cells == ["end"]
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < 3_000_000


def test_find_goes_round_and_sees_across_the_rows_of_a_long_line(files, work):
    (work / "a.log").write_text("Needle\n" + "x" * 997 + "needle\nhay\n")
    assert [files.get("/find", "a.log", text="NEEDLE", start=start) for start in (0, 1, 3)] == [0, 2, 0]
    assert files.get("/find", "a.log", text="pin") is None
    assert [files.get("/line", "a.log", line=line) for line in (3, 4)] == [3, None]


def test_rows_follow_the_file_and_say_what_they_leave_out(files, work):
    def read(data):
        (work / "a.csv").write_bytes(data)
        return files.ask("/rows", "a.csv", table=True).json()

    assert read(b"1,5;2,5\n3,5;4,5")["rows"][1]["cells"] == ["3,5", "4,5"]
    assert read(b"") == {"rows": [], "total": 0, "counted": True, "cut": False}
    long = read(b'a,"' + b"x\n" * 200_000 + b'"\nb,c\n')
    assert (long["cut"], long["rows"][1]["cells"]) == (True, ["b", "c"])
    assert "never closes" in read(b'a,"' + b"x\n" * 2_500_000)["problem"]["en"]


def test_a_damaged_byte_costs_one_character(files, work):
    (work / "a.log").write_bytes("价格\n".encode() * 9000 + b"a\xffb\nend\xe4\xbb")
    assert [row["cells"][0] for row in files.get("/rows", "a.log", start=8999)["rows"]][:2] == ["价格", "a?b"]
