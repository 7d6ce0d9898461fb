"""How well `find_tools` ranks. Tune on tuning.tsv only: held_out.tsv measures while nobody studies it."""

import importlib
from collections import Counter
from pathlib import Path

import pytest

from deskhand.agent.ranking import best
from deskhand.protocol.messages import ToolSpec

HELD_OUT_REACHED = 90
ROOM_FOR_NEW_TOOLS = 2


@pytest.fixture(scope="module")
def yardstick():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "scripts")
        return importlib.import_module("benchmarks.finding")


@pytest.fixture(scope="module")
def tools(yardstick):
    return yardstick.all_tools()


def test_the_yardstick_is_whole(yardstick, tools):
    assert len({spec.name for spec, _ in yardstick.catalog()}) == 500
    tuning, held_out = yardstick.rows("tuning"), yardstick.rows("held_out")
    for queries in (tuning, held_out):
        assert Counter(language for language, _, _ in queries) == {"en": 50, "zh": 50}
    assert len({query for _, query, _ in tuning + held_out}) == 200
    labels = {name for _, _, right in tuning + held_out for name in right.split()}
    unknown = labels - {spec.name for spec, _ in tools}
    assert not unknown


def test_the_right_tool_is_in_the_top_five_for_95_of_100_tuning_queries(yardstick, tools):
    misses = yardstick.misses("tuning", tools)
    assert 100 - len(misses) >= yardstick.TARGET, "\n".join(misses)


def test_the_held_out_score_stays_near_the_one_reached_which_is_short_of_the_target(yardstick, tools):
    # Only the count, since a failure would show the queries.
    score = 100 - len(yardstick.misses("held_out", tools))
    print(f"held out: {score} of 100")
    assert score >= HELD_OUT_REACHED - ROOM_FOR_NEW_TOOLS


@pytest.mark.parametrize(
    ("query", "wrong", "right"),
    [
        ("production", "get_product", "get_production"),
        ("stack trace", "get_trace", "get_stacktrace"),
        ("oncall", "get_call", "who_is_on_call"),
        ("turn the lamp off", "light_turn_on", "light_turn_off"),
        ("give the customer their money back", "get_customer", "create_refund"),
        ("退个款", "get_payment", "create_refund"),
        ("labels", "delete_label", "get_label"),
    ],
)
def test_a_query_finds_what_it_means_however_it_is_put(query, wrong, right):
    names = [wrong, right, "list_customers", "find_customer"]
    specs = [(ToolSpec(name=f"shop__{name}", description="", parameters={}), "") for name in names]
    assert best(query, specs, 1)[0].name == f"shop__{right}"


@pytest.mark.parametrize(
    "query", ["", " ", "the of", "🙂", "\ud800", "删" * 100_000, "a " * 100_000], ids=range(7)
)
def test_any_query_gets_an_answer(tools, query):
    assert len(best(query, tools, 5)) <= 5
    assert best(query, [], 5) == []
