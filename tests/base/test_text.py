import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.base.text import Text


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff")))
def test_utf8_is_never_taken_for_anything_else(content):
    assert Text.decode(content.encode()) == Text(content)


@pytest.mark.parametrize(
    "content", ["你好", "提交前运行测试。\r\n", "# 注释\nx = 1\n", "姓名,年龄\n张三,20\n"]
)
def test_short_gbk_is_recognised(content):
    assert Text.decode(content.encode("gbk")).content == content


@given(st.binary(max_size=40), st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]))
def test_whatever_is_read_as_text_is_written_back_byte_for_byte(data, mark):
    text = Text.decode(mark + data)
    assert text is None or text.encode(text.content) == mark + data


@pytest.mark.parametrize("content", ["kitchen,20°C\n", "Résumés\n", "São Paulo,ação\n", "price £5, 10€\n"])
def test_short_western_text_is_not_taken_for_chinese(content):
    assert Text.decode(content.encode("cp1252")).content == content
