"""Previews of a 50 MB log, table and single line."""

from collections.abc import Iterator
from functools import partial

from benchmarks.rig import Backend, Rig, Row, milliseconds

SIZE = 50_000_000
FILES = {
    "big.log": ("log", "2026-03-01 12:00:00 INFO river stone cloud paper light\n"),
    "big.csv": ("CSV", '1042,river,"stone, cloud",季度报告,2026-03-01,19.90\n'),
    "line.txt": ("line", "river stone cloud "),
}


def _ask(backend: Backend, id: str, name: str, route: str, **query: int) -> int:
    asked: dict[str, str | int] = {"path": name, "table": name.endswith(".csv"), **query}
    answer = (
        backend.http.get(f"/api/conversations/{id}/preview/{route}", params=asked).raise_for_status().json()
    )
    return answer if isinstance(answer, int) else len(answer["rows"])


def measure(rig: Rig) -> Iterator[Row]:
    for name, (_, text) in FILES.items():
        (rig.work / name).write_bytes(text.encode() * (SIZE // len(text.encode())))
    rig.run()
    with rig.serving() as backend:
        id = backend.get("/conversations")[0]["id"]
        for (kind, _), ms in zip(
            FILES.values(), rig.in_chromium("previewing.mjs", *FILES) or (), strict=False
        ):
            yield f"Preview a 50 MB {kind}, click to painted rows", ms, "ms"
        before = backend.process.memory_info().rss
        for name, (kind, _) in FILES.items():
            (rig.work / name).touch()  # so that nothing is known of it
            ask = partial(_ask, backend, id, name)
            yield f"First rows of a 50 MB {kind}, HTTP", milliseconds(partial(ask, "rows"), 1), "ms"
            yield (
                f"Count the rows of the {kind}, after the first paint",
                milliseconds(partial(ask, "count"), 1),
                "ms",
            )
            yield (
                f"Jump to the end of the {kind}",
                milliseconds(partial(ask, "rows", start=ask("count") - 100)),
                "ms",
            )
        yield (
            "Backend memory added by all three",
            max(0, backend.process.memory_info().rss - before) / 1e6,
            "MB",
        )
