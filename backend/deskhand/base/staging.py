"""Uploads on the disk, from their first byte until a message takes them. The CLI writes here too."""

import contextlib
import json
import os
import re
import shutil
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from deskhand.base.entries import Unfit, one_line, parts_of
from deskhand.base.limits import Parcel, check_parcels
from deskhand.base.problems import NotFound, Problem

KEPT_DAYS = 7
_ID = re.compile(r"[0-9a-f]{8}-[\w.-]{0,70}")


def fresh_name(name: str) -> str:
    safe = re.sub(r"[^\w.-]+", "_", name)[-55:].rstrip(".")
    return f"{os.urandom(4).hex()}-{safe}"


def unfit_folder(name: str, why: Unfit) -> Problem:
    return Problem(f"{name} cannot be attached: {why.en}.", f"无法附加 {name}：{why.zh}。")


class Staged:
    """`data` is the bytes as they arrive: a file's, or those of a folder's files one after another."""

    def __init__(self, folder: Path) -> None:
        self.id = folder.name
        self.folder = folder
        self.data = folder / "data"
        self.parcel = Parcel(**json.loads((folder / "parcel.json").read_bytes()))

    def write(self, offset: int, piece: bytes) -> None:
        """A piece may be sent again, but leaves no gap."""
        try:
            with self.data.open("r+b") as file:
                if offset > file.seek(0, os.SEEK_END) or offset + len(piece) > self.parcel.size:
                    raise self.mismatch()
                file.seek(offset)
                file.write(piece)
        except FileNotFoundError as error:
            raise self.mismatch() from error

    def mismatch(self) -> Problem:
        name = self.parcel.name
        return Problem(
            f"What arrived of {name} is not the size that was announced; attach it again.",
            f"收到的 {name} 与声明的大小不符，请重新附加。",
        )


class Staging:
    def __init__(self, user_folder: Path) -> None:
        self._folder = user_folder / "uploads"

    def begin(self, parcel: Parcel, beside: Sequence[str] = ()) -> Staged:
        """`beside` names the uploads that are meant for the same message."""
        parcel = replace(parcel, name=one_line(parcel.name))
        check_parcels([*(self.get(id).parcel for id in beside if self._has(id)), parcel])
        try:
            for path, _ in parcel.files or ():
                parts_of(path)
        except Unfit as why:
            raise unfit_folder(parcel.name, why) from why
        self.sweep()
        folder = self._folder / fresh_name(parcel.name)
        folder.mkdir(parents=True)
        (folder / "data").touch()
        (folder / "parcel.json").write_text(json.dumps(vars(parcel)), encoding="ascii")
        return Staged(folder)

    def _has(self, id: str) -> bool:
        return bool(_ID.fullmatch(id)) and os.path.isfile(self._folder / id / "parcel.json")

    def get(self, id: str) -> Staged:
        """Which also counts as a sign that it is still wanted."""
        if not self._has(id):
            name = one_line(id.partition("-")[2] or id)[:70]
            raise NotFound(
                f"The upload {name} is no longer here; attach it again.",
                f"上传的 {name} 已不存在，请重新附加。",
            )
        os.utime(self._folder / id)
        return Staged(self._folder / id)

    def discard(self, ids: Iterable[str]) -> None:
        for id in filter(_ID.fullmatch, ids):
            shutil.rmtree(self._folder / id, ignore_errors=True)

    def sweep(self) -> None:
        oldest = time.time() - KEPT_DAYS * 24 * 3600
        for folder in self._folder.glob("*"):
            with contextlib.suppress(FileNotFoundError):
                if folder.stat().st_mtime < oldest:
                    self.discard([folder.name])
