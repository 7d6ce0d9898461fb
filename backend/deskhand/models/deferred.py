"""Importing an SDK without the hundreds of typed models that our requests never touch."""

import importlib.util
import os
import sys
from importlib.machinery import PathFinder


def defer_package(name: str) -> None:
    """Register a subpackage now, and run its `__init__` only if one of the names there is asked for.

    Its modules can still be imported one by one, which is all that the SDK itself does with it.
    """
    top, *between, last = name.split(".")
    root = importlib.util.find_spec(top)
    if top in sys.modules or name in sys.modules or root is None or root.origin is None:
        return
    spec = PathFinder.find_spec(name, [os.path.join(os.path.dirname(root.origin), *between)])
    if spec is None or spec.loader is None:
        return
    package, loader = importlib.util.module_from_spec(spec), spec.loader

    def load_and_get(attribute: str) -> object:
        if attribute.startswith("__") and attribute != "__all__":
            raise AttributeError(attribute)
        del package.__dict__["__getattr__"]
        loader.exec_module(package)
        return getattr(package, attribute)

    package.__dict__["__getattr__"] = load_and_get
    sys.modules[name] = package
    if parent := sys.modules.get(name.rpartition(".")[0]):
        setattr(parent, last, package)
