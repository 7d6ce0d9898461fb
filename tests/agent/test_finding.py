"""How well `find_tools` ranks. Tune on tuning.tsv only: held_out.tsv measures while nobody studies it."""

from collections import Counter
from pathlib import Path

import pytest

from deskhand.agent.ranking import best
from deskhand.agent.schemas import describe
from deskhand.agent.toolbox import Toolbox
from deskhand.app import FEATURES
from deskhand.features.mcp import names
from deskhand.protocol.messages import ToolSpec

FOLDER = Path(__file__).parent / "finding"


def rows(name):
    lines = (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def catalog():
    for row in rows("catalog"):
        if row[0]:
            server, title = row
            continue
        _, tool, description = row
        (safe,) = names.safe([tool], names.LONGEST_NAME)
        name = f"{names.prefix(server)}__{safe}"
        spec = ToolSpec(name=name, description=description, parameters={"type": "object", "properties": {}})
        yield spec, f"{server} {title}"


@pytest.fixture(scope="module")
def tools():
    toolbox = Toolbox([feature.toolset for feature in FEATURES if feature.toolset])
    return [*((describe(tool), tool.keywords) for tool in toolbox.tools() if not tool.listed), *catalog()]


def test_the_yardstick_is_whole(tools):
    assert len({spec.name for spec, _ in catalog()}) == 500
    tuning, held_out = rows("tuning"), rows("held_out")
    for queries in (tuning, held_out):
        assert Counter(language for language, _, _ in queries) == {"en": 50, "zh": 50}
    assert len({query for _, query, _ in tuning + held_out}) == 200
    labels = {name for _, _, right in tuning + held_out for name in right.split()}
    unknown = labels - {spec.name for spec, _ in tools}
    assert not unknown


@pytest.mark.parametrize("queries", ["tuning", "held_out"])
def test_the_right_tool_is_in_the_top_five_for_95_of_100_queries(tools, queries):
    hits, misses = Counter(), []
    for language, query, right in rows(queries):
        found = [spec.name for spec in best(query, tools, 5)]
        if set(found) & set(right.split()):
            hits[language] += 1
        elif queries == "tuning":
            misses.append(f"{query}: wanted {right}, found {' '.join(found) or 'nothing'}")
    score = f"{queries}: {hits.total()} of 100 (English {hits['en']} of 50, Chinese {hits['zh']} of 50)"
    print(score, *misses, sep="\n")
    if hits.total() < 95:
        # A traceback could show a held-out query.
        pytest.fail(score, pytrace=False)
