"""Making and comparing trees of files, independently of the checkpoints."""

import hashlib
import os
import stat
import subprocess

GIT = "git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false -c gc.auto=0"


def sh(folder, command):
    return subprocess.run(["sh", "-ec", command], cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def tree(folder, *, times=False):
    """Every path's kind, mode and content."""
    found = {}
    for parent, folders, files in os.walk(folder):
        for path in (os.path.join(parent, name) for name in folders + files):
            status, content = os.lstat(path), None
            if stat.S_ISLNK(status.st_mode):
                content = os.readlink(path)
            elif stat.S_ISREG(status.st_mode):
                with open(path, "rb") as file:
                    content = hashlib.file_digest(file, "sha1").hexdigest()
            modified = status.st_mtime_ns if times and content else None
            found[os.path.relpath(path, folder)] = stat.filemode(status.st_mode), content, modified
    return found
