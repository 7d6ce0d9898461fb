"""`files.summarize`, which the CSV charts plugin draws."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.base.problems import Problem
from deskhand.features.plugins.table_columns import Columns, LastRead
from deskhand.features.plugins.table_numbers import number
from deskhand.features.plugins.tables import Query, summarize
from support.plugins import Refused

PLAIN = "地区,销售额\n华北地区,1200.5\n华南地区,30\n华北地区,-0.25\n"


@pytest.fixture
def chart(tmp_path):
    def chart(content, **query):
        (path := tmp_path / "a.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return summarize(Columns(path), Query(**query))

    return chart


def points(summary):
    return list(zip(summary["labels"], summary["series"][0]["values"], strict=True))


def notes(summary):
    return " ".join(note["en"] for note in summary["notes"])


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "gbk", "utf-16")),
        "sep=;\r\n地区;销售额\r\n华北地区;1.200,50 €\r\n华南地区;30\r\n华北地区;-0,25\r\n",
        '年度报告,\n\n地区,销售额\n"华北地区","¥1,200.50"\n,\n 华南地区 ,30\n华南地区,N/A\n华北地区,(0.25)\n',
        PLAIN + "地区,销售额\n合计,1230.25\n\n来源：财务部\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(chart, content):
    summary = chart(content)
    assert [column["name"] for column in summary["columns"]] == ["地区", "销售额"]
    assert points(summary) == [("华北地区", 1200.25), ("华南地区", 30)]


@given(st.integers(-(10**12), 10**12), st.sampled_from([",.", ".,", " ,", "'.", "\u202f,"]))
def test_grouped_numbers_are_read(cents, marks):
    written = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert number(written, marks[1]) == cents / 100


def test_what_is_assumed_or_left_out_is_said(chart):
    either = "a;b\nx;1.234\ny;2\nz;soon\nTotal;1.236\n"
    assert all(part in notes(chart(either)) for part in ("“1.234” is read as 1.234", "“soon”", "“Total”"))
    assert points(chart(either, decimal=","))[0] == ("x", 1234)
    settled = chart("a;c;b\nx;0,5;1.234\ny;1;2\n", decimal=".")
    assert (points(settled)[0], settled["notes"], settled["query"]["decimal"]) == (("x", 1234), [], None)
    assert "unquoted commas" in notes(chart("a,b\nx,5\ny,1,200\nz,7\n"))
    many = chart("a,b\n" + "".join(f"n{n},1\n" for n in range(1500)))
    assert (len(many["labels"]), "Of 1,500 values" in notes(many)) == (1000, True)


def test_dates_are_ordered_and_grouped_unless_they_could_be_read_two_ways(chart):
    days = "day,n\n13/02/2024,1\n01/02/2024,2\n31/12/2023,4\n"
    assert chart(days)["labels"] == ["2023-12-31", "2024-02-01", "2024-02-13"]
    assert points(chart(days, period="month")) == [("2023-12", 4), ("2024-02", 3)]
    assert chart('d,n\n"March 2, 2024",1\n31 Jan 2024,1\n')["labels"] == ["2024-01-31", "2024-03-02"]
    assert chart("day,n\n03/02/2024,1\n01/04/2024,2\n")["labels"] == ["03/02/2024", "01/04/2024"]


def test_the_rarest_series_are_aggregated_as_one(chart):
    table = "x,kind,n\n" + "".join(f"a,k{n},{n}\n" for n in range(8))
    for aggregate, rest in {"sum": 18, "mean": 6, "median": 6, "min": 5, "max": 7, "count": 3}.items():
        series = chart(table, series="kind", aggregate=aggregate)["series"]
        assert (len(series), series[-1]) == (6, {"name": None, "values": [rest]})


def test_a_row_of_units_is_left_out_and_said(chart):
    summary = chart("day,site,mass\nyyyy-mm-dd,,kg\n2024-01-02,a,1\n2024-01-01,b,2\n")
    assert (summary["rows"], points(summary)) == (2, [("2024-01-01", 2), ("2024-01-02", 1)])
    assert "units: “kg”" in notes(summary)
    for data in ("site,mass\na,soon\nb,1\nc,2\n", "day,mass\n2024-01-01,soon\n2024-01-02,1\n2024-01-03,2\n"):
        assert chart(data)["rows"] == 3


def test_a_file_is_read_again_only_once_it_has_changed(tmp_path):
    async def read():
        (path := tmp_path / "a.csv").write_text("a,b\nx,1\n")
        first = await (last := LastRead()).columns(path)
        assert await last.columns(path) is first
        path.write_text("a,b\nx,22\n")
        assert (await last.columns(path)).cells("b") == ["22"]

    asyncio.run(read())


def test_a_table_with_no_header_loses_no_row(chart):
    assert points(chart("a,1\nb,2\n", x="gone")) == [("a", 1), ("b", 2)]


@pytest.mark.parametrize(("content", "said"), [("\n,\n", "empty"), ("a,b\n", "no rows"), ("a\n", "20 MB")])
def test_what_cannot_be_charted_is_refused(chart, content, said):
    with pytest.raises(Problem, match=said):
        chart(content * (10_000_001 if said == "20 MB" else 1))


def test_it_reads_only_what_the_plugin_may_read(frame_of, server, conversation):
    with pytest.raises(Refused, match=r"files\.read"):
        frame_of()("files.summarize", path="a.csv", query={})
    with pytest.raises(Refused):
        frame_of("files.read", id="reader")("files.summarize", path="../../home/config.toml", query={})
