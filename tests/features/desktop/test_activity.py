import contextlib
import json
import time

import pytest

from support.programs import Server, eventually

QUESTION = {"calls": [{"name": "ask_user", "arguments": {"question": "Which\ncolour?"}}]}


class Feed(contextlib.ExitStack):
    def __init__(self, server, **query):
        super().__init__()
        reply = self.enter_context(server.http.stream("GET", "/api/desktop/activity", params=query))
        self._lines = reply.iter_lines()
        self.first = json.loads(next(self._lines))

    def until(self, wanted):
        return next(each for each in map(json.loads, self._lines) if wanted(each))

    def announcement(self):
        return self.until(lambda each: each["announcement"])["announcement"]


@pytest.fixture
def feed(server):
    with Feed(server) as feed:
        yield feed


def test_counts_follow_runs_and_a_stop_is_not_announced(server, model, feed):
    model.script = [{"text": "Slow", "hang": True}, {"text": "# Done\n**Two** `files`."}]
    assert (feed.first["running"], feed.first["waiting"]) == (0, 0)
    stopped = server.start()
    feed.until(lambda each: each["running"] == 1)
    eventually(lambda: model.requests)
    server.http.post(f"/api/conversations/{stopped}/stop")
    assert feed.until(lambda each: each["running"] == 0)["announcement"] is None

    finished = server.start()
    told = feed.announcement()
    assert told["conversation"] == finished
    assert told["body"] == {"en": "Finished: Done Two files.", "zh": "已完成：Done Two files."}


def test_a_question_is_announced_once_and_withdrawn_when_answered(server, model, feed):
    model.script = [QUESTION, {"text": "Slow", "hang": True}]
    id = server.start()
    assert feed.announcement()["body"]["en"] == "Which colour?"
    server.http.patch(f"/api/conversations/{id}", json={"title": "Renamed"}).raise_for_status()
    server.start(conversation=id, prompt="Blue")
    after = feed.until(lambda each: each["announcement"] or each["withdrawn"])
    assert (after["withdrawn"], after["announcement"]) == (id, None)


def test_a_failure_is_announced_with_its_cause(server, model, feed):
    model.script = [{"status": 401, "body": {"error": {"message": "Bad key"}}}]
    id = server.start()
    told = feed.announcement()
    cause = server.wait_for(id, "failed")[-1]["problem"]
    assert told["body"]["en"].startswith(f"Failed: {cause['en'][:40]}")
    assert told["body"]["zh"].startswith(f"失败：{cause['zh'][:20]}")


def test_what_is_old_or_ended_in_a_terminal_is_not_announced(server, model):
    model.script = [QUESTION, {"text": "In a terminal"}, {"text": "long " * 1000}]
    old = server.start()
    server.wait_for(old, "waiting")
    with Feed(server) as feed:
        assert (feed.first["waiting"], feed.first["announcement"]) == (1, None)
        server.http.patch(f"/api/conversations/{old}", json={"title": "Renamed"}).raise_for_status()
        server.wait_for(server.start(origin="cli"), "done")
        new = server.start()
        told = feed.announcement()
        assert (told["conversation"], len(told["body"]["en"])) == (new, 200)


def test_a_run_that_a_new_backend_takes_over_is_counted(cli, model):
    model.script = [{"text": "Slow", "hang": True}] * 2
    with Server(cli) as first:
        first.start()
        eventually(lambda: model.requests)
        first.process.kill()
        first.process.wait()
    with Server(cli) as second, Feed(second) as feed:
        assert feed.first["running"] == 1 or feed.until(lambda each: each["running"] == 1)


def test_a_follower_that_connects_late_hears_what_it_missed(server, model):
    model.script = [{"text": "Before"}, {"text": "After"}]
    server.wait_for(server.start(), "done")
    since = time.time()
    server.wait_for(server.start(), "done")
    with Feed(server, since=since) as feed:
        assert feed.announcement()["body"]["en"] == "Finished: After"
