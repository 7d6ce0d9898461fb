"""Deskhand inside the test's own process, driven as the CLI drives it."""

import json

from deskhand.protocol.safety import GrantRequest
from support.mock_model import step


class Transcript(list):
    def of(self, kind):
        return [event for event in self if event["type"] == kind]

    @property
    def conversation(self):
        return self[0]["conversation"]

    @property
    def status(self):
        return "waiting" if self[-1]["type"] == "request_opened" else self[-1]["status"]

    @property
    def problem(self):
        return self[-1]["problem"]["en"]

    @property
    def results(self):
        return self.of("tool_finished")

    @property
    def outcomes(self):
        return [result["outcome"] for result in self.results]


class Desk:
    def __init__(self, local, model, work):
        self.local = local
        self.model = model
        self.work = work

    def follow(self, handle, until=None):
        frames = Transcript()

        def take(payload):
            frames.append(frame := json.loads(payload))
            return frame["type"] in ("run_ended", "request_opened") or bool(until and until(frame))

        self.local.follow(handle["conversation"], handle["after"], take)
        return frames

    def run(self, *script, prompt="Do it", until=None, **request):
        self.model.script += script
        return self.follow(
            self.local.start({"prompt": prompt, "workspace": str(self.work), **request}), until
        )

    def answer(self, transcript, accept=True, **answer):
        return self.follow(
            self.local.answer(transcript[-1]["id"], {"accept": accept, **answer}, proceed=True)
        )

    def resume(self, transcript, *script):
        self.model.script += script
        return self.follow(self.local.resume(transcript.conversation, {}))

    def stop(self, transcript):
        self.local.stop(transcript.conversation)
        return self.log(transcript.conversation)

    def trust(self, folder=None):
        """Lets the project's commands run unconfined, needing no sandbox and showing real process ids."""
        request = GrantRequest(
            kind="unconfined", target="*", scope="project", workspace=str(folder or self.work)
        )
        return self.local.wait(self.guard.grants.add(request))

    @property
    def guard(self):
        return self.local.runs.guard(self.local.account)

    def log(self, conversation):
        return Transcript(self.local.events(conversation, 0))

    def call(self, name, /, conversation=None, **arguments):
        """One tool call in auto mode, and its result."""
        transcript = self.run(
            step(name, **arguments), {"text": "Done"}, mode="auto", conversation=conversation
        )
        assert transcript.status == "done"
        return transcript.results[0]
