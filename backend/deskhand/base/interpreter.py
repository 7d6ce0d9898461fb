"""Python's command line, for the interpreter inside the frozen program, which has none of its own."""

import builtins
import io
import os
import sys
from importlib.machinery import BuiltinImporter, SourceFileLoader
from types import ModuleType, TracebackType
from typing import Any

from deskhand.base import bundle

# Where systems keep their roots. The bundled OpenSSL knows only the place on the system that built it.
ROOTS = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)
NO_ENVIRONMENTS = (
    "Deskhand's own Python cannot make an environment, and needs none: "
    "`python -m pip install` puts packages in the workspace."
)
USAGE = "usage: python [-BEIPSbdiqsuv] [-W arg] [-X arg] [-c cmd | -m mod | file | -] [arg] ..."


def _refuse(message: str) -> SystemExit:
    print(message, file=sys.stderr)
    return SystemExit(2)


def _parse(arguments: list[str]) -> tuple[dict[str, list[str]], list[str]]:
    """The options by letter, and what is left for the program."""
    options: dict[str, list[str]] = {}
    rest = list(arguments)
    while rest and rest[0].startswith("-") and rest[0] != "-" and not options.keys() & {"c", "m"}:
        word = rest.pop(0)
        if word == "--":
            break
        letters = {"--version": "V", "--help": "h"}.get(word, word[1:])
        while letters:
            letter, letters = letters[0], letters[1:]
            if letter not in "cmWXBEIOPSVbdhiqsuv":
                raise _refuse(f"Unknown option: {word}\n{USAGE}")
            values = options.setdefault(letter, [])
            if letter in "cmWX":
                if not (letters or rest):
                    raise _refuse(f"Argument expected for the -{letter} option\n{USAGE}")
                values.append(letters or rest.pop(0))
                break
    return options, rest


def _prepare(options: dict[str, list[str]]) -> None:
    """Do what Python does at its start, and PyInstaller's launcher does not."""
    variables = {} if options.keys() & {"E", "I"} else os.environ
    # Libraries such as multiprocessing would otherwise start their children in another way.
    del vars(sys)["frozen"]
    vars(sys).update(executable=bundle.python(), _base_executable=bundle.python())
    encoding, _, errors = variables.get("PYTHONIOENCODING", "").partition(":")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if encoding:
                handler = stream.errors if stream is sys.stderr else errors or None
                stream.reconfigure(encoding=encoding, errors=handler)
            if stream is not sys.stdin and ("u" in options or variables.get("PYTHONUNBUFFERED")):
                stream.reconfigure(write_through=True, line_buffering=True)
    if filters := [*filter(None, variables.get("PYTHONWARNINGS", "").split(",")), *options.get("W", ())]:
        import warnings

        sys.warnoptions = filters
        vars(warnings)["_processoptions"](filters)
    if roots := next(filter(os.path.exists, ROOTS), None):
        os.environ.setdefault("SSL_CERT_FILE", roots)
    given = [os.path.abspath(entry) for entry in variables.get("PYTHONPATH", "").split(os.pathsep) if entry]
    ours, sys.path[:] = [*sys.path, bundle.inside(bundle.PIP)], [*given, *sys.path]
    if "S" not in options:
        _open_site(options, len(given), ours)


def _open_site(options: dict[str, list[str]], start: int, ours: list[str]) -> None:
    """The workspace's packages are this Python's user site, and come before those that it was frozen with."""
    import site

    site.setquit()
    site.sethelper()
    folder = os.environ.get(bundle.PACKAGES)
    is_pip = options.get("m") == ["pip"]
    if is_pip:
        _aim_pip(folder)
        # Only the parts of them that Deskhand uses were frozen, so they must not count as installed.
        ours.remove(bundle.inside(bundle.METADATA))
    known = len(sys.path)
    if folder and not options.keys() & {"I", "s"}:
        site.ENABLE_USER_SITE, site.USER_BASE = True, _user_base(folder)
        site.addusersitepackages(set())
    sys.path[start:] = [*sys.path[known:], *ours]
    if start:
        site.execsitecustomize()


def _user_base(folder: str) -> str:
    """Laid out as an environment is on every system, so that checkpoints know it for one."""
    return os.path.join(folder, "lib") if sys.platform == "win32" else folder


def _aim_pip(folder: str | None) -> None:
    """pip would otherwise install into Deskhand's own folder."""
    if not folder:
        raise _refuse(f"Set {bundle.PACKAGES} to the folder that pip is to install into.")
    os.makedirs(folder, exist_ok=True)
    for name, text in {"pyvenv.cfg": "", ".gitignore": "*\n"}.items():
        if not os.path.exists(path := os.path.join(folder, name)):
            with open(path, "w", encoding="utf-8") as file:
                file.write(text)
    os.environ.update(
        PYTHONUSERBASE=_user_base(folder),
        PIP_USER="1",
        PIP_NO_WARN_SCRIPT_LOCATION="0",  # pip reads this one in reverse
        PIP_ROOT_USER_ACTION="ignore",
    )


def _run(options: dict[str, list[str]], rest: list[str], main: dict[str, Any]) -> None:
    def start_imports_in(folder: str) -> None:
        if not options.keys() & {"I", "P"}:
            sys.path.insert(0, folder)

    if "c" in options:
        sys.argv = ["-c", *rest]
        start_imports_in("")
        exec(compile(options["c"][0], "<string>", "exec"), main)
    elif "m" in options:
        import runpy

        sys.argv = ["-m", *rest]
        start_imports_in(os.getcwd())
        vars(runpy)["_run_module_as_main"](options["m"][0])
    elif not rest or rest[0] == "-":
        sys.argv = rest or [""]
        start_imports_in("")
        if sys.stdin.isatty():
            import code

            code.interact(local=main, exitmsg="")
        else:
            exec(compile(sys.stdin.buffer.read(), "<stdin>", "exec"), main)
    else:
        sys.argv, path = rest, os.path.abspath(rest[0])
        if _is_importable(path):
            import runpy

            sys.path.insert(0, path)
            vars(runpy)["_run_module_as_main"]("__main__", False)
            return
        try:
            with open(path, "rb") as file:
                source = file.read()
        except OSError as error:
            reason = f"[Errno {error.errno}] {error.strerror}"
            raise _refuse(f"{sys.executable}: can't open file {path!r}: {reason}") from None
        start_imports_in(os.path.dirname(os.path.realpath(path)))
        main.update(__file__=path, __cached__=None, __loader__=SourceFileLoader("__main__", path))
        exec(compile(source, path, "exec"), main)


def _is_importable(path: str) -> bool:
    """Whether this is a folder, a zip or a folder in one, whose `__main__` is then the program."""
    import zipimport

    try:
        return os.path.isdir(path) or bool(zipimport.zipimporter(path))
    except zipimport.ZipImportError:
        return False


def _theirs(trace: TracebackType | None) -> TracebackType | None:
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    return trace


def interpret(arguments: list[str]) -> None:
    options, rest = _parse(arguments)
    if options.keys() & {"V", "h"}:
        print(f"Python {sys.version.split()[0]}" if "V" in options else USAGE)
        return
    if options.get("m") in (["venv"], ["ensurepip"]):
        raise _refuse(NO_ENVIRONMENTS)
    _prepare(options)
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__builtins__=builtins, __annotations__={}, __loader__=BuiltinImporter)
    try:
        _run(options, rest, vars(main))
    except SystemExit:
        raise
    except BaseException as error:
        trace = _theirs(error.__traceback__)
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        raise SystemExit(130 if isinstance(error, KeyboardInterrupt) else 1) from None
    finally:
        # The launcher flushes these as it ends, and would complain of one that the program has closed.
        for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
            if vars(sys)[name] is None or getattr(vars(sys)[name], "closed", False):
                vars(sys)[name] = io.StringIO()
