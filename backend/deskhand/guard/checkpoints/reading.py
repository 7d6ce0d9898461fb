"""Turning one file, link or pipe into an entry."""

import os
import stat
from typing import Literal

from deskhand.base.beneath import NO_FOLLOW
from deskhand.guard.checkpoints.contents import Intake, digest_of
from deskhand.guard.checkpoints.loans import READ, lacks, set_mode
from deskhand.guard.checkpoints.reasons import Uncoverable
from deskhand.guard.checkpoints.versions import FILE, LINK, PIPE, Entry, entry_of, is_settled, mark_of

# Before a step a file is copied or it is unprotected. Afterwards, naming its content is enough for undo.
Keep = Literal["must", "try", "no"]

OPEN = os.O_RDONLY | NO_FOLLOW | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
# Windows: offline, recall on open, recall on data access. macOS: dataless.
CLOUD_ATTRIBUTES, CLOUD_FLAGS = 0x1000 | 0x40000 | 0x400000, 0x40000000


def is_placeholder(status: os.stat_result) -> bool:
    """Reading one would download it, or give nothing."""
    attributes, flags = getattr(status, "st_file_attributes", 0), getattr(status, "st_flags", 0)
    return bool(attributes & CLOUD_ATTRIBUTES or flags & CLOUD_FLAGS)


def is_junction(status: os.stat_result) -> bool:
    return getattr(status, "st_reparse_tag", 0) == 0xA0000003


class Reader:
    """One that may `insist` reads the user's files even if their mode forbids it."""

    def __init__(self, intake: Intake, keep: Keep, *, insist: bool) -> None:
        self.intake = intake
        self.insist = insist
        self._keep = keep

    def read(self, name: str, folder: int | None, status: os.stat_result, now: int) -> Entry | None:
        """None for a socket or a device, which hold nothing. `now` is from before `status` was taken."""
        mark = mark_of(status) if is_settled(status, now) else None
        if stat.S_ISREG(status.st_mode):
            digest, kept = self._file(name, folder, status)
            return entry_of(FILE, status, digest, mark if kept else None)
        if stat.S_ISLNK(status.st_mode):
            digest, kept = self._link(os.fsencode(os.readlink(name, dir_fd=folder)))
            return entry_of(LINK, status, digest, mark if kept else None)
        return entry_of(PIPE, status, mark=mark) if stat.S_ISFIFO(status.st_mode) else None

    def _link(self, target: bytes) -> tuple[str, bool]:
        if self._keep != "no":
            try:
                return self.intake.take_bytes(target), True
            except Uncoverable:
                if self._keep == "must":
                    raise
        return digest_of(target), False

    def _file(self, name: str, folder: int | None, status: os.stat_result) -> tuple[str, bool]:
        if is_placeholder(status):
            raise Uncoverable("placeholder")
        source = self._open(name, folder, status)
        try:
            if self._keep != "no":
                try:
                    return self.intake.take(source, status.st_size), True
                except (Uncoverable, OSError):
                    if self._keep == "must":
                        raise
            return self.intake.hash(source), False
        finally:
            os.close(source)

    def _open(self, name: str, folder: int | None, status: os.stat_result) -> int:
        if not (self.insist and lacks(status, READ)):
            return os.open(name, OPEN, dir_fd=folder)
        set_mode(name, folder, stat.S_IMODE(status.st_mode) | READ)
        try:
            return os.open(name, OPEN, dir_fd=folder)
        finally:
            set_mode(name, folder, stat.S_IMODE(status.st_mode))
