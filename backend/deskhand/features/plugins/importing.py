"""Importing a plugin's Python from bytes that were checked, which nothing on the disk can replace."""

import importlib
import os
import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Self


class Sources:
    """A package of its own, whose modules reach each other by relative imports."""

    def __init__(self, folder: Path, files: Mapping[str, bytes]) -> None:
        self._folder = folder
        self._files = files
        self._root = f"deskhand_plugin_{os.urandom(6).hex()}"

    def __enter__(self) -> Self:
        sys.meta_path.insert(0, self)
        return self

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)
        for name in [name for name in list(sys.modules) if name.partition(".")[0] == self._root]:
            del sys.modules[name]

    def load(self, file: str) -> ModuleType:
        parts = [part for part in file.removesuffix(".py").split("/") if part != "__init__"]
        return importlib.import_module(".".join([self._root, *parts]))

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        root, *parts = fullname.split(".")
        if root != self._root:
            return None
        inside = "".join(f"{part}/" for part in parts)
        is_package = any(name.startswith(inside) for name in self._files)
        file = f"{inside}__init__.py" if is_package else f"{inside[:-1]}.py"
        if not is_package and file not in self._files:
            return None
        return ModuleSpec(fullname, self, loader_state=file, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        file = module.__spec__.loader_state
        module.__file__ = str(self._folder / file)
        exec(compile(self._files.get(file, b""), module.__file__, "exec"), module.__dict__)
