import json

import pytest

from deskhand.agent.conversations import Conversations
from deskhand.protocol.resources import RunRequest
from support.mock_model import step

LOOK = step("glob", pattern="*")
# Each reply of the mock has ten tokens of output, and so costs ten cents.
PRICED = '[models."openai/mock"]\nprice = { input = 0, output = 10000 }\n'


@pytest.fixture
def settings(home, model):
    return lambda text: home.settings.write_text(home.settings.read_text() + text)


def paused(run):
    request = run[-1]["request"]
    return request["kind"], request["scope"], request["unit"], round(request["spent"], 2)


def test_a_run_pauses_at_its_budget_and_goes_on_for_as_much_again(desk, settings):
    settings(PRICED + "[budget.run]\nmoney = 0.25\n")
    run = desk.run(*[LOOK] * 20)
    assert (paused(run), len(desk.model.requests)) == (("budget", "run", "USD", 0.3), 3)
    assert desk.resume(run).status == "waiting"
    more = desk.answer(run)
    assert (paused(more), len(desk.model.requests)) == (("budget", "run", "USD", 0.6), 6)
    ended = desk.answer(more, accept=False)
    assert (ended.status, round(ended.of("receipt")[0]["cost"], 2)) == ("stopped", 0.6)


def test_a_budget_that_is_met_exactly_allows_no_more(desk, settings):
    settings(PRICED.replace("10000", "25000") + "[budget.run]\nmoney = 0.5\n")
    assert paused(desk.run(*[LOOK] * 20))[3] == 0.5


def test_the_days_budget_spans_conversations_and_counts_in_yuan(desk, settings):
    settings(PRICED + '[budget]\ncurrency = "CNY"\nyuan_per_dollar = 7\nday = { money = 2 }\n')
    assert desk.run(LOOK, {"text": "Done"}).status == "done"
    assert paused(desk.run(LOOK, LOOK)) == ("budget", "day", "CNY", 2.1)


def test_a_request_whose_input_alone_would_pass_the_budget_is_not_sent(desk, settings):
    settings(PRICED.replace("input = 0", "input = 100"))
    run = desk.run(prompt="word " * 50_000, budget={"money": 1})
    assert (paused(run), desk.model.requests) == (("budget", "run", "USD", 0), [])
    assert desk.answer(run).status == "done"


def test_an_unpriced_model_that_reports_no_usage_is_still_bounded_in_tokens(desk):
    call = {"index": 0, "id": "a", "function": {"name": "glob", "arguments": '{"pattern": "*"}'}}
    silent = {"events": [{"choices": [{"delta": {"tool_calls": [call]}, "finish_reason": "tool_calls"}]}]}
    run = desk.run(*[silent] * 20, budget={"tokens": 10_000})
    assert paused(run)[:3] == ("budget", "run", "tokens")
    assert 7000 < paused(run)[3] <= 10_000
    assert all(reply["estimated"] for reply in run.of("assistant_message"))


def test_summaries_and_replies_that_were_cut_off_are_paid_for(desk, settings):
    settings(PRICED)
    run = desk.run(LOOK, {"text": "Half", "finish": "length"}, {"text": "Whole"})
    compacted = desk.run(prompt="/compact", conversation=run.conversation)
    costs = [round(one.of("receipt")[0]["cost"], 2) for one in (run, compacted)]
    assert (run.status, costs) == ("done", [0.3, 0.1])
    assert "output limit" in json.dumps(desk.model.requests[2])


@pytest.mark.parametrize(
    "broken", [{"text": "word " * 100}, step("write_file", path="a", content="word " * 100)]
)
def test_replies_that_break_off_count_and_their_retries_stop_at_the_budget(desk, settings, wire, broken):
    settings(PRICED.replace("openai", f"via-{wire}"))
    run = desk.run(*[broken | {"cut": True}] * 5, budget={"money": 2})
    assert (paused(run)[0], len(desk.model.requests)) == ("budget", 2)


def test_a_message_typed_at_a_pause_keeps_the_runs_budget(desk, settings):
    settings(PRICED)
    run = desk.run(*[LOOK] * 20, budget={"money": 0.15})
    assert paused(desk.run(prompt="Use fewer steps", conversation=run.conversation))[3] == 0.2


def test_a_budget_that_cannot_bound_the_model_says_so(desk):
    run = desk.run(LOOK, {"text": "Done"}, budget={"money": 1})
    assert ["no known price" in notice["text"]["en"] for notice in run.of("notice")] == [True]


def test_a_child_run_spends_its_parents_budget(desk, settings):
    settings(PRICED)
    parent = desk.run(LOOK, {"text": "Done"}, budget={"money": 0.35})
    runs, account = desk.local.runs, desk.local.account

    async def start_child():
        async with runs.holding(account, parent.conversation) as log:
            request = RunRequest(prompt="Help", workspace=str(desk.work))
            return await runs.start(account, request, parent=log.state)

    desk.model.script += [LOOK] * 9
    child = desk.follow(desk.local.wait(start_child()).model_dump())
    assert (paused(child), len(child.of("assistant_message"))) == (("budget", "run", "USD", 0.4), 2)
    assert len(desk.local.wait(Conversations(account).newest_first())) == 2
