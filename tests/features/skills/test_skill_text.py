import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.base.problems import Problem
from deskhand.features.skills.catalog import built_in
from deskhand.features.skills.reading import decoded, parse
from support.skills import skill_text


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Use when: a thing fails. Also: issue #12", "Use when: a thing fails. Also: issue #12"),
        ('"Quoted: \\"so\\""', 'Quoted: "so"'),
        ("'It''s quoted'", "It's quoted"),
        ('"Fast" tests: always', '"Fast" tests: always'),
        (">-\n  Folded\n  text: here", "Folded text: here"),
        ("|\n\tTabbed\n\tlines", "Tabbed lines"),
        ("\n  On the next line,\n  and: on", "On the next line, and: on"),
        ("[Beta] *Bold* & more", "[Beta] *Bold* & more"),
        ("no", "no"),
        ("处理 PDF：合并、拆分", "处理 PDF：合并、拆分"),
    ],
)
def test_front_matter_is_read_as_its_writer_meant_it(written, meant):
    more = "# a remark\nargument-hint: [file] [level]\nmetadata: {broken: [}\nallowed-tools: Bash(git:*)"
    header, body = parse(skill_text("My Skill", "A\n\n---\n\nB", more, written), "folder")
    assert (header.name, header.description, header.hint) == ("my-skill", meant, "[file] [level]")
    assert body == "A\n\n---\n\nB"


@pytest.mark.parametrize(
    "more",
    [
        "triggers: [Ship it, 发布上线]",
        "triggers:\n- ship it\n- 发布上线",
        "trigger: ship it，发布上线",
        "metadata:\n  triggers: ship it, 发布上线",
    ],
)
def test_triggers_may_be_a_list_or_a_line(more):
    assert parse(skill_text("a", more=more), "a")[0].triggers == ["ship it", "发布上线"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("headings", ["Description Trigger Instructions", "描述 触发词 指令"])
def test_the_plain_form_is_read_however_it_was_saved(encoding, headings):
    text = '# Title\n\n## {}\n撰写周报\n\n## {}\n- The user says "weekly" or “周报”\n'
    text += "- Use it whenever a long list of tasks, notes, or files comes\n\n## {}\nFirst\n## Description\nx"
    data = text.format(*headings.split()).replace("\n", "\r\n").encode(encoding)
    header, body = parse(decoded(data), "Weekly_Report")
    assert (header.name, header.description, header.triggers) == (
        "weekly_report",
        "撰写周报",
        ["weekly", "周报"],
    )
    assert body == "First\n## Description\nx"


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("# Tags\n\n## Description\nMakes tags\n\n## Usage\nAsk", "Makes tags"),
        ("# Tags\n\n## What it does\nMakes tags\n\nAsk", "Tags: Makes tags"),
    ],
)
def test_a_skill_file_in_neither_form_is_taken_whole_but_a_loose_document_is_not(text, description):
    header, body = parse(text, "tags")
    assert (header.description, body) == (description, text)
    with pytest.raises(Problem):
        parse(text, "tags", alone=True)


PIECES = [
    "---\n",
    "name:",
    "description: ",
    "triggers:",
    "metadata:",
    "## Instructions\n",
    *"\n \t\"'[{|>&*!x\\",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30))
def test_any_text_is_a_skill_or_a_named_fault(pieces):
    with contextlib.suppress(Problem):
        header, body = parse(f"---\ndescription: {''.join(pieces)}\n---\nx", "a")
        assert re.fullmatch(r"[\w:.-]+", header.name)
        assert header.description.isprintable()
        assert body


def test_the_built_in_skills_are_sound_and_name_only_real_tools(desk):
    tools = {tool.tool_name() for tool in desk.local.runs.toolbox.tools()}
    assert len(built_in()) == 16
    for skill in built_in():
        assert (skill.fault, bool(skill.header.chinese)) == (None, True)
        assert {trigger.isascii() for trigger in skill.header.triggers} == {True, False}
        assert set(re.findall(r"`([a-z]+_[a-z_]+)`", skill.text())) <= tools
