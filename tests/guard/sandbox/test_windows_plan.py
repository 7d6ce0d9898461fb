"""The permissions that Windows would be asked for. Nothing here sets them."""

import pytest

from deskhand.base.problems import Problem
from deskhand.guard.sandbox.layout import Area, Layout
from deskhand.guard.sandbox.windows_plan import Change, changed, plan, without

SID = "S-1-15-2-1-2-3-4-5-6-7"
OWN = "(D;;FW;;;BG)(A;OICI;FA;;;BA)"
INHERITED = "(A;OICIID;FA;;;SY)(A;OICIID;0x1200a9;;;AC)(A;ID;FA;;;S-1-5-21-1-2-3-1001)"
DACL = f"D:AI{OWN}{INHERITED}"


def planned(user, **areas):
    for name in areas:
        if "absent" not in name:
            (user / name).mkdir(parents=True, exist_ok=True)
    layout = Layout(user, user, user, [Area(user / name, access) for name, access in areas.items()])
    return [(each.path.relative_to(user).as_posix(), each.access, each.sealed) for each in plan(layout, user)]


def test_seals_come_before_the_grant_that_they_keep_out(tmp_path):
    areas = {"work": "write", "work/.git": "read", "work/deploy/.ssh": "hidden"}
    assert planned(tmp_path, **areas) == [
        ("work/deploy/.ssh", "hidden", True),
        ("work/.git", "read", True),
        ("work", "write", False),
    ]


def test_only_what_must_change_is_touched(tmp_path):
    areas = {".ssh": "hidden", "work": "write", "work/src": "write", "work/absent": "read"}
    assert planned(tmp_path, **areas) == [("work", "write", False)]


def test_a_whole_home_folder_is_refused(tmp_path):
    with pytest.raises(Problem, match="choose a folder inside it"):
        planned(tmp_path, **{".": "read"})


def test_a_grant_is_one_entry_and_taking_it_back_restores_the_rest(tmp_path):
    granted = changed(DACL, Change(tmp_path, "write", False, False), SID, folder=True)
    assert granted == f"D:AI{OWN}(A;OICI;0x1301bf;;;{SID}){INHERITED}"
    assert without(granted, SID) == DACL
    assert without(granted, SID[:-2]) == granted


@pytest.mark.parametrize(("access", "entry"), [("hidden", ""), ("read", f"(A;;0x1200a9;;;{SID})")])
def test_a_seal_keeps_peoples_rights_and_drops_every_containers(tmp_path, access, entry):
    sealed = changed(
        DACL + "(A;ID;FA;;;S-1-15-2-9-9)", Change(tmp_path, access, True, False), SID, folder=False
    )
    assert sealed == f"D:PAI{OWN}(A;OICI;FA;;;SY)(A;;FA;;;S-1-5-21-1-2-3-1001){entry}"


@pytest.mark.parametrize("dacl", ["D:NO_ACCESS_CONTROL", ""])
def test_a_drive_without_permissions_is_refused(tmp_path, dacl):
    with pytest.raises(Problem, match="NTFS"):
        changed(dacl, Change(tmp_path, "write", False, False), SID, folder=True)


def test_two_sandboxes_share_a_folder_unless_either_seals_part_of_it(tmp_path):
    grant, seal = (
        Change(tmp_path / "a", "write", False, False),
        Change(tmp_path / "a/.git", "read", True, False),
    )
    assert not grant.clashes(grant)
    assert grant.clashes(seal)
    assert seal.clashes(grant)
    assert not seal.clashes(Change(tmp_path / "b", "write", False, False))
