"""Real failures, and what the model is told to try next."""

import os
import random
import re
import shutil
import sys

import pytest

from deskhand.features.shell.programs import ShellProgram
from support.mock_model import step
from support.programs import need, posix_only

pytestmark = posix_only
both_ways = pytest.mark.parametrize("desk", ["confined", "unconfined"], indirect=True)
PYTHON = sys.executable
LISTEN = "import socket, time; s = socket.create_server(('127.0.0.1', 0)); print(s.getsockname()[1])"


@pytest.fixture
def desk(request, desk, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    if getattr(request, "param", None) == "unconfined":
        desk.trust()
    else:
        need(sys.platform == "darwin" or shutil.which("bwrap"), "bubblewrap")
    return desk


def diagnoses(desk, tool, texts, mode="auto"):
    argument = "code" if tool == "python" else "command"
    run = desk.run(*(step(tool, **{argument: text}) for text in texts), mode=mode)
    assert run.outcomes == ["error"] * len(texts), [result["text"] for result in run.results]
    return [("".join(re.findall(r"\[Diagnosis: (.*)\]$", r["text"])), r["text"]) for r in run.results]


def expect(desk, tool, cases, **options):
    """An empty expectation means that the error needs no diagnosis."""
    told = diagnoses(desk, tool, list(cases), **options)
    pairs = zip(cases.values(), told, strict=True)
    assert [(want, text) for want, (got, text) in pairs if not (want in got if want else not got)] == []


def make(folder, files, mode=0o644):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
        (folder / name).chmod(mode)


def only_these_programs(folder, monkeypatch, **programs):
    folder.mkdir(parents=True)
    for name, target in programs.items():
        (folder / name).symlink_to(target)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("TERM", "dumb")


@both_ways
def test_a_missing_program_is_met_with_one_that_exists(desk, tmp_path, monkeypatch):
    true = shutil.which("true")
    only_these_programs(tmp_path / "kit/bin", monkeypatch, python3=true, cargo=true)
    make(desk.work, {"build.sh": "", "node_modules/.bin/vite": ""}, 0o755)
    cases = {
        "python x.py": "Use `python3`",
        "pip list": "Use `python3 -m pip`",
        "carg build": "similar name: `cargo`",
        "build.sh": "`./build.sh`",
        "vite": "`node_modules/.bin/vite`",
        "pytest": '"packages": ["pytest"]',
        "count = 3": "count=value",
        "Get-ChildItem": "PowerShell command",
        "wget x": "",
    }
    expect(desk, "shell", cases)


def test_a_toolchain_that_the_user_hid_is_not_suggested(desk, home, tmp_path, monkeypatch):
    only_these_programs(tmp_path / "kit/bin", monkeypatch, cargo=shutil.which("true"))
    with home.settings.open("a") as settings:
        settings.write(f'[sandbox]\nhidden_toolchains = ["{tmp_path}/kit/bin"]\n')
    expect(desk, "shell", {"carg build": ""})


@both_ways
def test_common_shell_errors_say_what_to_try(desk):
    scripts = {
        "dos.sh": "#!/bin/sh\r\n\r\nls\r\n",
        "env.sh": "#!/usr/bin/env bash\r\n",
        "odd": "#!/bin/nil\n",
    }
    make(desk.work, scripts, 0o755)
    make(desk.work, {"plain.sh": "", "report.csv": "", "my notes.txt": "", "deep/er/data.json": ""})
    cases = {
        "./dos.sh": "CRLF",
        "./env.sh": "CRLF",
        "bash dos.sh": "CRLF",
        "./plain.sh": "chmod +x",
        "echo 'it\\'s'": "quote is left open",
        "cat a (1).txt": "Parentheses",
        "cat Reports.csv": "similar name: `report.csv`",
        "ls data.json": "`deep/er/data.json`",
        "cat my notes.txt": "needs quotes",
        "cat '~/x'": "not expanded",
        "echo >out/new.txt": "The folder `out`",
        "cd deep && cat reports.csv": "",
        "kill -KILL $$": "memory probably ran out",
        "sh -c 'kill -SEGV $$'; exit $?": "SIGSEGV",
        "set -o pipefail; yes | head -1": "harmless",
        "stty size": "no terminal",
        "echo 'error: externally-managed-environment'; exit 1": "install_packages",
        "cat absent": "",
        "false": "",
    }
    expect(desk, "shell", cases)


def test_common_python_errors_say_what_to_try(desk):
    make(desk.work, {"report.csv": ""})
    cases = {
        "input('Name? ')": "no input",
        "'中文'.encode('gbk').decode()": "gb18030",
        "'a'.encode('utf-16').decode()": "utf-16",
        "'中'.encode().decode('ascii')": "encoding='utf-8'",
        "open('x', 'w', encoding='cp1252').write('中')": "cannot hold",
        "open('C:\\Users')": "backslash",
        "print（1）": "ASCII punctuation",
        "open('reprot.csv')": "`report.csv`",
        "!pip install x": "plain Python",
        "print(df)": "new process",
        "print(df)\ndf = 1": "",
        "bytearray(2**60)": "Memory ran out",
        f"{LISTEN}; socket.create_server(s.getsockname())": "another port",
        "1 / 0": "",
    }
    expect(desk, "python", cases)


def test_only_a_module_that_a_package_provides_gets_an_install(desk):
    make(desk.work, {"lib/ledger.py": "", "invoices.py": ""})
    cases = {
        "import cv2": '"packages": ["opencv-python-headless"]',
        "from sklearn.svm import SVC": '"packages": ["scikit-learn"]',
        "import no_such_thing": '"packages": ["no-such-thing"]',
        "import ledger": "install nothing: put `lib` on PYTHONPATH",
        "import invoice": "similar name: `invoices`",
        "import winreg": "part of Python",
        "import urllib2": "urllib.request",
        "import json.absent": "",
        "import pytest.absent": "",
    }
    expect(desk, "python", cases)
    expect(desk, "shell", {f"{PYTHON} -m skimage": "scikit-image"})
    expect(desk, "python", {"import sklearn": "cannot install"}, mode="plan")


def test_a_file_that_shadows_a_standard_module_is_named(desk):
    make(desk.work, {"random.py": "", "tools/csv.py": "import csv\ncsv.reader", "mine.py": ""})
    cases = {"import random; random.choice": "`random.py`", "import tempfile": "`random.py`"}
    expect(desk, "python", cases | {"import mine; mine.absent": ""})
    expect(desk, "shell", {f"{PYTHON} tools/csv.py": "`tools/csv.py`"})


def test_powershell_gets_its_own_equivalents(desk, monkeypatch):
    need(pwsh := shutil.which("pwsh"), "PowerShell 7 on the PATH")
    desk.trust()
    monkeypatch.setattr("deskhand.features.shell.tools.find_shell", lambda _: ShellProgram(pwsh))
    make(desk.work, {"report.csv": ""})
    cases = {
        "export A=1": "$env:NAME",
        "A=1 echo": "set a variable first",
        "cat <<EOF\nx\nEOF": "no < or <<",
        "Remove-Item -rf x": "-Recurse -Force",
        "Get-Content reprot.csv": "`report.csv`",
        "echo 'open": "quote is left open",
    }
    expect(desk, "shell", cases)


def test_what_the_sandbox_blocked_is_left_to_its_hint(desk, tmp_path):
    make(tmp_path, {"outside/report.csv": ""})
    make(desk.work, {"report.csv": ""})
    ((diagnosis, text),) = diagnoses(desk, "shell", [f"cat reprot.csv {tmp_path}/outside/report.csv"])
    assert (diagnosis, "[Sandbox: " in text) == ("", True)


def test_a_diagnosis_names_nothing_that_the_command_could_not_see(desk, tmp_path):
    make(tmp_path, {"outside/salaries.csv": ""})
    make(desk.work, {".ssh/id_work": ""})
    (desk.work / "link").symlink_to(tmp_path / "outside")
    for _, text in diagnoses(desk, "shell", ["cat link/salarie.csv", "cat .ssh/id_wor", "cat id_work"]):
        assert not re.search(r"salaries|\.ssh/id_work", text)


def test_a_job_that_fails_is_diagnosed_too(desk):
    started = desk.call("shell", command=f"sleep 0.4; {PYTHON} -c 'import cv2'", background=True)
    job = re.search(r"job-\w+", started["text"])[0]
    assert "opencv" in desk.call("job_output", job=job, wait=30, conversation=started["conversation"])["text"]


def test_any_output_gives_a_result_with_at_most_a_short_diagnosis(desk):
    desk.trust()
    os.mkfifo(desk.work / "pipe")
    pieces = [
        ": ",
        "'",
        "\n",
        "\0",
        "pipe",
        "../",
        "x" * 399,
        ": not found\n",
        ": No such file or directory\n",
    ]
    pieces += ["ModuleNotFoundError: No module named '", ": Permission denied\n", '  File "', "中", " " * 300]
    chance = random.Random(4)
    outputs = {str(n): "".join(chance.choices(chance.sample(pieces, 4), k=3000)) for n in range(30)}
    make(desk.work, outputs)
    for diagnosis, text in diagnoses(desk, "shell", [f"cat {name}; exit 126" for name in outputs]):
        assert "[exit code 126]" in text
        assert len(diagnosis) < 1000


@both_ways
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("printf 'Overwrite? [y/N] '; sleep 60", "looks like a question"),
        ("touch log; tail -n 5 -f log", "watch for changes"),
        ("while :; do echo more; sleep 0.02; done", "still printing"),
        ("while :; do :; done", "`bash` was computing"),
        ("sleep 60; echo never", "`sleep` was idle"),
    ],
)
def test_a_timeout_names_its_likely_cause(desk, command, cause):
    assert cause in desk.call("shell", command=command, timeout=1)["text"]


@both_ways
def test_a_timeout_names_the_commands_own_server_and_no_other(desk):
    serve = f'{PYTHON} -c "{LISTEN}; time.sleep(60)"'
    here = desk.call("shell", command=serve, background=True)["conversation"]
    port, ending = desk.call("shell", command=serve, timeout=2, conversation=here)["text"].split("\n")
    assert f"listening on port {port}. " in ending
