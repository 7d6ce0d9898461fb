"""The frozen program has the built-in skills, reads YAML, and installs and uses a skill."""

from support.mock_model import step
from support.skills import skill_text
from support.zips import zipped


def test_skills_are_built_in_and_can_be_installed_and_used(frozen, model, work, home):
    text = skill_text("maker", "Run make.py for $ARGUMENTS", description='"In quotes: 制作"')
    (work / "maker.zip").write_bytes(zipped({"SKILL.md": text, "notes.txt": "Forty-two"}))
    assert frozen("skill", "install", "maker.zip", "--yes").returncode == 0
    skills = {skill["name"]: skill["description"]["en"] for skill in frozen.json("skill", "list")}
    assert (len(skills), skills["maker"]) == (17, "In quotes: 制作")
    model.script += [
        step("find_skills", query="写日报"),
        step("load_skill", name="daily-report"),
        step("read_file", path=str(home.path / "users/owner/skills/maker/notes.txt")),
        {"text": "Done"},
    ]
    events = frozen.json("run", "/maker boats")
    assert "Run make.py for boats" in str(model.requests[0])
    found, loaded, read = (result["text"] for result in events.of("tool_finished"))
    assert ("daily-report" in found, "Invent nothing" in loaded, read) == (True, True, "Forty-two")
