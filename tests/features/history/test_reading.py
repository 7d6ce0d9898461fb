"""Exports for people, and `read_history` for the model."""

import json
import re

from hypothesis import given
from hypothesis import strategies as st

from deskhand.features.history.markdown import fenced, prose
from support.mock_model import step


def test_neither_export_holds_what_was_rewound_deleted_or_opaque(past, monkeypatch):
    monkeypatch.setenv("DESKHAND_MODEL", "via-anthropic/mock")
    past.say("REWOUND first")
    past.post("rewind")
    past.say("Kept", {"text": "DELETED", "thinking": "Hm"})
    past.steer("Go", "REWOUND steering", [{"thinking": "Hm", **step("todo", items=["a"])}], [])
    past.post("rewind")
    past.delete("DELETED")
    assert any(reply["replay"] for reply in past.log.of("assistant_message"))
    for format in ("md", "json"):
        assert not re.search("REWOUND|DELETED|replay|signature", past.export(format))
    exported = json.loads(past.export("json"))
    assert (exported["format"], exported["version"]) == ("deskhand-conversation", 1)
    assert [e["text"] for e in exported["events"] if e["type"] == "user_message"] == ["Kept", "Go"]


def test_markdown_reads_as_a_story_in_which_outputs_and_html_stay_text(past, work):
    (work / "a.md").write_text("```\n# Not a heading\n")
    answer = "It is **fine**: <b>x</b> `<i>` ![p](p.png)\n```py\nopen <b>"
    past.say("Read *it*\nplease", step("read_file", path="a.md"), {"text": answer})
    past.write("Write", b="1")
    story = past.export("md")
    assert re.findall(r"^## .*", story, re.MULTILINE) == ["## You", "## Deskhand"] * 2
    assert "> Read *it*\n> please" in story
    assert re.search(r"▸ Read a\.md\n\n````text\n[^`]*```\n.*# Not a heading\n````", story)
    assert "It is **fine**: \\<b>x\\</b> `<i>` \\![p](p.png)\n```py\nopen <b>\n```\n" in story
    assert "Files changed:\n\n- b (new)" in story
    assert "## 你" in past.export("md", "zh")


@given(st.lists(st.sampled_from(["```", "````", "~~~", "\n", "\r", " ", "a", "`"])).map("".join))
def test_no_text_leaves_a_code_block_open(text):
    for written in (prose(text), fenced(text)):
        fence = None
        for line in re.split(r"\r\n?|\n", written):
            mark = re.fullmatch(r" {0,3}(`{3,}(?!.*`)|~{3,})(.*)", line)
            if mark and not fence:
                fence = mark[1]
            elif mark and mark[1].startswith(fence) and not mark[2].strip():
                fence = None
        assert fence is None


def test_the_model_reads_an_output_again_and_searches_only_what_is_visible(past, work):
    (work / "a.txt").write_text("filler line\n" * 1500 + "the 暗号 is Plum\n")
    first = past.say("Read", step("read_file", path="a.txt"), {"text": "Read it"}).results[0]
    past.say("The 暗号 is plum, rewound")
    past.post("rewind")

    def read(**arguments):
        return past.desk.call("read_history", conversation=past.id, **arguments)

    start = read(call=first["call"])["text"]
    offset = int(re.search(r"offset=(\d+)", start)[1])
    assert start[:offset] == first["text"][:offset]
    found = read(query="PLUM 暗号")["text"]
    assert re.findall(r"^\[.*\]$", found, re.MULTILINE) == [f"[output of call {first['call']}]"]
    assert "is Plum" in found
    assert read(message=past.number("Read it"))["text"] == "Read it"
    assert [read(**bad)["outcome"] for bad in ({}, {"call": "none"}, {"message": 1})] == ["error"] * 3
