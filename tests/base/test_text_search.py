import sqlite3
from contextlib import closing

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from deskhand.base.text_search import fts_query, indexed, snippet, terms


def found(text, query):
    """By FTS5, which must agree with a plain comparison."""
    wanted = terms(query)
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE t USING fts5(tokens, tokenize=ascii, prefix=1)")
        database.execute("INSERT INTO t VALUES (?)", [indexed(text)])
        rows = database.execute("SELECT 1 FROM t WHERE t MATCH ?", [fts_query(wanted)]).fetchall()
    assert bool(rows) == all(term.needle in indexed(text) for term in wanted)
    return bool(rows)


def marked(text, query, length=160):
    line, marks = snippet(text, terms(query), length)
    return [line[start:end] for start, end in marks]


@pytest.mark.parametrize(
    ("text", "query", "marks"),
    [
        ("The Deployment failed", "deploy FAIL", ["Deploy", "fail"]),
        ("Un café à Zürich", "zurich cafe", ["café", "Zürich"]),
        ("Un cafe\u0301 noir", "café", ["cafe\u0301"]),
        ("Straße ﬁle after", "strasse file after", ["Straße", "ﬁle", "after"]),
        ("😀 see src/app/main.py:12", "app/main.py", ["app/main.py"]),
        ("call read_user_name()", "user_name", ["user_name"]),
        ("call getUserName or a superuser", "user", ["User"]),
        ("new XMLHttpRequest", "httpreq", ["HttpReq"]),
        ("请帮我备份数据库。", "备份", ["备份"]),
        ("请帮我备份数据库。", "库", ["库"]),
        ("请帮我备份数据库。", "数据库 帮", ["帮", "数据库"]),
        ("用Python写的脚本", "python脚本", ["Python", "脚本"]),
        ("ＡＢＣ１２３ 报告", "abc123", ["ＡＢＣ１２３"]),
        ("データベースの設計", "ベース", ["ベース"]),
        ("Привет, мир", "привет", ["Привет"]),
        ("go to the token shop", "to shop", ["to", "shop"]),
        ('NOT "this" OR that*', 'NOT "this OR that* -(^', ["NOT", "this", "OR", "that"]),
    ],
)
def test_a_match_is_found_and_marked_as_it_was_written(text, query, marks):
    assert found(text, query)
    assert marked(text, query) == marks


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("a superuser", "user"),
        ("main is in src", "src/main"),
        ("数据，库存，据库", "数据库"),
        ("份备", "备份"),
        ("apples only", "apples pears"),
        ("a token shop", "to shop"),
    ],
)
def test_what_only_looks_alike_is_not_found(text, query):
    assert not found(text, query)


def test_a_snippet_comes_from_where_the_words_are_together():
    text = "alpha " + "filler\n" * 100 + "the alpha and omega " + "filler " * 100
    line, _ = snippet(text, terms("alpha omega"), 60)
    assert line.startswith("…the alpha")
    assert line.endswith("…")
    assert marked(text, "alpha omega", 60) == ["alpha", "omega"]


TRICKY = st.text(
    st.sampled_from("aAbBé\u0301ß1_-/\"'*%\\ \n\0数据库，😀ก้½") | st.characters(codec="utf-8"), max_size=30
)


@given(TRICKY, TRICKY)
@example("a", "a\0")
def test_any_text_finds_itself_and_any_query_stays_text(text, query):
    if terms(text):
        assert found(text, text)
    if terms(query):
        found(text, query)
        line, marks = snippet(text, terms(query), 12)
        assert all(0 <= start < end <= len(line) for start, end in marks)
