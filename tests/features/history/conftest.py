import pytest

from support.desk import Transcript
from support.mock_model import step


class Past:
    """One conversation, and the routes that go back over it."""

    def __init__(self, desk):
        self.desk = desk
        self.id = None

    def say(self, prompt, *script, **request):
        transcript = self.desk.run(*script, prompt=prompt, conversation=self.id, **request)
        self.id = transcript.conversation
        return transcript

    def write(self, prompt, **files):
        calls = [step("write_file", path=name, content=content) for name, content in files.items()]
        transcript = self.say(prompt, *calls, {"text": "Written"})
        assert transcript.outcomes == ["ok"] * len(files)
        return transcript

    def call(self, method, route, **body):
        return self.desk.local.call(method, f"/conversations/{self.id}{route}", body or None)

    def post(self, action, **body):
        return self.call("POST", f"/{action}", **body)

    def retry(self, *script, **body):
        self.desk.model.script += script
        return self.desk.follow(self.post("retry", **body))

    def delete(self, text):
        self.call("DELETE", f"/messages/{self.number(text)}")

    def export(self, format, language="en"):
        route = f"/conversations/{self.id}/export?format={format}&language={language}"
        return self.desk.local.fetch("GET", route).decode()

    @property
    def log(self):
        events = Transcript()
        while page := self.desk.local.events(self.id, len(events)):
            events += page
        return events

    def number(self, text):
        """Of the last message with that text."""
        messages = ("user_message", "assistant_message")
        return [e["number"] for e in self.log if e["type"] in messages and e["text"] == text][-1]

    def told(self):
        """All that the model is sent with a further message."""
        assert self.say("Anything else?").status == "done"
        return self.desk.model.raw[-1].decode()

    def steer(self, prompt, text, before, after):
        """A run that is given `text` between two scripts."""
        waiting = self.say(prompt, *before, step("ask_user", question="Go on?"), *after)
        self.post("messages", text=text)
        return self.desk.answer(waiting, text="yes")

    def files(self):
        return {path.name: path.read_text() for path in self.desk.work.iterdir() if path.is_file()}


@pytest.fixture
def past(desk):
    return Past(desk)
