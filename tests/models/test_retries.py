import asyncio
import socket
from collections import Counter
from dataclasses import replace

import pytest

from deskhand.base.problems import Problem
from deskhand.models import pacing, silence
from support.asking import Backend, error, model_at

OK = {"text": "Fine"}


@pytest.fixture
def backend():
    with Backend() as backend:
        yield backend


@pytest.fixture
def main(model):
    return model_at(model.url, "main")


@pytest.fixture
def spare(model):
    return model_at(model.url, "spare")


def answer_by_name(model, **replies):
    model.asides = lambda body: replies[body["model"]]
    return replies


def asked(model):
    return Counter(request["model"] for request in model.requests)


def test_a_first_answer_costs_no_look_up_no_notice_and_no_task(backend, model, main, spare):
    backend.ask(main)

    async def again():
        tasks = []
        loop = asyncio.get_running_loop()
        loop.set_task_factory(lambda loop, work, **more: tasks.append(work) or asyncio.Task(work, **more))
        await backend.run.ask(main, spare)
        loop.set_task_factory(None)
        return tasks

    assert backend.wait(again()) == []
    assert (backend.run.lookups, backend.run.delays, len(model.requests)) == (0, [], 2)


@pytest.mark.parametrize("format", ["chat", "responses", "anthropic"])
@pytest.mark.parametrize(
    "trouble",
    [error(500), error(429), error(529), {"drop": True}, {"text": "Half", "cut": True}, {"text": ""}],
    ids=["500", "429", "529", "dropped", "cut", "empty"],
)
def test_a_passing_failure_is_asked_again_once_with_the_same_bytes(backend, model, format, trouble):
    model.asides = [trouble, OK]
    assert backend.ask(model_at(model.url, format=format)) == ("Fine", "mock")
    assert model.raw == [model.raw[0]] * 2
    assert len(backend.run.failures) == len(backend.run.delays) == 1


def test_waits_double_and_say_why_until_the_retries_are_used(backend, model, main, monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_WAIT", 0.002)
    answer_by_name(model, main=error(503))
    assert backend.ask(main).en.endswith("answered 503 (Busy); resume in a moment.")
    assert len(model.requests) == len(backend.run.failures) == 7
    waits = [delay.seconds for delay in backend.run.delays]
    assert waits == pytest.approx([0.002 * 2**n for n in range(6)], rel=0.3, abs=0.001)
    assert "answered 503 (Busy); trying again in 0 s (1 of 6)" in backend.run.reasons[0]
    assert "第 6 次，共 6 次" in backend.run.delays[-1].reason.zh


def test_waits_have_jitter_and_a_ceiling(monkeypatch):
    monkeypatch.undo()
    first = {pacing.back_off(0) for _ in range(50)}
    assert len(first) > 1
    assert all(0.3 < wait < 0.7 for wait in first)
    assert pacing.back_off(100) < 40


@pytest.mark.parametrize("retries", [0, 2])
def test_the_models_own_number_of_retries_is_the_only_one(backend, model, retries):
    answer_by_name(model, mock=error(500))
    backend.ask(model_at(model.url, retries=retries))
    assert len(model.requests) == retries + 1


def test_a_used_up_day_is_not_retried_whatever_the_models_retries(backend, model):
    answer_by_name(model, mock=error(429, "Rate limit exceeded: free-models-per-day"))
    assert "tomorrow" in backend.ask(model_at(model.url, retries=5)).en
    assert len(model.requests) == 1


def test_a_local_server_that_is_not_running_is_given_up_soon(backend):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        failure = backend.ask(model_at(f"http://127.0.0.1:{unused.getsockname()[1]}/v1"))
    assert "that the server is running" in failure.en
    assert len(backend.run.failures) == 3


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "0"}, 0),
        ({"Retry-After": "0.05"}, 0.05),
        ({"Retry-After": "1", "retry-after-ms": "20"}, 0.02),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
    ],
)
def test_retry_after_is_the_wait(backend, model, main, headers, seconds):
    model.asides = [error(429, headers=headers), OK]
    assert backend.ask(main) == ("Fine", "main")
    assert [delay.seconds for delay in backend.run.delays] == [seconds]


def test_a_very_long_retry_after_says_when_to_return_or_falls_back(backend, model, main, spare):
    answer_by_name(model, main=error(429, headers={"Retry-After": "10800"}), spare=OK)
    assert "resume in 3 hours" in backend.ask(main).en
    assert backend.ask(main, spare) == ("Fine", "spare")
    assert asked(model) == {"main": 1, "spare": 1}


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (error(401), "account"),
        (error(402), "account"),
        (error(429, code="insufficient_quota"), "account"),
        (error(400, "prompt is too long"), "overflow"),
        (error(404, "No endpoints found that support image input"), "images"),
        ({"text": "Half", "finish": "length"}, "length"),
    ],
)
def test_what_waiting_cannot_cure_fails_at_once(backend, model, main, spare, reply, kind):
    answer_by_name(model, main=reply, spare=OK)
    assert backend.ask(main, spare).kind == kind
    assert (asked(model), backend.run.delays) == ({"main": 1}, [])


def test_a_refusal_goes_straight_to_the_fallback(backend, model, main, spare):
    answer_by_name(model, main=error(400, "Odd"), spare=OK)
    assert backend.ask(main, spare) == ("Fine", "spare")
    assert asked(model) == {"main": 1, "spare": 1}
    assert backend.run.reasons[0].endswith("answered 400 (Odd); asking test/spare instead.")
    assert (backend.run.delays[0].model, backend.run.delays[0].next) == ("test/main", "test/spare")


def test_broken_fallbacks_are_skipped_and_the_main_models_cause_is_the_error(backend, model, main, spare):
    replies = answer_by_name(model, main=error(503, "Main is down"), poor=error(402), spare=OK)
    chain = [
        main,
        model_at(model.url, "poor"),
        model_at(model.url, "odd", provider={"proxy": "ftp://x"}),
        spare,
    ]
    assert backend.ask(main, *chain) == ("Fine", "spare")
    assert asked(model) == {"main": 4, "poor": 1, "spare": 1}
    replies["spare"] = error(500, "Spare is down")
    assert "Main is down" in backend.ask(main, *chain).en


def test_a_chain_that_cannot_be_read_does_not_hide_the_cause(backend, model, main):
    async def unreadable():
        raise Problem("No such provider.", "没有该服务商。")

    answer_by_name(model, main=error(400, "Odd"))
    with pytest.raises(Problem, match="Odd"):
        backend.wait(backend.run.asker.reply(main, unreadable, backend.run))


def test_a_fallbacks_overflow_is_the_callers_to_cure(backend, model, main, spare):
    answer_by_name(model, main=error(404), spare=error(400, "maximum context length is 8192 tokens"))
    failure = backend.ask(main, spare)
    assert (failure.kind, failure.model, failure.window) == ("overflow", spare, 8192)


def test_a_model_that_is_down_is_left_alone_with_one_notice_for_each_run(backend, model, main, spare):
    answer_by_name(model, main=error(503), spare=OK)
    other = backend.new_run()
    for _ in range(3):
        assert backend.ask(main, spare) == backend.wait(other.ask(main, spare)) == ("Fine", "spare")
    assert asked(model) == {"main": 4, "spare": 6}
    assert [delay.next for delay in backend.run.delays].count("test/spare") == len(other.delays) == 1


def test_after_a_rest_one_request_finds_out_whether_it_is_back(backend, model, main, spare, monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_REST", 0)
    replies = answer_by_name(model, main=error(503), spare=OK)
    backend.ask(main, spare)
    told = len(backend.run.delays)
    assert backend.ask(main, spare) == ("Fine", "spare")
    assert (asked(model)["main"], len(backend.run.delays)) == (5, told)
    replies["main"] = OK
    assert backend.ask(main, spare) == ("Fine", "main")
    replies["main"] = error(503)
    backend.ask(main, spare)
    assert backend.run.reasons[-1].endswith("asking test/spare instead.")


def test_only_one_of_many_runs_probes(backend, model, main, spare, monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_REST", 30)
    answer_by_name(model, main=error(404), spare=OK)
    backend.ask(main, spare)
    clock = pacing.time.monotonic
    monkeypatch.setattr(pacing, "time", type("Later", (), {"monotonic": lambda: clock() + 31}))

    async def together():
        return await asyncio.gather(*(backend.new_run().ask(main, spare) for _ in range(5)))

    assert backend.wait(together()) == [("Fine", "spare")] * 5
    assert asked(model)["main"] == 2


@pytest.mark.parametrize("fallbacks", [0, 1])
def test_resuming_gets_a_real_attempt_when_nothing_else_answers(backend, model, main, spare, fallbacks):
    replies = answer_by_name(model, main=error(503), spare=error(503))
    backend.ask(main, *[spare] * fallbacks)
    replies["main"] = OK
    assert backend.ask(main, *[spare] * fallbacks) == ("Fine", "main")


def test_an_impatient_question_asks_each_model_once(backend, model, main, spare):
    replies = answer_by_name(model, main=error(503), spare=error(503))
    assert backend.ask(main, spare, patient=False).model == main
    assert asked(model) == {"main": 1, "spare": 1}
    replies.update(main=OK, spare=OK)
    assert backend.ask(main, spare) == ("Fine", "main")


async def stop_when_waiting(run, model, meanwhile=None):
    task = asyncio.create_task(run.ask(model))
    await run.waiting.wait()
    if meanwhile:
        await meanwhile
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()


def test_one_runs_429_holds_back_the_others_and_stop_ends_both_waits(backend, model, main, spare):
    model.asides = [error(429, headers={"Retry-After": "119"})]
    other = backend.new_run()
    backend.wait(stop_when_waiting(backend.run, main, stop_when_waiting(other, spare)))
    assert "to stay within the rate limit of test" in other.reasons[0]
    assert "rate limit" in backend.ask(main, patient=False).en
    assert len(model.requests) == 1
    assert backend.ask(model_at(model.url, provider={"key": "another-users"})) == ("A short note", "mock")


def test_requests_per_minute_counts_all_runs(backend, model):
    limited = model_at(model.url, provider={"requests_per_minute": 2})
    for _ in range(2):
        backend.wait(backend.new_run().ask(limited))
    backend.wait(stop_when_waiting(backend.run, replace(limited, name="other")))
    assert len(model.requests) == 2
    assert 0 < backend.run.delays[0].seconds <= 60


def test_every_run_that_waits_for_the_rate_limit_gets_its_turn(backend, model, monkeypatch):
    monkeypatch.setattr(pacing, "MINUTE", 0.02)
    limited = model_at(model.url, provider={"requests_per_minute": 0.5})

    async def together():
        return await asyncio.gather(*(backend.new_run().ask(limited) for _ in range(4)))

    assert backend.wait(together()) == [("A short note", "mock")] * 4


@pytest.mark.parametrize(
    "stall",
    [
        {"delay": 200},
        {"text": "Half", "hang": True},
        {"events": [{"type": "ping"}] * 4000, "pace": 0.05},
        # An empty event, and then a comment as OpenRouter sends them.
        {"events": ["\n\n: PROCESSING"] * 4000, "pace": 0.05},
    ],
    ids=["before the headers", "midway", "pings", "comments"],
)
def test_a_stalled_stream_is_given_up_and_asked_again(backend, model, stall):
    model.asides = [stall, OK]
    assert backend.ask(model_at(model.url, timeout=0.4, retries=20)) == ("Fine", "mock")
    assert (
        backend.run.failures[0].en == "test/mock was silent for 0.4 s; resume, or raise the model's timeout."
    )


def test_a_slow_stream_may_outlast_the_timeout_even_if_it_is_all_tool_call(backend, model):
    model.asides = [{"calls": [{"name": "write_file", "arguments": {"text": "x" * 600}}], "pace": 0.03}]
    assert backend.ask(model_at(model.url, timeout=1, retries=0)) == ("", "mock")


def test_a_long_silence_is_told_once_while_it_lasts(backend, model, main, monkeypatch):
    monkeypatch.setattr(silence, "NOTICE_SECONDS", 0.01)
    model.asides = [{"delay": 200}]
    backend.wait(stop_when_waiting(backend.run, main, asyncio.sleep(0.05)))
    (reason,) = backend.run.reasons
    assert reason.startswith("test/main has sent nothing for")
    assert reason.endswith("waiting up to 30 minutes more.")
    assert backend.run.failures == []


def test_models_that_think_or_run_locally_may_be_silent_for_longer():
    usual, thinking, local = (
        silence.longest_silence(model)
        for model in (
            model_at("https://models.test"),
            model_at("https://models.test", reasoning="high"),
            model_at("http://localhost:1"),
        )
    )
    assert 120 < usual < thinking < local
