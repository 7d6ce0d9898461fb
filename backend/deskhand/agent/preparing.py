"""Turning an upload's bytes into an attachment, and handing that to a conversation."""

import os
import shutil
import threading
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Literal
from weakref import WeakValueDictionary

from deskhand.agent import attachments
from deskhand.agent.folder_listing import listing
from deskhand.base.entries import Entry, Unfit, place
from deskhand.base.files import write_atomically
from deskhand.base.limits import UNPACKED_MB, Parcel, check_parcels
from deskhand.base.problems import Problem
from deskhand.base.staging import Staged, Staging, fresh_name, unfit_folder
from deskhand.protocol.messages import Attachment
from deskhand.protocol.resources import RunRequest

# Text packs about tenfold and repetitive logs a hundredfold. Deflate's utmost, a bomb's, is a thousandfold.
MOST_GROWTH = 200
HARMLESS_BYTES = 100 * 10**6
_locks: "WeakValueDictionary[Path, threading.Lock]" = WeakValueDictionary()


def kind_of(parcel: Parcel) -> Literal["file", "folder", "archive"]:
    """By name, since an Office document is a ZIP file too."""
    if parcel.files is not None:
        return "folder"
    return "archive" if parcel.name.lower().endswith(".zip") else "file"


def content(staged: Staged) -> Path:
    return staged.folder / "content"


def finished(staged: Staged) -> Attachment | None:
    record = staged.folder / "attachment.json"
    return Attachment.model_validate_json(record.read_bytes()) if record.exists() else None


def _record(staged: Staged, attachment: Attachment) -> Attachment:
    write_atomically(staged.folder / "attachment.json", attachment.model_dump_json().encode())
    staged.data.unlink(missing_ok=True)
    return attachment


def finish(staged: Staged) -> Attachment:
    with _locks.setdefault(staged.folder, threading.Lock()):
        if attachment := finished(staged):
            return attachment
        if not staged.data.exists() or staged.data.stat().st_size != staged.parcel.size:
            raise staged.mismatch()
        attachments.remove(content(staged))  # what a process that died had begun
        return _record(staged, _prepared(staged))


def _prepared(staged: Staged) -> Attachment:
    parcel, kind, target = staged.parcel, kind_of(staged.parcel), content(staged)
    name = parcel.name
    if parcel.is_image:
        image = attachments.keep(staged.folder, name, staged.data.read_bytes())
        (staged.folder / image.file).rename(target)
        return image
    if kind == "file":
        with staged.data.open("r+b") as file:
            os.fsync(file.fileno())
        staged.data.rename(target)
        return Attachment(name=name, file=staged.id, media_type="application/octet-stream", size=parcel.size)
    if kind == "archive":
        from deskhand.base.archives import unzip

        most_bytes = min(UNPACKED_MB * 10**6, max(HARMLESS_BYTES, MOST_GROWTH * parcel.size))
        unzip(staged.data, name, target, most_bytes)
    else:
        _split(staged)
    files, size, text = listing(target)
    folder = fresh_name(name[: -len(".zip")] if kind == "archive" else name)
    return Attachment(
        name=name, file=folder, media_type="inode/directory", kind=kind, size=size, files=files, listing=text
    )


def _split(staged: Staged) -> None:
    parcel = staged.parcel
    with staged.data.open("rb") as data:
        entries = [Entry(path, size, opened=lambda: nullcontext(data)) for path, size in parcel.files or ()]
        try:
            place(entries, content(staged), parcel.size)
        except Unfit as why:
            raise unfit_folder(parcel.name, why) from why


def stage_again(staging: Staging, folder: Path, sent: Attachment) -> Staged:
    """A copy of what an earlier message had, which met the limits then."""
    staged = staging.begin(Parcel(sent.name, 0))
    try:
        attachments.copy(folder / sent.file, content(staged))
    except FileNotFoundError as error:
        staging.discard([staged.id])
        raise Problem(
            f"The attachment {sent.name} was discarded; rewind, and attach it again.",
            f"附件 {sent.name} 已被清除，请回退后重新附加。",
        ) from error
    _record(staged, sent.model_copy(update={"file": fresh_name(sent.file.partition("-")[2])}))
    return staged


def take(staging: Staging, request: RunRequest, folder: Path) -> list[Attachment]:
    """Moves all of a request's files into a conversation's folder or, if one is refused, none."""
    staged = list(map(staging.get, dict.fromkeys(request.uploads)))
    parcels = [Parcel(upload.name, len(upload.data)) for upload in request.attachments]
    check_parcels([*(one.parcel for one in staged), *parcels])
    inline: list[Staged] = []
    try:
        for parcel, upload in zip(parcels, request.attachments, strict=True):
            inline.append(staging.begin(parcel))
            inline[-1].write(0, upload.data)
        kept = _move([*staged, *inline], folder)
    finally:
        staging.discard(one.id for one in inline)
    staging.discard(request.uploads)
    return kept


def _move(staged: Sequence[Staged], folder: Path) -> list[Attachment]:
    kept = list(map(finish, staged))
    folder.mkdir(parents=True, exist_ok=True)
    for one, attachment in zip(staged, kept, strict=True):
        shutil.move(content(one), folder / attachment.file)
    return kept
