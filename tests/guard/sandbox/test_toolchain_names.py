"""Each toolchain is listed once, under a name that its user knows."""

import pytest

from deskhand.guard.sandbox.toolchains import find_toolchains


def listed(home, folders):
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    return find_toolchains({"HOME": str(home)}, folders)


@pytest.mark.parametrize("place", ["user/.pyenv", "another/.pyenv", "shared/pyenv"])
def test_pyenv_has_one_switch_wherever_it_is(tmp_path, user_home, place):
    root = user_home.parent / place
    parts = (
        "versions/3.11.7/bin",
        "libexec",
        "plugins/build/bin",
        "plugins/virtualenv/shims",
        "shims",
        "bin",
    )
    (only,) = listed(user_home, [root / part for part in parts])
    assert (only.name, only.paths[0], only.variables["PYENV_ROOT"]) == ("pyenv", root, str(root))


def test_names_say_whose_folder_it_is(user_home):
    parts = ("brew/bin", "brew/sbin", "node/20.1.0/bin", ".local/bin", "bin", "shop/.venv/bin", "tool/shims")
    found = listed(user_home, [user_home / part for part in parts])
    names = ["brew", "node 20.1.0", "~/.local/bin", "~/bin", "shop venv", "tool"]
    assert [each.name for each in found] == names
    assert found[0].places == [user_home / "brew/bin", user_home / "brew/sbin"]


def test_namesakes_are_told_apart(user_home):
    found = listed(user_home, [user_home / "a/go/bin", user_home / "b/go/bin"])
    assert [each.name for each in found] == [f"go ({user_home / name})" for name in "ab"]
