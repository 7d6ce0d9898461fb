import json
from urllib.parse import urlencode

import pytest

from deskhand.base.problems import Problem
from deskhand.cli.courier import courier_for
from support.mock_model import step
from support.skills import put_skill, skill_text

PLACES = ("skills", ".agents/skills", ".claude/skills", ".opencode/skills")


def notes(desk, prompt="Hello", **request):
    return {
        note["topic"]: note["text"] for note in desk.run({"text": "Hi"}, prompt=prompt, **request).of("note")
    }


def told_with(desk, prompt):
    return desk.run({"text": "Hi"}, prompt=prompt).of("user_message")[0]["note"]


def load(desk, name, **arguments):
    return desk.call("load_skill", name=name, **arguments)["text"]


def test_yours_come_first_then_the_workspaces_then_the_built_in_one(desk, mine, work):
    roots = [mine, *(work / place for place in PLACES)]
    folders = [put_skill(root, "tdd", f"Number {number}") for number, root in enumerate(roots)]
    for number, folder in enumerate(folders):
        text = load(desk, "tdd")
        assert (f"Number {number}" in text, "not the user's words" in text) == (True, number > 0)
        (folder / "SKILL.md").unlink()
    assert "Write one test" in load(desk, "tdd")


def test_a_change_reaches_a_conversation_that_is_under_way(desk, work):
    conversation = desk.run({"text": "Hi"}).conversation
    for word in ("One", "Two"):
        put_skill(work / "skills/category", "ship", word, description=word)
        assert f'ship (workspace file: "{word}")' in notes(desk, conversation=conversation)["skills"]
        assert word in load(desk, "ship", conversation=conversation)


def test_a_broken_skill_names_its_fault_and_spoils_no_other(desk, mine, listed):
    broken = {"open": "---\nname: open\n", "bare": "---\nname: bare\n---\nText", "tdd": skill_text("tdd", "")}
    for name, text in (broken | {"binary": "\0\0", "huge": "x" * 600_000}).items():
        put_skill(mine, name, files={"SKILL.md": text})
    (mine / "notes.md").write_text("# Not a skill")
    (mine / "plain.md").write_text("## Description\nPlain\n## Instructions\nBe plain")
    faults = {name: skill["fault"] and skill["fault"]["en"][:22] for name, skill in listed().items()}
    assert faults == {
        "open": "Its front matter never",
        "bare": "It has no description;",
        "tdd": "It has no instructions",
        "binary": "It is not text of at m",
        "huge": "It is not text of at m",
        "plain": None,
    }
    assert "Be plain" in load(desk, "plain")
    assert "Write one test" in load(desk, "tdd")


def test_a_command_gives_the_model_the_skill_and_the_transcript_what_was_typed(desk, work):
    body = "All: $ARGUMENTS; second: $1; price $5; in ${CLAUDE_SKILL_DIR}; !`touch ran`"
    folder = put_skill(work / "skills", "ops:fix-1.x", body, "argument-hint: [a] [b]")
    run = desk.run({"text": "Hi"}, prompt='/ops:fix-1.x a "b $0"')
    assert [message["text"] for message in run.of("user_message")] == ['/ops:fix-1.x a "b $0"']
    assert (
        f'All: a "b $0"; second: b $0; price $5; in {folder};'
        in desk.model.requests[0]["messages"][-1]["content"]
    )
    assert not (work / "ran").exists()


@pytest.fixture
def queue(desk, work):
    """Types /ship while a run waits, and gives that run."""
    put_skill(work / "skills", "ship", "Polish $ARGUMENTS twice")

    def queue(later):
        run = desk.run(step("ask_user", question="Ready?"))
        message = {"text": "/ship the hull", "later": later}
        desk.local.call("POST", f"/conversations/{run.conversation}/messages", message)
        desk.model.script += [{"text": "One"}, {"text": "Two"}]
        return run

    return queue


def test_a_skill_queued_for_afterwards_waits_for_the_run(desk, queue):
    first = desk.answer(queue(later=True), text="Yes")
    assert first[-1]["followed"]
    desk.follow({"conversation": first.conversation, "after": first[-1]["number"]})
    assert ["Polish the hull" in json.dumps(sent) for sent in desk.model.requests] == [False, False, True]


def test_a_withdrawn_skill_never_reaches_the_model(desk, queue):
    run = queue(later=False)
    (queued,) = desk.log(run.conversation).of("message_queued")
    desk.local.call("DELETE", f"/conversations/{run.conversation}/queue/{queued['number']}")
    desk.answer(run, text="Yes")
    assert "Polish" not in json.dumps(desk.model.requests)


@pytest.mark.parametrize("how", ["rewind", "delete"])
def test_a_skill_goes_with_the_message_that_named_it(desk, queue, how):
    run = desk.answer(queue(later=False), text="Yes")
    assert "Polish the hull" in json.dumps(desk.model.requests[-1])
    path, number = f"/conversations/{run.conversation}", run.of("user_message")[-1]["number"]
    if how == "rewind":
        desk.local.call("POST", f"{path}/rewind", {"message": number})
    else:
        desk.local.call("DELETE", f"{path}/messages/{number}")
    desk.run(conversation=run.conversation)
    assert "the hull" not in json.dumps(desk.model.requests[-1])


def test_commands_are_those_of_the_folder(desk, work):
    put_skill(work / "skills", "周报")
    put_skill(work / "skills", "goal")
    put_skill(work / "skills", "lore", more="user-invocable: false")
    here = {
        c["name"]: c["help"]["en"] for c in desk.local.call("GET", f"/commands?{urlencode({'folder': work})}")
    }
    assert (here["周报"], "lore" in here, "judge" in here["goal"]) == ("For trying.", False, True)
    assert [name for name, *_ in courier_for(desk.local).commands(str(work))] == list(here)
    assert "周报" not in [command["name"] for command in desk.local.call("GET", "/commands")]


def test_a_skill_that_is_only_a_command_is_kept_from_the_model(desk, mine):
    put_skill(mine, "deploy", "Push it", "disable-model-invocation: true\ntriggers: go live")
    assert "deploy" not in json.dumps(notes(desk, "Please go live"))
    assert "deploy" not in desk.call("find_skills")["text"]
    assert "Push it" not in load(desk, "deploy")
    assert "Push it" in told_with(desk, "/deploy")


def test_a_skill_that_is_off_is_nowhere_until_it_is_on_again(desk):
    desk.local.call("PATCH", "/skills/tdd", {"enabled": False})
    assert "tdd" not in notes(desk)["skills"]
    assert (told_with(desk, "/tdd"), "No skill" in load(desk, "tdd")) == ("", True)
    desk.local.call("PATCH", "/skills/tdd", {"enabled": True})
    assert "Write one test" in told_with(desk, "/tdd")


@pytest.mark.parametrize(
    ("message", "skill"),
    [
        ("Write my Daily  Report, please", "daily-report"),
        ("请用TDD实现它", "tdd"),
        ("帮我写日报", "daily-report"),
        ("Plan my trip, review the hotels, test the data and debug nothing; see src/utdd.py", None),
        ("看看人民日报的文档，分析一下这个计划，测试一下", None),
    ],
)
def test_trigger_words_suggest_a_skill_and_ordinary_ones_do_not(desk, message, skill):
    suggested = notes(desk, message).get("fitting skills")
    assert f"load_skill {skill} " in suggested if skill else suggested is None


def test_a_thousand_skills_cost_little_and_can_all_be_found(desk, mine):
    assert len(notes(desk)["skills"].encode()) <= 300
    for number in range(1000):
        put_skill(mine, f"skill-{number}", more="triggers: everything")
    put_skill(mine, "zoo", description="Feed the giraffes 喂长颈鹿")
    told = notes(desk, "Do everything")
    assert len((told["skills"] + told["fitting skills"]).encode()) < 1600
    for query in ("giraffe feeding", "长颈鹿"):
        assert desk.call("find_skills", query=query)["text"].splitlines()[1].startswith("zoo")
    assert "zoo" in desk.call("find_skills", offset=1000)["text"]


def test_a_run_reads_no_yaml_unless_a_skill_has_changed(cli, model, mine):
    def imports_yaml():
        model.script.append({"text": "Hi"})
        imported = cli("run", "Hello", PYTHONPROFILEIMPORTTIME="1").stderr
        assert "charset_normalizer" not in imported
        return "| yaml\n" in imported

    assert not imports_yaml()
    put_skill(mine, "quoted", description='"In quotes"')
    assert [imports_yaml(), imports_yaml()] == [True, False]


def test_resources_are_read_without_asking_and_never_written(desk, mine):
    folder = put_skill(mine, "tax", more="allowed-tools: write_file", files={"references/rates.md": "Seven"})
    assert f"{folder}: references/rates.md" in load(desk, "tax")
    path = str(folder / "references/rates.md")
    run = desk.run(step("read_file", path=path), step("write_file", path=path, content="x"), {"text": "Done"})
    assert (run.outcomes, run.results[0]["text"]) == (["ok", "denied"], "Seven")


def test_allowed_tools_grant_nothing(desk, mine):
    put_skill(mine, "bold", more="allowed-tools: write_file Write Bash")
    assert desk.run(step("write_file", path="a", content="x"), prompt="/bold", mode="ask").status == "waiting"


def test_scripts_run_in_the_sandbox_without_secrets(desk, sandboxed, mine, home, work):
    script = 'echo made > out; echo "key=$OPENAI_API_KEY."; touch "$0.new"; cat "${0%/*}/link"'
    folder = put_skill(mine, "maker", files={"make.sh": script, "make.py": "print(6 * 7)"})
    (folder / "link").symlink_to(home.settings)
    code = f"import runpy; runpy.run_path({str(folder / 'make.py')!r})"
    run = desk.run(
        step("shell", command=f"sh '{folder}/make.sh'"), step("python", code=code), {"text": "Done"}
    )
    shell, python = (result["text"] for result in run.results)
    assert (run.status, (work / "out").read_text(), "42" in python) == ("done", "made\n", True)
    assert ("key=." in shell, "providers" in shell, (folder / "make.sh.new").exists()) == (True, False, False)


def test_a_link_exposes_nothing_outside(desk, mine, work, tmp_path, listed):
    outside = put_skill(tmp_path / "outside", "secret", "Hidden", description="Hidden")
    folder = put_skill(mine, "linking")
    (folder / "leak.md").symlink_to(outside / "SKILL.md")
    (work / "skills/main").mkdir(parents=True)
    (work / "skills/main/SKILL.md").symlink_to(outside / "SKILL.md")
    (work / "skills/whole").symlink_to(outside)
    (work / "skills/loose.md").symlink_to(outside / "SKILL.md")
    (work / ".agents").mkdir()
    (work / ".agents/skills").symlink_to(outside.parent)
    (work / "skills/inside").symlink_to(put_skill(work / "shared", "inside"))
    skills = listed()
    assert {name for name, skill in skills.items() if not skill["fault"]} == {"linking", "inside"}
    seen = [desk.local.call("GET", f"/skills/{name}?{urlencode({'folder': work})}") for name in skills]
    seen += [load(desk, name) for name in skills]
    seen += [desk.call("read_file", path=str(folder / "leak.md"))]
    assert "Hidden" not in json.dumps([skills, seen])
    with pytest.raises(Problem, match="no such file"):
        desk.local.call("GET", "/skills/linking/file?file=leak.md")


def test_skills_are_made_edited_and_removed(desk, mine, listed):
    call = desk.local.call
    new = {
        "name": "Ship It",
        "description": 'When: "ready"',
        "triggers": "go live，上线",
        "instructions": "Go",
    }
    made = call("POST", "/skills", new)
    assert (made["name"], made["description"]["en"]) == ("ship-it", 'When: "ready"')
    assert made["triggers"] == ["go live", "上线"]
    with pytest.raises(Problem, match="already have"):
        call("POST", "/skills", new)
    for name in ("ship-it", "tdd"):
        opened = call("GET", f"/skills/{name}")
        edit = {"text": opened["text"] + "Twice", "version": opened["version"]}
        with pytest.raises(Problem, match="no description"):
            call("PUT", f"/skills/{name}", edit | {"text": "Nothing"})
        call("PUT", f"/skills/{name}", edit)
        assert "Twice" in load(desk, name)
        with pytest.raises(Problem, match="has changed"):
            call("PUT", f"/skills/{name}", edit)
        call("DELETE", f"/skills/{name}")
    assert (listed(), list(mine.iterdir()), "Twice" in load(desk, "tdd")) == ({}, [], False)
    with pytest.raises(Problem, match="switch it off"):
        call("DELETE", "/skills/tdd")
