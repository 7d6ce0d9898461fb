"""How well and how fast `find_tools` ranks. Tune on tuning.tsv only: held_out.tsv measures while unread."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.rig import Rig, Row
from deskhand.protocol.messages import ToolSpec

FOLDER = Path(__file__).parents[2] / "tests" / "agent" / "finding"
TARGET = 95

Tools = list[tuple[ToolSpec, str]]


def rows(name: str) -> list[list[str]]:
    lines = (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def catalog() -> Iterator[tuple[ToolSpec, str]]:
    from deskhand.features.mcp import names

    for row in rows("catalog"):
        if row[0]:
            server, title = row
            continue
        _, tool, description = row
        (safe,) = names.safe([tool], names.LONGEST_NAME)
        name = f"{names.prefix(server)}__{safe}"
        spec = ToolSpec(name=name, description=description, parameters={"type": "object", "properties": {}})
        yield spec, f"{server} {title}"


def all_tools() -> Tools:
    from deskhand.agent.schemas import describe
    from deskhand.agent.toolbox import Toolbox
    from deskhand.app import FEATURES

    toolbox = Toolbox([feature.toolset for feature in FEATURES if feature.toolset])
    return [*((describe(tool), tool.keywords) for tool in toolbox.tools() if not tool.listed), *catalog()]


def misses(queries: str, tools: Tools) -> list[str]:
    """Of a set's 100 queries, those whose right tool is not in the top five."""
    from deskhand.agent.ranking import best

    missed = []
    for _, query, right in rows(queries):
        found = [spec.name for spec in best(query, tools, 5)]
        if set(found).isdisjoint(right.split()):
            missed.append(f"{query}: wanted {right}, found {' '.join(found) or 'nothing'}")
    return missed


def measure(rig: Rig) -> Iterator[Row]:
    from deskhand.agent.finding import answer

    tools, spent = all_tools(), []
    for _, query, _ in rows("tuning"):
        start = time.process_time()
        answer(query, tools)
        spent.append(1000 * (time.process_time() - start))
    yield f"The first search of {len(tools)} tools, CPU time", spent[0], "ms"
    yield "A later search, CPU time", median(spent[1:]), "ms"
    yield "The right tool in the top five: the target", TARGET, "%"
    yield "The right tool in the top five: queries used for tuning", 100 - len(misses("tuning", tools)), "%"
    yield "The right tool in the top five: held-out queries", 100 - len(misses("held_out", tools)), "%"
