"""Imports that fail: which package to install, or why installing one would not help."""

import glob
import os
import re
import sys

from deskhand.features.shell.diagnosis.distributions import DROPPED, MODULES, NAMESPACES, PYTHON_2
from deskhand.features.shell.diagnosis.failure import Failure, entries, near, quoted
from deskhand.features.shell.programs import PROGRAM_FOLDER, environment_folder

NO_MODULE = r"^(?:(?:E +)?(?:ModuleNotFound|Import)Error|\S*python[\w.]*): No module named '?(\w[\w.]*)'?"
# pandas names the package itself.
OPTIONAL = r"^ImportError: (?:Missing optional dependency '|`Import )([A-Za-z][\w-]*)"


def offer(failure: Failure, package: str, why: str) -> str:
    if failure.context.policy.mode == "plan":
        return f"{why} Plan mode cannot install it."
    return (
        f'{why} Install it with use_tool(name="install_packages", arguments={{"packages": ["{package}"]}}).'
    )


def _is_installed(failure: Failure, name: str) -> bool:
    folder = failure.place(environment_folder(failure.workspace, in_container=failure.in_container))
    places = ("lib/python*/site-packages", "Lib/site-packages")
    patterns = [f"{place}/{name}{end}" for place in places for end in ("", ".*")]
    return folder is not None and any(glob.glob(pattern, root_dir=folder) for pattern in patterns)


def _own_module(failure: Failure, top: str) -> str | None:
    for path in failure.namesakes(f"{top}.py", top):
        if path.endswith(".py") or any(e.name.endswith(".py") for e in entries(failure.workspace / path)):
            parent = os.path.dirname(path) or "."
            return (
                f"{top} is the workspace's own {quoted([path])}, so install nothing: "
                f"put {quoted([parent])} on PYTHONPATH or sys.path."
            )
    files = (
        entry.name.removesuffix(".py") for entry in entries(failure.workspace) if entry.name[-3:] == ".py"
    )
    if top not in MODULES and (
        similar := [name for name in near(top, files, 0.9) if failure.file(f"{name}.py")]
    ):
        return f"The workspace has a module with a similar name: {quoted(similar)}."
    return None


def missing_module(failure: Failure) -> str | None:
    if optional := failure.find(OPTIONAL):
        return offer(failure, optional[1], f"The package {optional[1]} is missing.")
    if not (found := failure.find(NO_MODULE)):
        return None
    name, top = found[1], found[1].partition(".")[0]
    if name in PYTHON_2:
        return f"{name} is gone from this Python: use {PYTHON_2[name]}."
    if name in DROPPED:
        return offer(failure, DROPPED[name], f"{name} is gone from this Python; {DROPPED[name]} stands in.")
    if name == "pip":
        return "This Python has no pip. Use the tool install_packages(packages), through use_tool."
    if top in sys.stdlib_module_names:
        lacking = f"{name} is part of Python, but not of this build or system, and pip cannot add it."
        return lacking if name == top else None
    if name == top and (own := _own_module(failure, top)):
        return own
    # A dotted name means that the package is there, and lacks this part.
    if name != top and name not in MODULES:
        return None
    if name == top and _is_installed(failure, top):
        folder = environment_folder(failure.workspace, in_container=failure.in_container).name
        if failure.language == "python" or failure.ran(rf"(^|[\s'\"])(\./)?{re.escape(folder)}[/\\]"):
            return None
        return f"{top} is installed in {folder}: run {quoted([f'{folder}/{PROGRAM_FOLDER}/python'])}."
    if name in NAMESPACES or not re.fullmatch(r"[A-Za-z][\w.]*[A-Za-z0-9]", name, re.ASCII):
        return "Find which package provides it, then use install_packages(packages), through use_tool."
    if name in MODULES:
        return offer(failure, MODULES[name], f"{name} comes from the package {MODULES[name]}.")
    return offer(
        failure, name.replace("_", "-"), "Its package probably has the same name; check the spelling."
    )


def shadowed_module(failure: Failure) -> str | None:
    suspects = re.findall(
        r"""module '(\w+)|cannot import name '\w+' from '(\w+)|'(\w+)' is not a""", failure.output
    )
    traced = re.findall(r"""^ +File "[^"\n]*?(\w{1,40})\.py", line""", failure.output, re.MULTILINE)
    if not failure.find(r"^(Attribute|Import|ModuleNotFound)Error: "):
        return None
    script = re.search(r"\S+\.py\b", failure.text) if failure.language != "python" else None
    folder = os.path.dirname(script[0]) if script else ""
    for name in dict.fromkeys([*map("".join, reversed(suspects)), *traced]):
        is_taken = name in sys.stdlib_module_names or name in MODULES or _is_installed(failure, name)
        if is_taken and (path := failure.file(os.path.join(folder, f"{name}.py"))):
            shown = quoted([failure.context.workspace.show(path)])
            return f"{shown} is imported in place of the real module {name}: rename that file."
    return None


def system_packages(failure: Failure) -> str | None:
    if not failure.find(r"^error: externally-managed-environment"):
        return None
    return "Leave the system's Python alone: use the tool install_packages(packages), through use_tool."
