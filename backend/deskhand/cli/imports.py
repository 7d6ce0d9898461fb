"""The proof that a frozen Deskhand holds all that its code imports, however late it does so."""

import ast
import importlib
import importlib.util
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from deskhand.base.problems import Problem

WINDOWS_ONLY = r"win32\w*|pywintypes|pythoncom|ntsecuritycon|winpty|winreg|winsound|msvcrt|_winapi"
POSIX_ONLY = r"fcntl|grp|pwd|pty|ptyprocess|resource|termios|tty"
FOREIGN = re.compile(POSIX_ONLY if sys.platform == "win32" else WINDOWS_ONLY)
# Whatever is imported under a test of these is for type checkers, or not for every system.
CONDITIONS = re.compile(r"TYPE_CHECKING|sys\.platform|sys\.version_info")


def _imports(node: ast.AST) -> Iterator[tuple[str, list[str]]]:
    """Each module, with the names that are taken from it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, []) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.module, [alias.name for alias in node.names]
    elif isinstance(node, ast.If) and CONDITIONS.search(test := ast.unparse(node.test)):
        try:
            holds = eval(test, {"sys": sys, "TYPE_CHECKING": False})
        except NameError:
            return
        for statement in node.body if holds else node.orelse:
            yield from _imports(statement)
    elif not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)


def _resolve(module: str, names: list[str], package: str) -> None:
    if module.partition(".")[0] == package:
        # Only found, since some are for another system. Their own imports have their turn.
        if importlib.util.find_spec(module) is None:
            raise ModuleNotFoundError(f"No module named {module!r}")
        return
    loaded = importlib.import_module(module)
    for name in names:
        if name != "*" and not hasattr(loaded, name):
            importlib.import_module(f"{module}.{name}")


def _sources(folder: Path) -> Iterator[Path]:
    """Those in packages, and migrations. Other scripts are data, with imports of their own."""
    yield from sorted(folder.glob("*.py"))
    for inner in sorted(folder.iterdir()):
        if inner.name == "versions" or (inner / "__init__.py").is_file():
            yield from _sources(inner)


def check_imports(package: Path) -> int:
    """How many modules were read. Raises a Problem that names every import that fails."""
    faults, files = [], list(_sources(package))
    for file in files:
        wanted = list(_imports(ast.parse(file.read_bytes())))
        # A module for another system may take names that the standard library has only there.
        is_foreign = file.stem.startswith("posix" if sys.platform == "win32" else "windows")
        for module, names in wanted:
            if FOREIGN.fullmatch(module.partition(".")[0]):
                continue
            try:
                _resolve(module, [] if is_foreign else names, package.name)
            except ImportError as error:
                faults.append(f"{file.relative_to(package).as_posix()}: {error}")
    if faults:
        listed = "; ".join(dict.fromkeys(faults))
        raise Problem(
            f"This build lacks modules ({listed}); install Deskhand again.",
            f"此版本缺少模块（{listed}），请重新安装 Deskhand。",
        )
    return len(files)
