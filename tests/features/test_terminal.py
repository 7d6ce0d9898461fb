"""The user's terminal, through a real backend and a real shell."""

import hashlib
import shutil
import sqlite3
import time

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.features.terminal import scrollback
from support.mock_model import step
from support.programs import Server, eventually, is_running, need, pids_in, posix_only
from support.terminals import Screen

pytestmark = posix_only
JOBS = "echo $$ >pids; sleep 600 & echo $! >>pids; nohup sleep 601 >/dev/null 2>&1 & echo $! >>pids"


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    (folder := tmp_path / "user").mkdir()
    (folder / ".profile").write_text("export GREETED=yes\n")
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("SHELL", shutil.which("bash") or "/bin/sh")
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("LANG", raising=False)


@pytest.fixture
def conversation(server, model):
    model.script.append({"text": "Hello"})
    server.wait_for(id := server.start(), "done")
    return id


@pytest.fixture
def screen(server, conversation):
    return Screen(server, conversation)


def running(server, screen):
    return server.http.get(screen.path).json()["running"]


def test_it_is_the_login_shell_in_the_folder_without_deskhands_secrets_and_is_audited(server, screen, work):
    assert screen.run('echo "$GREETED $PWD"') == f"yes {work}"
    variables = screen.run("env")
    assert not any(word in variables for word in ("DESKHAND_", server.token, "sk-test"))
    assert screen.run("x=中文; echo ${#x}; yes | head -1") == "2\r\ny"
    screen.send(size={"columns": 101, "rows": 33})
    assert screen.run("stty size") == "33 101"
    entries = server.http.get("/api/audit").json()
    assert [(e["target"], e["by"]) for e in entries if e["kind"] == "terminal"] == [(str(work), "owner")]


def test_a_member_is_refused_and_cannot_end_anothers(server, screen, conversation, home):
    screen.run("true")
    with sqlite3.connect(home.database) as database:
        database.execute("INSERT INTO users VALUES ('mei', 'Mei', 'member')")
        row = hashlib.sha256(b"hers").hexdigest(), time.time() + 600
        database.execute("INSERT INTO sessions VALUES (?, 'mei', ?)", row)
    hers = {"Cookie": f"deskhand_{server.url.rpartition(':')[2]}=hers", "Origin": server.url}
    assert "only an administrator" in Screen(server, conversation, headers=hers).ending()["problem"]["en"]
    assert server.stranger.delete(screen.path, headers=hers).status_code == 404


def test_what_cannot_be_opened_says_why(server, conversation, work):
    assert "nowhere" in Screen(server, "nowhere").ending()["problem"]["en"]
    assert "columns" in Screen(server, conversation, size={"columns": 0}).ending()["problem"]["en"]
    work.rename(work.with_name("moved"))
    assert "is gone" in Screen(server, conversation).ending()["problem"]["en"]


def test_it_outlives_its_socket_and_stop_and_is_apart_from_the_next(server, screen, conversation):
    screen.run("kept=$((6*7)); echo said-$kept")
    screen.socket.connection.close()
    server.http.post(f"/api/conversations/{conversation}/stop").raise_for_status()
    again = Screen(server, conversation)
    again.receive()
    assert again.last["replay"]
    assert "said-42" in again.text
    assert again.run("echo $kept") == "42"
    assert Screen(server, conversation, "2").run("echo [$kept]") == "[]"


def test_of_two_screens_only_the_one_in_use_answers_a_query(server, screen, conversation):
    other = Screen(server, conversation)
    other.run("true")
    screen.send(text="echo $((1+1))ready; read -r line; echo got-${#line}\r")
    other.see("2ready")
    other.send(text="\x1b[12;1R")
    other.socket.send("unsubscribe", id=1, conversation=conversation)
    other.until(lambda: any(frame["type"] == "reply" for frame in other.others))
    screen.send(text="\x1b[1;1R")
    screen.send(text="\r")
    assert screen.see(r"got-(\d+)")[1] == "6"


def test_an_exited_shell_says_so_and_a_key_starts_another(screen):
    first = screen.run("echo $$")
    screen.send(text="exit 3\r")
    screen.until(lambda: screen.last["exit_code"] == 3)
    screen.send(text="x")
    assert screen.run("echo $$") not in (first, "")
    assert screen.last["exit_code"] is None


def test_a_flood_keeps_to_the_screens_pace_and_ctrl_c_ends_it(server, screen, conversation):
    screen.run("true")
    memory = (backend := psutil.Process(server.process.pid)).memory_info().rss
    screen.send(text=f"yes {'x' * 200}\r")
    screen.until(lambda: screen.last["end"] > 30_000_000)
    assert backend.memory_info().rss - memory < 20_000_000
    drawn = screen.last["end"]
    screen.socket.send("subscribe", id=1, conversation=conversation, after=0)
    while not any(frame["type"] == "run_ended" for frame in screen.others):
        screen.receive(draw=False)
    assert screen.last["end"] - drawn < 200_000
    screen.send(text="\x03", drawn=screen.last["end"])
    screen.see(r"[$#] $")
    assert running(server, screen) == []


def test_a_frozen_screen_does_not_hold_a_program_up_and_catches_up(screen, work):
    screen.send(text="seq 400000; touch finished\r")
    eventually((work / "finished").exists)
    screen.see("399999\r\n400000")


def test_a_large_paste_arrives_whole(screen, work):
    text = "".join(f"line {number} 中文\n" for number in range(60_000))
    screen.send(text="stty -echo; echo $((1+1))ready; sleep 0.3; cat >pasted; echo $((1+1))saved\r")
    screen.see("2ready")
    screen.send(text=text.replace("\n", "\r"))
    screen.send(text="\x04")
    screen.see("2saved")
    assert (work / "pasted").read_text() == text
    screen.send(text="x" * 8_000_001)
    assert "put the text in a file" in screen.ending()["problem"]["en"]


def test_ctrl_c_overtakes_a_paste_that_nothing_reads_and_none_of_it_is_run(server, screen, work):
    screen.send(text="sleep 600\r")
    eventually(lambda: running(server, screen) == ["sleep"])
    screen.send(text="touch pasted\r" * 50_000)
    screen.see("(touch pasted\r\n){100}")
    screen.send(text="\x03")
    screen.see(r"[$#] $")
    assert screen.run("ls") == ""


@pytest.mark.parametrize("way", ["tab", "conversation", "exit", "terminate", "kill"])
def test_the_shell_and_its_jobs_end(server, screen, conversation, work, way):
    screen.run("true")
    assert running(server, screen) == []
    screen.run(JOBS)
    pids = pids_in(work / "pids", 3)
    eventually(lambda: running(server, screen) == ["sleep"])
    {
        "tab": lambda: server.http.delete(screen.path).raise_for_status(),
        "conversation": lambda: server.http.delete(f"/api/conversations/{conversation}").raise_for_status(),
        "exit": lambda: screen.send(text="exit\r"),
        "terminate": server.process.terminate,
        "kill": server.process.kill,
    }[way]()
    eventually(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize("name", ["sh", "zsh"])
def test_other_shells_jobs_end_with_a_killed_backend_too(cli, model, work, tmp_path, name):
    need(shell := shutil.which(name), name)
    (tmp_path / "user" / ".zshrc").touch()
    model.script.append({"text": "Hello"})
    with Server(cli, SHELL=shell) as server:
        server.wait_for(conversation := server.start(), "done")
        (screen := Screen(server, conversation)).send(text=f"{JOBS}\r")
        pids = pids_in(work / "pids", 3)
        assert running(server, screen)
        server.process.kill()
        eventually(lambda: not any(map(is_running, pids)))


def test_a_shell_that_cannot_start_is_named(cli, model, tmp_path):
    (shell := tmp_path / "broken-shell").write_bytes(b"\0")
    shell.chmod(0o755)
    model.script.append({"text": "Hello"})
    with Server(cli, SHELL=str(shell)) as server:
        server.wait_for(conversation := server.start(), "done")
        assert "broken-shell did not start" in Screen(server, conversation).ending()["problem"]["en"]


@pytest.fixture
def agent(server, model, conversation, work, sandboxed):
    def begin(command):
        model.script += [step("shell", command=command), {"text": "Done"}]
        server.start(conversation=conversation, mode="auto")

    def changes():
        receipt = server.wait_for(conversation, "done").of("receipt")[-1]
        return {file["shown"]: file["uncertain"] for file in receipt["files"]}

    return begin, changes


def test_only_work_in_the_terminal_makes_the_agents_changes_uncertain(screen, agent, work):
    begin, changes = agent
    screen.see(r"[$#] $")
    begin("touch first")
    assert changes() == {"first": False}
    begin("touch begun; until [ -e mine ]; do sleep 0.02; done")
    eventually((work / "begun").exists)
    screen.run("touch mine")
    assert changes()["mine"] is True

    def is_certain_again():
        begin("date +%s%N >>later")
        return changes() == {"later": False}

    eventually(is_certain_again)


def test_a_repository_made_there_during_a_command_is_left_in_place(screen, agent, work):
    need(shutil.which("git"), "git")
    begin, changes = agent
    begin("touch begun; until [ -e .git/HEAD ]; do sleep 0.02; done")
    eventually((work / "begun").exists)
    screen.run("git init -q")
    changes()
    assert sorted(path.name for path in work.iterdir()) == [".git", "begun"]


def test_an_idle_terminal_excuses_nothing_that_the_agent_makes(screen, agent, work):
    begin, changes = agent
    screen.see(r"[$#] $")
    begin("mkdir .git")
    changes()
    assert not (work / ".git").exists()


PIECES = ["\x1b[?1049h", "\x1b[?1049l", "\x1b[31m", "中文\r\n", "x" * 100_000, "line\r\n" * 30_000]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_a_replay_is_bounded_ends_as_the_output_did_and_keeps_the_full_screen(pieces):
    kept, whole = scrollback.Scrollback(), "".join(pieces)
    for piece in pieces:
        kept.add(piece)
    replay = kept.replay()
    assert kept.end == len(whole)
    assert len(replay) < 2 * scrollback.KEPT_CHARACTERS + 100
    assert replay.endswith(whole[-200_000:])
    assert scrollback.MODE.findall(replay)[-1:] == scrollback.MODE.findall(whole)[-1:]
