from pathlib import PureWindowsPath

from deskhand.guard.sandbox.container_mounts import inside


def test_a_windows_drive_becomes_a_folder():
    assert inside(PureWindowsPath(r"C:\Users\li\项目 a")) == "/mnt/c/Users/li/项目 a"
    assert inside(PureWindowsPath(r"\\nas\share\a")) == "/mnt/nas/share/a"
