import random
import tomllib
from datetime import date, timedelta

import pytest

from deskhand.base.problems import Problem
from deskhand.base.tables import conversations, usage, users
from deskhand.features.usage.report import GROUPED_BY, SUMS
from support.mock_model import call

PRICED = '\n[models."openai/mock".price]\ninput = 1000\noutput = 2000\n'


def day(back):
    return (date.today() - timedelta(back)).isoformat()


def execute(desk, statement):
    async def write():
        await desk.local.runs.installation.database.run(lambda connection: connection.execute(statement))

    desk.local.wait(write())


def record(desk, **row):
    keys = {"conversation": "c", "run": "r", "day": day(0), "model": "a/b", "purpose": "step", "tool": ""}
    execute(
        desk, usage.insert().values(keys | dict.fromkeys(SUMS, 0) | {"owner": "owner", "requests": 1} | row)
    )


def report(desk, by="day", **query):
    return desk.local.call("GET", f"/usage?by={by}" + "".join(f"&{k}={v}" for k, v in query.items()))


def column(found, name):
    return [row[name]["en"] if name == "label" else row[name] for row in found["rows"]]


def change(desk, **changes):
    return desk.local.call("PATCH", "/budget", changes)


def test_a_run_is_reported_as_its_receipt_says_and_shared_among_its_tools(desk, home):
    home.settings.write_text(home.settings.read_text() + PRICED)
    calls = [call("glob", pattern="*"), call("grep", pattern="a")]
    transcript = desk.run({"calls": calls}, {"text": "Done"})

    steps = [row for row in report(desk, "tool")["rows"] if row["purpose"] == "step"]
    assert [(row["label"]["en"], row["requests"], row["input"], row["cached"]) for row in steps] == [
        ("Answers", 1, 100, 40),
        ("glob", 0.5, 50, 20),
        ("grep", 0.5, 50, 20),
    ]
    assert sum(row["cost"] for row in steps) == pytest.approx(transcript.of("receipt")[0]["cost"]) == 0.24
    (row,) = report(desk, "conversation")["rows"]
    assert (row["key"], row["can_open"]) == (transcript.conversation, True)


def test_every_grouping_adds_up_to_what_the_period_holds(desk):
    chance = random.Random(4)
    rows = [
        {
            "conversation": chance.choice("abcde"),
            "run": str(number),
            "day": day(chance.randrange(14)),
            "model": chance.choice(["a/x", "b/y"]),
            "tool": chance.choice(["", "grep", "shell"]),
            "owner": chance.choice(["owner", "gone"]),
            "input": chance.randrange(1, 10**6),
            "dollars": chance.random(),
        }
        for number in range(60)
    ]
    for row in rows:
        record(desk, **row)
    change(desk, currency="CNY", yuan_per_dollar=8)
    within = [row for row in rows if row["day"] >= day(6)]
    for by in GROUPED_BY:
        found = report(desk, by, days=7)
        assert sum(column(found, "input")) == found["total"]["input"] == sum(row["input"] for row in within)
        assert sum(column(found, "cost")) == pytest.approx(8 * sum(row["dollars"] for row in within))
        assert by == "day" or column(found, "cost") == sorted(column(found, "cost"), reverse=True)
    first = report(desk, "tool", days=7, limit=1)
    assert (len(first["rows"]), first["more"], first["total"]["input"]) == (1, 2, found["total"]["input"])


def test_days_without_usage_are_listed_in_their_place(desk):
    record(desk, day=day(1), input=200, cached=50, dollars=2)
    found = report(desk, days=3)
    assert column(found, "key") == [day(2), day(1), day(0)]
    assert (column(found, "cost"), column(found, "cache_hit_rate")) == ([0, 2, 0], [None, 0.25, None])


def test_unpriced_usage_is_never_shown_as_free(desk):
    record(desk, model="paid", input=10, dollars=1)
    record(desk, model="unknown", input=100 / 3, output=10 / 3, unpriced_tokens=110 / 3)
    record(desk, model="free", input=20)
    record(desk, model="uncounted")
    found = report(desk, "model")
    costs = dict(zip(column(found, "key"), column(found, "cost"), strict=True))
    assert costs == {"paid": 1, "unknown": None, "free": 0, "uncounted": None}
    assert (found["total"]["cost"], found["total"]["unpriced_tokens"]) == (1, 37)


def test_titles_summaries_and_decisions_are_named_beside_the_tools(desk):
    for dollars, purpose in enumerate(("decision", "summary", "title")):
        record(desk, purpose=purpose, dollars=dollars)
    record(desk, tool="title", dollars=9)
    assert column(report(desk, "tool"), "label") == ["title", "Titles", "Summaries", "Decisions"]


def test_only_an_administrator_sees_others_usage_or_changes_budgets(desk):
    execute(desk, users.insert().values(id="u2", name="Mei", role="member"))
    theirs = {"id": "theirs", "owner": "u2", "title": "Private", "workspace": "/", "status": "done"}
    execute(desk, conversations.insert().values(**theirs, created_at=0, updated_at=0, epoch=0))
    record(desk, conversation="theirs", owner="u2", dollars=2)
    record(desk, conversation="gone", dollars=1)

    assert column(report(desk, "user"), "label") == ["Mei", "owner"]
    found = report(desk, "conversation")
    assert column(found, "label") == ["A conversation of Mei's", "Deleted conversation"]
    assert column(found, "can_open") == [False, False]
    assert desk.local.call("GET", "/budget")["today"]["cost"] == 1

    execute(desk, users.update().values(role="member"))
    assert [report(desk, by)["total"]["cost"] for by in GROUPED_BY] == [1] * 5
    budgets = desk.local.call("GET", "/budget")
    assert not budgets["offer"]
    assert not budgets["can_change"]
    with pytest.raises(Problem, match="ask an administrator"):
        change(desk, day={"money": 100})


@pytest.mark.parametrize(
    "written",
    [
        "[budget]\n# mine\n[budget.day]\nmoney = 5 # enough\ntokens = 9\n\n[undo]\nkeep_days = 3\n",
        "[budget]\n# mine\nday = { money = 5, tokens = 9 } # enough\n[undo]\nkeep_days = 3\n",
        "# mine\nbudget.day.money = 5 # enough\nbudget.day.tokens = 9\n[undo]\nkeep_days = 3\n",
        "# mine\nbudget = { day = { money = 5, tokens = 9 } } # enough\n[undo]\nkeep_days = 3\n",
        "[budget.day]\n# mine\nmoney = 5 # enough\ntokens = 9\n[undo]\nkeep_days = 3\n[budget.run]\n",
    ],
)
def test_changing_budgets_keeps_comments_however_the_file_is_written(desk, home, written):
    home.settings.write_text(written)
    change(desk, yuan_per_dollar=7.5, day={"money": 6, "tokens": None}, run={"money": 1, "tokens": None})
    text = home.settings.read_text()
    assert "# mine" in text
    assert "# enough" in text
    assert tomllib.loads(text) == {
        "budget": {"yuan_per_dollar": 7.5, "day": {"money": 6}, "run": {"money": 1}},
        "undo": {"keep_days": 3},
    }


def test_limits_keep_their_worth_in_another_currency(desk):
    change(desk, currency="CNY", run={"money": 14, "tokens": 9}, day={"money": 70})
    budgets = change(desk, currency="USD", day={"money": 20})
    assert (budgets["run"], budgets["day"]["money"]) == ({"money": 2, "tokens": 9}, 20)


def test_budgets_are_offered_until_they_are_set_or_declined(desk):
    assert desk.local.call("GET", "/budget")["offer"]
    declined = change(desk)
    assert not declined["offer"]
    assert declined["day"] == declined["run"] == {"money": None, "tokens": None}


@pytest.mark.parametrize("changes", [{"day": {"money": 0}}, {"run": {"tokens": 1.5}}, {"currency": "EUR"}])
def test_a_senseless_budget_is_refused_and_nothing_is_written(desk, home, changes):
    before = home.settings.read_text()
    with pytest.raises(Problem, match="not valid"):
        change(desk, **changes)
    assert home.settings.read_text() == before
