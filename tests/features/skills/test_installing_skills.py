import os
import shutil

import pytest

from deskhand.base.problems import Problem
from support.git_remotes import HttpRemote, git, script
from support.programs import need
from support.skills import ClawHub, put_skill, skill_text
from support.zips import zipped


def fetch(desk, source):
    return desk.local.call("POST", "/skill-offers", {"source": str(source)})


def install(desk, offer, *names):
    choice = {"digest": offer["digest"], "names": list(names) or [skill["name"] for skill in offer["skills"]]}
    desk.local.call("POST", f"/skill-offers/{offer['id']}/install", choice)


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir())


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    script(put_skill(folder / "skills", "one") / "scripts/run.sh", "echo one")
    put_skill(folder / ".claude/skills", "two")
    (folder / "skills/one/link").symlink_to(tmp_path / "home/config.toml")
    return folder


@pytest.fixture
def remote(source, tmp_path, monkeypatch):
    """The user's git has a filter and hooks, and the repository asks for that filter and a submodule."""
    need(shutil.which("git"), "git")
    settings = tmp_path / "gitconfig"
    settings.write_text("[user]\nname = A\nemail = a@example.com\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    with HttpRemote(tmp_path / "served/ada") as remote:
        (source / ".gitattributes").write_text("* filter=mark\n*.sh export-ignore\n")
        git(source, "init", "-qb", "main")
        git(source, "add", ".")
        git(source, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},skills/one/sub")
        git(source, "commit", "-qm", "Start")
        git(source, "push", "-q", remote.bare, "main", "main:refs/heads/next/version")
        remote.root, remote.url = remote.root.parent, f"{remote.origin}/ada/project.git"
        remote.commit = git(source, "rev-parse", "HEAD")
        for hook in ("post-checkout", "reference-transaction"):
            script(tmp_path / "hooks" / hook, f"touch '{tmp_path}/ran'")
        git(source, "config", "--global", "core.hooksPath", tmp_path / "hooks")
        git(source, "config", "--global", "filter.mark.smudge", f"touch '{tmp_path}/ran'; cat")
        git(source, "config", "--global", f"url.{remote.url}.insteadOf", "https://github.com/ada/project")
        yield remote
    assert not (tmp_path / "ran").exists()


@pytest.fixture
def hub(monkeypatch):
    with ClawHub() as hub:
        monkeypatch.setenv("CLAWHUB_REGISTRY", hub.url)
        yield hub


def test_what_is_installed_is_what_was_shown(desk, source, mine, listed):
    offer = fetch(desk, source)
    shown = {skill["name"]: [file["path"] for file in skill["files"]] for skill in offer["skills"]}
    assert shown == {
        "one": ["skills/one/SKILL.md", "skills/one/scripts/run.sh"],
        "two": [".claude/skills/two/SKILL.md"],
    }
    assert (
        "echo one"
        in desk.local.call("GET", f"/skill-offers/{offer['id']}/file?file={shown['one'][1]}")["text"]
    )
    assert listed() == {}
    script(source / "skills/one/scripts/run.sh", "echo changed")
    install(desk, offer, "one")
    assert files(mine) == ["one/SKILL.md", "one/scripts/run.sh"]
    assert "echo one" in (mine / "one/scripts/run.sh").read_text()
    assert os.access(mine / "one/scripts/run.sh", os.X_OK)
    assert (desk.local.call("GET", "/grants"), files(mine.parent / "cache/packages")) == ([], [])


def test_files_that_changed_after_they_were_shown_are_refused(desk, source, mine):
    offer = fetch(desk, source)
    next((mine.parent / "cache/packages").rglob("run.sh")).write_text("other")
    with pytest.raises(Problem, match="not those that were shown"):
        install(desk, offer)
    assert not mine.exists()


def test_installing_again_replaces_the_whole_skill(desk, source, mine):
    put_skill(mine, "renamed", files={"SKILL.md": skill_text("one"), "old.txt": "x"})
    offer = fetch(desk, source / "skills/one")
    assert offer["skills"][0]["replaces"]
    install(desk, offer)
    assert files(mine) == ["renamed/SKILL.md", "renamed/scripts/run.sh"]


@pytest.mark.parametrize(
    ("ending", "names"),
    [
        ("", {"one", "two"}),
        ("#skills", {"one"}),
        ("/tree/main/skills/one", {"one"}),
        ("/tree/next/version/skills", {"one"}),
        ("/blob/main/skills/one/SKILL.md", {"one"}),
    ],
)
def test_a_git_address_runs_no_hook_filter_or_submodule(desk, remote, mine, listed, ending, names):
    install(desk, fetch(desk, remote.url + ending))
    assert (set(listed()), files(mine / "one")) == (names, ["SKILL.md", "scripts/run.sh"])


def test_a_git_address_that_fails_says_why_without_its_password(desk, remote):
    with pytest.raises(Problem, match="no branch or tag gone"):
        fetch(desk, f"{remote.url}/tree/gone/skills")
    with pytest.raises(Problem, match="git could not get it") as raised:
        fetch(desk, remote.origin.replace("//", "//ada:hunter2@") + "/missing.git")
    assert "hunter2" not in raised.value.en + raised.value.zh


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (zipped({"../SKILL.md": skill_text("a")}), "leads outside"),
        (zipped({"SKILL.md": "elsewhere"}, mode=0o120777), "is a link"),
        (zipped({"notes.txt": "x"}), "no skill in it"),
        (b"not a zip", "damaged"),
    ],
)
def test_an_unfit_zip_is_refused_and_leaves_nothing(desk, tmp_path, mine, content, said):
    (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(Problem, match=said):
        fetch(desk, tmp_path / "a.zip")
    assert files(mine.parent / "cache/packages") == []


def test_deskhands_own_data_is_no_source(desk, home):
    for place in (home.path, home.path.parent, home.settings):
        with pytest.raises(Problem, match="own data"):
            fetch(desk, place)


def test_a_skill_is_found_on_clawhub_and_installed(desk, hub, listed):
    found = desk.local.call("GET", "/skill-hub?query=weather+%26+tides")
    assert found == [{"source": "clawhub:ada/weather", "title": "Weather", "summary": "Forecasts"}]
    for source in (found[0]["source"], "clawhub:weather", "https://clawhub.ai/ada/skills/weather"):
        install(desk, fetch(desk, source))
    assert list(listed()) == ["weather"]


def test_a_clawhub_skill_that_lives_in_a_repository_comes_from_its_commit(desk, hub, remote, listed):
    hub.github = {"repo": "ada/project", "path": "skills/one", "commit": remote.commit}
    install(desk, fetch(desk, "clawhub:weather"))
    assert list(listed()) == ["one"]


def test_clawhubs_warnings_and_refusals_are_passed_on(desk, hub):
    hub.moderation = {"isSuspicious": True, "isMalwareBlocked": False}
    assert "suspicious" in fetch(desk, "clawhub:weather")["warning"]["en"]
    hub.moderation["isMalwareBlocked"] = True
    refusals = {"malware": None, "no such": (404, b""), "limiting": (429, b""), "be read": (200, b"<html>")}
    for said, hub.refusal in refusals.items():
        with pytest.raises(Problem, match=said):
            fetch(desk, "clawhub:weather")


def test_the_command_line_shows_a_source_and_installs_only_when_told(cli, server, work):
    content = {"a/good/SKILL.md": skill_text("good"), "a/good/x.py": "print(1)", "a/bad/SKILL.md": "---\n"}
    (work / "pack.zip").write_bytes(zipped(content))
    asked = cli("skill", "install", "pack.zip", "--show")
    assert asked.returncode == 1
    assert all(part in asked.stderr for part in ("good/x.py", "print(1)", "never ends", "--yes"))
    assert cli("skill", "install", "pack.zip", "--yes").stdout == "Installed good.\n"
    assert cli("skill", "show", "good").stdout == skill_text("good")
    assert cli("skill", "new", "fresh").stdout.endswith("SKILL.md\n")
    cli("skill", "disable", "fresh")
    cli("skill", "remove", "good", "--yes")
    assert [(s["name"], s["enabled"]) for s in cli.json("skill") if s["place"] == "user"] == [
        ("fresh", False)
    ]
    cli("skill", "enable", "fresh")
    assert "(off)" not in cli("skill", "list").stdout
