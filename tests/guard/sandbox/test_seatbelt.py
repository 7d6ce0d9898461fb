"""The profile that macOS would be given. Nothing here runs it."""

import re
from pathlib import Path

import pytest

from deskhand.base.problems import Problem
from deskhand.guard.sandbox import seatbelt
from deskhand.guard.sandbox.layout import Area, Layout
from deskhand.protocol.safety import SandboxSettings
from support.programs import posix_only

pytestmark = posix_only

WORK = Path('/Users/li/项目 "a") (allow default) ;\\=\n')
DATA = Path("/Users/li/Library/Deskhand")
LAYOUT = Layout(
    WORK,
    DATA / "home",
    DATA / "tmp",
    [
        Area(WORK, "write"),
        Area(Path("/Users/li/.pyenv"), "read", toolchain=True),
        Area(DATA, "hidden"),
        Area(WORK / ".git", "read"),
        Area(DATA / "home", "write"),
        Area(DATA / "tmp", "write"),
        Area(WORK / "deploy/.ssh", "hidden"),
    ],
)


@pytest.fixture
def profile():
    """Its text without comments, and its parameters."""
    program, option, text, *definitions, last = seatbelt.arguments(LAYOUT, 50123)
    assert (program, option, last) == ("/usr/bin/sandbox-exec", "-p", "--")
    return re.sub(r"(?m)^;.*\n", "", text), dict(each[2:].split("=", 1) for each in definitions)


def test_no_path_is_part_of_the_profiles_text(profile):
    text, parameters = profile
    assert text.startswith("(version 1)\n(deny default)\n")
    assert "/Users" not in text
    assert "allow default" not in text
    assert text.count("(") == text.count(")")
    assert set(re.findall(r'\(param "(\w+)"\)', text)) == set(parameters)
    assert {str(area.path) for area in LAYOUT.areas} <= set(parameters.values())


@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        (WORK / "main.py", {"read", "write"}),
        (WORK / ".git/config", {"read"}),
        (WORK / "deploy/.ssh/id", set()),
        (Path("/Users/li/.pyenv/bin/python"), {"read"}),
        (DATA / "secrets", set()),
        (DATA / "home/.cache", {"read", "write"}),
        (Path("/Users/li/Documents"), set()),
    ],
)
def test_the_last_rule_for_a_path_gives_what_the_layout_does(profile, path, allowed):
    text, parameters = profile
    verdicts = {}
    for verdict, operations, name in re.findall(r'(?m)^\((\w+) ([-\w* ]+) \(subpath \(param "(\w+)"', text):
        if path.is_relative_to(parameters[name]):
            verdicts |= dict.fromkeys(re.findall(r"file-(\w+)\*", operations), verdict)
    assert {operation for operation, verdict in verdicts.items() if verdict == "allow"} == allowed


def test_the_folders_that_lead_to_a_protected_path_cannot_be_renamed(profile):
    text, parameters = profile
    held = re.findall(r'\(deny file-write-unlink \(literal \(param "(\w+)"', text)
    assert {Path(parameters[name]) for name in held} == {WORK, WORK / "deploy", LAYOUT.home, LAYOUT.temp}


def test_the_network_is_the_proxy_and_the_commands_own_sockets(profile):
    assert [line for line in profile[0].splitlines() if "network" in line] == [
        '(allow network-bind network-inbound (local unix-socket (subpath (param "TEMP"))))',
        '(allow network-outbound (remote unix-socket (subpath (param "TEMP"))))',
        '(allow network-outbound (remote tcp "localhost:50123"))',
    ]
    assert profile[1]["TEMP"] == str(LAYOUT.temp)


def test_without_its_program_the_fix_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(seatbelt, "PROGRAM", str(tmp_path / "sandbox-exec"))
    with pytest.raises(Problem, match="choose container mode"):
        seatbelt.Seatbelt(SandboxSettings(), tmp_path).fingerprint()
