"""Attaching a large file, a folder of many files and an archive."""

import io
import os
import zipfile
from collections.abc import Iterator
from functools import partial

from benchmarks.rig import Backend, Rig, Row, milliseconds

PIECE = 4 * 2**20
FILES = 5000


def _upload(backend: Backend, data: bytes, **announced: object) -> None:
    id = backend.post("/uploads", size=len(data), **announced)["id"]
    for offset in range(0, len(data), PIECE):
        piece = data[offset : offset + PIECE]
        backend.http.put(f"/api/uploads/{id}?offset={offset}", content=piece).raise_for_status()
    backend.post(f"/uploads/{id}/finish")


def measure(rig: Rig) -> Iterator[Row]:
    paths, text = [f"part {n // 100}/报告 {n}.txt" for n in range(FILES)], os.urandom(1000).hex().encode()
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        for path in paths:
            zipped.writestr(path, text)
    files = [{"path": path, "size": len(text)} for path in paths]
    with rig.serving() as backend:
        _upload(backend, text, name="warm.txt")
        before = backend.process.memory_info().rss
        large = partial(_upload, backend, bytes(200 * 10**6), name="large.bin")
        yield "Upload a 200 MB file", milliseconds(large, 3), "ms"
        yield (
            "The backend's growth from those uploads",
            (backend.process.memory_info().rss - before) / 1e6,
            "MB",
        )
        folder = partial(_upload, backend, text * FILES, name="folder", files=files)
        yield f"Upload a folder of {FILES:,} files", milliseconds(folder, 3), "ms"
        unpack = partial(_upload, backend, archive.getvalue(), name="archive.zip")
        yield f"Upload and unpack a ZIP of {FILES:,} files", milliseconds(unpack, 3), "ms"
        refused = partial(backend.http.post, "/api/uploads", json={"name": "film.mp4", "size": 5 * 10**9})
        yield "Refuse a 5 GB file", milliseconds(refused), "ms"
