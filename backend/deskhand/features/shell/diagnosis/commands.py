"""Failures of the shell itself: programs that cannot be found or started, and text that it cannot parse."""

import os
import re
import sys

from deskhand.features.shell.diagnosis.distributions import PROGRAMS
from deskhand.features.shell.diagnosis.failure import Failure, near, quoted
from deskhand.features.shell.diagnosis.modules import offer
from deskhand.features.shell.programs import ENVIRONMENTS, PROGRAM_FOLDER

NOT_FOUND = (
    r"command not found: (\S+)$",
    r"(?:^|: )([^\s:]+)(?:: command not found|: not found|[:：] ?未找到命令)$",
    r"""^(?:/usr/bin/)?env: ['"‘“]?([^\s'"’”]+)['"’”]?: No such file""",
    r"'([^'\n]+)' is not recognized as",
    r"无法将“([^”\n]+)”项识别为",
)
STAND_INS = {
    "python": ("python3", "py"),
    "python3": ("python", "py"),
    "py": ("python3", "python"),
    "pip": ("pip3", "python3 -m pip", "python -m pip"),
    "pip3": ("pip", "python3 -m pip", "python -m pip"),
    "node": ("nodejs",),
    "wget": ("curl -LO",),
    "curl": ("wget -O-",),
    "rg": ("grep -rn",),
    "fd": ("fdfind", "find"),
    "tree": ("find",),
    "netstat": ("ss",),
    "ifconfig": ("ip addr",),
    "unzip": ("python3 -m zipfile -e",),
    "zip": ("python3 -m zipfile -c",),
    "md5sum": ("md5",),
    "sha256sum": ("shasum -a 256",),
    "timeout": ("gtimeout",),
}
CMDLETS = {
    "grep": "Select-String PATTERN FILE",
    "head": "Get-Content FILE -TotalCount N",
    "tail": "Get-Content FILE -Tail N",
    "touch": "New-Item FILE",
    "which": "Get-Command NAME",
    "wc": "Measure-Object -Line",
    "export": "$env:NAME = 'value'",
    "source": ". ./SCRIPT.ps1",
    "sed": "(Get-Content FILE) -replace OLD, NEW",
    "xargs": "ForEach-Object { }",
    "unzip": "Expand-Archive",
    "zip": "Compress-Archive",
}
HERE_DOCUMENT = "For text with quotes or several lines, make a file with write_file, or use the python tool."


def line_ends(failure: Failure) -> str | None:
    shown = failure.find(r"\$'[^\n']*\\r'|\^M: bad interpreter|^(/usr/bin/)?env: \S+\\r")
    script = failure.find(r": ([^:\n]+): (?:cannot execute: required file not found|not found)$")
    if not shown and script and not failure.changed_folder and (path := failure.file(script[1])):
        # It could have become a pipe since it was looked at.
        with open(os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)), "rb") as file:
            first = file.readline(200)
        if first.startswith(b"#!") and not first.endswith(b"\r\n"):
            return f"The program on the #! line of {quoted([script[1]])} is missing; start it with another."
        shown = script if first.startswith(b"#!") else None
    if shown:
        return "The script has Windows (CRLF) line ends. Convert it: perl -pi -e 's/\\r$//' SCRIPT"
    return None


def missing_program(failure: Failure) -> str | None:
    if not (found := failure.find(*NOT_FOUND)) or re.search(r"[/\\]", name := found[1]):
        return None
    if failure.language == "powershell":
        if name in CMDLETS:
            return f"This is PowerShell: for {name}, use {quoted([CMDLETS[name]])}."
        if "=" in name:
            return "This is PowerShell: set a variable first, with `$env:NAME = 'value';`."
    elif failure.language != "python":
        if re.fullmatch(r"(Get|Set|New|Remove|Select|Write|Test|Invoke|Copy|Move)-[A-Z]\w+", name):
            return f"That is a PowerShell command, and this shell is {failure.language}."
        if failure.ran(rf"(^|[\s;]){re.escape(name)} += "):
            return f"An assignment takes no spaces: {name}=value."
    for folder in (*(f"{each}/{PROGRAM_FOLDER}" for each in ENVIRONMENTS), "node_modules/.bin", "."):
        ends = ("", ".exe", ".cmd") if sys.platform == "win32" else ("",)
        if failure.place(folder) and any(
            os.path.isfile(failure.workspace / folder / (name + e)) for e in ends
        ):
            return f"It is in the workspace but not on the PATH: run {quoted([f'{folder}/{name}'])}."
    known = failure.programs
    if name in known:
        return None
    wanted = STAND_INS.get("python" if re.fullmatch(r"python3\.\d+", name) else name, ())
    if others := [other for other in wanted if other.split()[0] in known]:
        return f"Use {quoted(others[:1])}, which is installed."
    if name in PROGRAMS:
        return offer(failure, PROGRAMS[name], f"{name} comes with the Python package {PROGRAMS[name]}.")
    if similar := [other for other in near(name, known, 0.8) if abs(len(other) - len(name)) < 2]:
        return f"Installed, with a similar name: {quoted(similar)}."
    return None


def not_executable(failure: Failure) -> str | None:
    found = failure.find(r"permission denied: (.+)$", r": ([^:\n]+)(?:: Permission denied|[:：] ?权限不够)$")
    if not found or failure.code != 126 or failure.changed_folder:
        return None
    if (path := failure.file(found[1])) and not path.stat().st_mode & 0o111:
        return f"{quoted([found[1]])} is not executable: start it with its interpreter, or chmod +x it."
    return None


def syntax(failure: Failure) -> str | None:
    if failure.language == "powershell":
        count = failure.text.count
        is_uneven = count("'") % 2 or count('"') % 2 or count("(") > count(")") or count("{") > count("}")
        if is_uneven and failure.code == 1 and not failure.output:
            return "PowerShell exits without a word if a bracket or quote is left open; check for that."
        if failure.find(r"The token '(&&|\|\|)' is not a valid statement separator"):
            return "Windows PowerShell has no && or ||: write `first; if ($?) { second }`."
        if failure.find(r"Missing file specification after redirection|The '<' operator is reserved"):
            return f"PowerShell has no < or <<. {HERE_DOCUMENT}"
        if failure.find(r"A parameter cannot be found that matches parameter name '(rf|fr|la|al)'"):
            return (
                "Here that is a PowerShell alias: use `Remove-Item -Recurse -Force`, `Get-ChildItem -Force`."
            )
        if failure.find(r"running scripts is disabled on this system"):
            return "PowerShell may not run .ps1 files here: call the program itself, such as `npm.cmd`."
    if failure.find(
        r"unexpected EOF while looking for matching|Unterminated quoted string|: unmatched ['\"`]"
        r"|The string is missing the terminator|寻找匹配的.{0,8}时遇到了未预期的"
    ):
        return f"A quote is left open; a '…' string cannot hold ', even as \\'. {HERE_DOCUMENT}"
    if failure.find(r"here-document at line \d+ delimited by end-of-file"):
        return "A here-document ends only at a line that holds its word alone, not indented."
    if failure.find(r"syntax error near unexpected token `[()]'"):
        return "Parentheses are shell syntax: put a name or code that holds them in quotes."
    if failure.find(r"no matches found: "):
        return "zsh refuses a pattern that matches no file: quote an argument that holds *, ? or [ ]."
    if failure.find(r"^\S+: \d+: (\[\[: not found|source: not found|Bad substitution|.*Illegal option -o)"):
        return "That is bash syntax, and sh ran it: run the script with bash."
    return None
