"""Undo as people use it: through runs, the routes and the command."""

import json
import os
import random
import shlex
import shutil
import subprocess
import sys
from urllib.parse import urlencode

import pytest

from deskhand.base.problems import Problem
from support.mock_model import step
from support.programs import DESKHAND, need, posix_only
from support.trees import GIT, sh, tree

pytestmark = posix_only
DONE = {"text": "Done"}
TIDY = """
import pathlib
for file in sorted(p for p in pathlib.Path().rglob("*") if p.is_file()):
    folder = pathlib.Path("整理", file.suffix[1:])
    folder.mkdir(parents=True, exist_ok=True)
    file.replace(folder / file.name)
for folder in pathlib.Path().glob("下载*"):
    folder.rmdir()
"""


def run(desk, *commands, **request):
    desk.trust()
    transcript = desk.run(*(step("shell", command=command) for command in commands), DONE, **request)
    assert transcript.status == "done"
    assert transcript.outcomes == ["ok"] * len(commands)
    return transcript.conversation


def post(desk, conversation, action, **body):
    return desk.local.call("POST", f"/conversations/{conversation}/{action}", body)


def get(desk, conversation, route="", **query):
    return desk.local.call("GET", f"/conversations/{conversation}/changes{route}?{urlencode(query)}")


def states(desk, conversation):
    return {file["shown"]: (file["kind"], file["state"]) for file in get(desk, conversation)["files"]}


def test_tidying_2000_downloads_is_undone_and_a_later_edit_survives(cli, model, work):
    chance = random.Random(1)
    for number in range(2000):
        name = f"报告 {number % 1900}.{('pdf', 'txt', 'jpg', 'zip')[number % 4]}"
        path = work / f"下载{number // 1900}" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(chance.randbytes(chance.randrange(3000)))
    with open(work / "电影.mp4", "wb") as file:
        file.writelines(bytes([number]) + os.urandom(999) * 1001 for number in range(200))
    before = tree(work, times=True)
    model.script += [step("python", code=TIDY), DONE]
    events = cli.json("run", "Tidy my downloads")
    if events.status == "waiting":  # the one approval, where no sandbox works
        cli("approve", events[-1]["id"])
        events = cli.json("resume", events.conversation)
    assert events.status == "done"
    assert os.listdir(work) == ["整理"]
    (edited := work / "整理/txt/报告 1001.txt").write_text("my own words")

    undone = cli("undo", events.conversation)
    assert undone.returncode == 0
    assert f"Conflict: {edited}" in undone.stdout
    assert edited.read_text() == "my own words"
    after = tree(work, times=True)
    assert after.keys() - before.keys() == {"整理", "整理/txt", "整理/txt/报告 1001.txt"}
    assert {path: after[path] for path in before} == before


NAMES = ("a", "b", "c d", "文件", ".env", "-x", "node_modules")
OPERATIONS = (
    "mkdir -p {a}",
    "mkdir -p {parent} && echo {n} > {a}",
    "echo {n} >> {old}",
    ": > {old}",
    "head -c {n}00 /dev/urandom > {a}",
    "rm -rf {old}",
    "rm -rf {old}; mkdir {old}",
    "rm -rf {old}; echo {n} > {old}",
    "rm -rf {old}; ln -s {name} {old}",
    "mv -f {old} {a}",
    "mv -f {old} {other}",
    "cp -RP {old} {a}",
    "ln -s {name} {a}",
    "ln {old} {a}",
    "[ -L {old} ] || chmod {mode} {old}",
)


def random_script(chance, work, count):
    def path():
        return "./" + "/".join(chance.choices(NAMES, k=chance.randint(1, 3)))

    existing, lines = [f"./{name}" for name in sorted(tree(work))], []
    for _ in range(count):
        new = path()
        old, other = (chance.choice(existing or [new]) for _ in range(2))
        paths = {"a": new, "parent": os.path.dirname(new), "old": old, "other": other}
        values = {key: shlex.quote(value) for key, value in paths.items()}
        name = shlex.quote(f"./{chance.choice(NAMES)}")
        mode, number = chance.choice((700, 750, 755, 777)), chance.randrange(1, 5000)
        lines.append(chance.choice(OPERATIONS).format(name=name, mode=mode, n=number, **values))
        existing.append(new)
    return "exec 2>/dev/null\n" + "\n".join(f"( {line} ) || true" for line in lines)


@pytest.mark.parametrize("seed", range(int(os.environ.get("DESKHAND_TEST_SEEDS", "10"))))
def test_random_operations_through_the_shell_are_undone_and_redone_exactly(desk, work, seed):
    chance = random.Random(seed)
    sh(work, random_script(chance, work, 60))
    trees, conversation = [tree(work)], None
    for number in range(2):
        scripts = [
            f"echo > mark-{number}\n" + random_script(chance, work, 15) for _ in range(chance.randint(1, 3))
        ]
        conversation = run(desk, *scripts, conversation=conversation)
        trees.append(tree(work))
    first, second = dict.fromkeys(event["run"] for event in desk.log(conversation).of("files_changed"))
    for action, id, wanted in (
        ("undo", second, 1),
        ("undo", first, 0),
        ("redo", first, 1),
        ("redo", second, 2),
    ):
        result = post(desk, conversation, action, run=id)
        assert result["conflicts"] + result["unconfirmed"] + result["failed"] == []
        assert tree(work) == trees[wanted]


def test_file_tools_are_undone_outside_the_workspace_too(desk, work, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    sh(work, f"mkdir folder; echo a > folder/a; echo old > b; echo old > '{outside}/c'")
    before = tree(work), tree(outside)
    transcript = desk.run(
        step("move_file", source="folder", target="new/place"),
        step("edit_file", path="b", old="old", new="new"),
        step("write_file", path=str(outside / "deep/d"), content="new"),
        DONE,
    )
    while transcript.status == "waiting":
        transcript = desk.answer(transcript)
    assert (outside / "deep/d").exists()
    assert (work / "new/place/a").exists()
    post(desk, transcript.conversation, "undo")
    assert (tree(work), tree(outside)) == before


def test_file_by_file_with_a_preview_and_the_model_is_told(desk, model, work):
    sh(work, "mkdir gone; chmod 750 gone; echo 1 > gone/a; echo 2 > gone/b; echo old > kept")
    conversation = run(desk, "rm -r gone; echo new > kept; echo made > made")
    assert post(desk, conversation, "undo", paths=["gone/a", str(work / "made")])["conflicts"] == []
    assert states(desk, conversation) == {
        "gone": ("deleted", "undone"),
        "gone/a": ("deleted", "undone"),
        "gone/b": ("deleted", "applied"),
        "kept": ("modified", "applied"),
        "made": ("created", "undone"),
    }
    with pytest.raises(Problem, match="did not change"):
        post(desk, conversation, "undo", paths=["other"])
    assert desk.log(conversation).of("files_restored")[0]["direction"] == "undo"
    desk.run(DONE, conversation=conversation)
    assert "The user undid" in json.dumps(model.requests[-1])


def test_another_conversations_later_change_is_a_conflict(desk, work):
    first = run(desk, "echo first > a")
    run(desk, "echo second > a")
    assert states(desk, first) == {"a": ("created", "conflict")}
    assert post(desk, first, "undo")["conflicts"] == [{"path": str(work / "a"), "kept_as": None}]
    assert (work / "a").read_text() == "second\n"


def test_what_overlapped_a_background_job_waits_for_confirmation(desk, cli, work):
    desk.trust()
    job = step("shell", command="sleep 60", background=True)
    conversation = desk.run(job, step("shell", command="echo x > x"), DONE).conversation
    assert "--uncertain" in cli("undo", conversation).stdout
    assert (work / "x").exists()
    assert cli.json("undo", conversation, "--uncertain")[0]["restored"] == [str(work / "x")]


def test_steps_that_only_read_take_no_checkpoint(desk, work):
    (work / "a").write_text("a")
    conversation = desk.call("read_file", path="a")["conversation"]
    assert not (desk.local.account.folder / "checkpoints").exists()
    with pytest.raises(Problem, match="nothing to undo"):
        post(desk, conversation, "undo")


def test_a_file_that_cannot_be_protected_asks_first(desk, home, work):
    with home.settings.open("a") as settings:
        settings.write("[undo]\nquota_mb = 1\n")
    (work / "large").write_bytes(os.urandom(2_000_000))
    assert desk.run(step("delete_file", path="large")).status == "waiting"
    assert (work / "large").exists()


def test_diffs_and_files_are_served_as_the_run_left_them(desk, server, work):
    (work / "gbk.txt").write_bytes("第一行：合同金额\n".encode("gbk"))
    conversation = run(desk, r"echo more >> gbk.txt; printf '\0\1' > data; echo '<script>' > 页.html")
    sh(work, "echo later > 页.html; echo secret > other")
    assert get(desk, conversation, "/diff", path="gbk.txt")["patch"].endswith(" 第一行：合同金额\n+more")
    assert get(desk, conversation, "/diff", path="data") is None
    route = f"/api/conversations/{conversation}/changes/file"
    page, text = (
        server.http.get(route, params={"path": str(work / name)}) for name in ("页.html", "gbk.txt")
    )
    assert page.content == b"<script>\n"
    assert page.headers["content-disposition"].startswith("attachment")
    assert text.headers["content-type"].startswith("text/plain")
    assert server.http.get(route, params={"path": "other"}).status_code == 404


def test_the_command_previews_undoes_and_redoes_and_says_when_head_moved(desk, cli, work):
    need(shutil.which("git"), "git")
    sh(work, f"git init -q; echo .env > .gitignore; echo KEY=1 > .env; git add .; {GIT} commit -qm one")
    conversation = run(desk, "rm .env; echo new > new")
    sh(work, f"git add .; {GIT} commit -qm two")
    preview = cli("undo", conversation, "--preview", PATH="").stdout.splitlines()
    assert preview[:2] == ["restore  .env", "remove   new"]
    assert "HEAD has moved" in preview[2]
    assert cli("undo", conversation, "--file", ".env", PATH="").stdout == "Restored 1 path.\n"
    assert sh(work, "cat .env new") == b"KEY=1\nnew\n"
    cli("redo", conversation)
    assert not (work / ".env").exists()
    assert cli("undo", "unknown").returncode == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("reply", "kept"), [(b"n\n", True), (b"y\n", False)])
def test_a_terminal_is_asked_first(desk, work, reply, kept):
    conversation = run(desk, "echo new > new")
    ours, theirs = os.openpty()
    with open(ours, "wb", buffering=0) as keyboard, open(theirs, "wb") as terminal:
        keyboard.write(reply)
        subprocess.run(
            [*DESKHAND, "undo", conversation], stdin=terminal, stderr=terminal, check=True, timeout=60
        )
    assert (work / "new").exists() == kept
