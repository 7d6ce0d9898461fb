"""Reading a command's text, which can only ever make a decision stricter: the sandbox is the boundary."""

import re
import shlex
from collections.abc import Iterator

ESCALATION = frozenset(("sudo", "su", "doas", "pkexec", "run0", "runas", "gsudo", "sudoedit"))
DISK_PROGRAMS = re.compile(
    r"mkfs(\..+)?|mke2fs|newfs(_.+)?|wipefs|blkdiscard|diskpart|format-volume|clear-disk"
)
DISK_COMMANDS = re.compile(
    r"format [a-z]:.*|diskutil (erase|partition|zero|reformat).*"
    r"|(dd .*of=|shred .*)/dev/(sd|vd|hd|nvme|mmc|r?disk).*"
)
DISK_REDIRECT = re.compile(r">\s*/dev/(sd[a-z]|vd[a-z]|nvme\d|mmcblk\d|r?disk\d)")
FORK_BOMB = re.compile(
    r"(?<![\w:.])([\w:.]{1,40})\s*\(\)\s*\{\s*\1\s*\|\s*\1\s*&|while (True|1):\s*os\.fork\(\)|^%0\s*\|\s*%0"
)
# Words after which the next one is again a program.
WRAPPERS = frozenset(
    [
        "env",
        "nohup",
        "time",
        "exec",
        "command",
        "xargs",
        "nice",
        "setsid",
        "timeout",
        "stdbuf",
        "eval",
        "then",
        "do",
        "else",
        "if",
        "while",
        "until",
        "!",
        "{",
    ]
)
SHELLS = frozenset(("sh", "bash", "zsh", "dash", "pwsh", "powershell", "cmd"))
HERE_DOCUMENT = re.compile(r"<<-?\s*(['\"]?)(\w+)\1(.*)\n(?:.*\n)*?\s*\2$", re.MULTILINE)
# Only one that no quote could be hiding: a line is better read too strictly than not at all.
COMMENT = re.compile(r"(?:^|(?<=\s))#[^\n'\"]*$", re.MULTILINE)
# In Python, the first argument of a call that starts a program.
PYTHON_COMMAND = re.compile(
    r"""\b(?:system|popen|run|call|check_call|check_output|Popen)\(\s*\[?\s*f?(["'])(.*?)\1"""
)
PYTHON_PREFIX = "python: "
READ_CHARACTERS = 100_000


def simple_commands(text: str, depth: int = 0) -> Iterator[str]:
    """Each command in a script, from its program's bare name on, as far as that can be told."""
    text = text[:READ_CHARACTERS]
    if text.startswith(PYTHON_PREFIX):
        text = "\n".join(match[2] for match in PYTHON_COMMAND.finditer(text))
    lexer = shlex.shlex(
        COMMENT.sub("", HERE_DOCUMENT.sub(r"\3", text)), posix=True, punctuation_chars=";&|()`\n"
    )
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    words: list[str] = []
    try:
        for word in lexer:
            if word.strip(";&|()`\n") or not word:
                words.append(word)
            else:
                yield from _programs(words, depth)
                words = []
    except ValueError:  # an open quote; the shell runs what came before it
        pass
    yield from _programs(words, depth)


def _programs(words: list[str], depth: int) -> Iterator[str]:
    wrapped = False
    for at, word in enumerate(words):
        if word in WRAPPERS or re.match(r"\w+=", word) or (wrapped and re.match(r"-|\d", word)):
            if word == "command" and words[at + 1 : at + 2] in (["-v"], ["-V"]):
                return
            wrapped = True
            continue
        program = re.split(r"[/\\]", word)[-1].lower().removesuffix(".exe")
        yield " ".join([program, *words[at + 1 :]])
        if program in SHELLS and depth < 3 and len(words) > at + 2:
            yield from simple_commands(words[-1], depth + 1)
        return


def forbidden(text: str) -> tuple[str, str] | None:
    """What a command would do that nobody may approve, in English and Chinese."""
    if FORK_BOMB.search(text[:READ_CHARACTERS]):
        return "start a fork bomb", "启动 fork 炸弹"
    for command in simple_commands(text):
        program, folded = command.partition(" ")[0], command.lower()
        if program in ESCALATION or (program == "start-process" and "-verb runas" in folded):
            return "raise its privileges", "提升权限"
        if (
            DISK_PROGRAMS.fullmatch(program)
            or DISK_COMMANDS.fullmatch(folded)
            or DISK_REDIRECT.search(folded)
        ):
            return "format or overwrite a disk", "格式化或覆写磁盘"
    return None
