"""What a provider's trouble costs beyond the waits that it asks for."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.model import calls
from benchmarks.rig import Rig, Row

BUSY = b'data: {"error": {"code": 503, "message": "Busy"}}\n\n'


def measure(rig: Rig) -> Iterator[Row]:
    def first_gap_ms(*script: bytes) -> float:
        rig.run(*script)
        return rig.model.gaps_ms[0]

    yield "An error to the first retry", median(first_gap_ms(BUSY) for _ in range(5)), "ms"
    (Path(rig.environment["DESKHAND_HOME"]) / "config.toml").write_text(
        '[roles]\nfallbacks = ["openai/spare"]\n[models."openai/instant"]\nretries = 0\n'
    )
    yield "The last error to the fallback's request", median(first_gap_ms(BUSY) for _ in range(5)), "ms"
    for number in range(50):
        (rig.work / f"{number}.txt").write_text("river stone cloud paper light\n" * 68)
    rig.run(BUSY, *[calls("read_file", path=f"{number}.txt") for number in range(50)])
    yield "Step overhead on a fallback", median(rig.model.gaps_ms[1:]), "ms"
