"""For `deskhand doctor`: the SDK is here, the shipped plugins are sound, and a Python part can load."""

from deskhand.base.problems import Problem
from deskhand.features.plugins import importing, manifest, pages, service, shelf, view


def check() -> str:
    assert all(map(callable, (view.show, service.settings_of)))
    if not (pages.SDK / "deskhand.js").is_file():
        raise Problem(
            "The plugin SDK is missing; install Deskhand again.", "缺少插件 SDK，请重新安装 Deskhand。"
        )
    ids = [manifest.read(folder).id for folder in shelf.shipped().values()]
    with importing.Sources(pages.SDK, {"one.py": b"from .two import TWO", "two.py": b"TWO = 2"}) as sources:
        assert sources.load("one.py").TWO == 2
    return ", ".join(["SDK", *ids])
