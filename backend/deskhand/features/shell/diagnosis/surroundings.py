"""Failures that come from how a command is run here: no input, signals, memory, ports and encodings."""

from deskhand.features.shell.diagnosis.failure import Failure

NO_INPUT = "Commands get no input: pass the answers as arguments (such as --yes), or pipe them in."
SMALLER = "Work on less at a time: stream the data, or run fewer processes."
SIGNALS = {
    4: "SIGILL: a program or library was built for another processor.",
    6: "SIGABRT: native code gave up.",
    8: "SIGFPE: native code divided by zero.",
    9: f"SIGKILL: unless the command did that itself, memory probably ran out. {SMALLER}",
    11: "SIGSEGV: native code crashed. For Python, `-X faulthandler` shows where.",
    13: "SIGPIPE: a later command in the pipe stopped reading, which is harmless after `head`.",
    15: "SIGTERM: something told it to end. Note that `pkill -f` also matches the shell that runs it.",
}


def no_terminal(failure: Failure) -> str | None:
    if failure.find(
        r"^EOFError: EOF when reading a line|PowerShell is in NonInteractive mode",
        r"EOF when reading a line$",
    ):
        return NO_INPUT
    if failure.find(r"terminal prompts disabled"):
        return "git wants a sign-in, which nobody can type here. Check the address, or ask the user."
    if failure.find(
        r"(?i)is not a (tty|terminal)$|Inappropriate ioctl for device|/dev/tty'?: No such device"
    ):
        return "There is no terminal: use the program's non-interactive options."
    if failure.find(
        r"no display name and no \$DISPLAY|(?i:cannot open display|could not connect to display)"
    ):
        return "There is no display: run it headless, and save pictures to files."
    return None


def port_taken(failure: Failure) -> str | None:
    if failure.find(r"(?i)address already in use|EADDRINUSE|WinError 10048|地址已在使用"):
        return (
            "Choose another port, or see whether a job of yours holds it: job_output() lists, job_stop ends."
        )
    return None


def encoding(failure: Failure) -> str | None:
    if found := failure.find(
        r"^UnicodeDecodeError: '([\w-]+)' codec can't decode (?:byte 0x(\w+) in position (\d+))?"
    ):
        if found[2] in ("ff", "fe") and found[3] == "0":
            return "The data starts like UTF-16: pass encoding='utf-16', unless it is not text."
        if found[1] != "utf-8":
            return f"It was read as {found[1]}: pass encoding='utf-8'."
        return (
            "It is not UTF-8: try encoding='gb18030' for Chinese or 'cp1252' for Western text, or mode 'rb'."
        )
    if found := failure.find(r"^UnicodeEncodeError: '(?!utf-8)([\w-]+)' codec"):
        return f"{found[1]} cannot hold this text: pass encoding='utf-8'."
    if failure.find(r"^SyntaxError: \(unicode error\) 'unicodeescape'"):
        return "A backslash in a string starts an escape: write the path as r'…' or with forward slashes."
    if failure.find(r"^SyntaxError: invalid character '[“”‘’，：；（）]'"):
        return "Code needs ASCII punctuation; look for more full-width marks and curly quotes."
    return None


def notebook_code(failure: Failure) -> str | None:
    if failure.language != "python":
        return None
    if failure.find(r"^ +([!%]\w|pip3? install ).*\n.*\nSyntaxError"):
        return (
            "This tool takes plain Python: run commands with shell, and get packages with install_packages."
        )
    if failure.find(r"^SyntaxError: 'await' outside function"):
        return "Put it in an async function, and call that with asyncio.run."
    undefined = failure.find(r"^NameError: name '(\w+)' is not defined")
    if undefined and not failure.ran(rf"\b(def|class|import|as) {undefined[1]}\b|\b{undefined[1]} *=[^=]"):
        if undefined[1] == "__file__":
            return "This code has no file of its own; it runs in the workspace, so use relative paths."
        return "Each call is a new process: imports and variables of earlier calls are gone."
    return None


def ended_abruptly(failure: Failure) -> str | None:
    if failure.find(r"^(\S+\.)?_?\w*MemoryError\b|heap out of memory|Cannot allocate memory|std::bad_alloc"):
        return f"Memory ran out. {SMALLER}"
    number = -failure.code if failure.code < 0 else failure.code - 128
    return f"Exit code {failure.code} stands for {SIGNALS[number]}" if number in SIGNALS else None
