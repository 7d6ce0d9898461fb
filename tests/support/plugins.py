"""Writing and installing plugins, and speaking to the backend as a plugin's frame does."""

import itertools
import json

PAGE = "<!doctype html><title>Test</title>"


def write_plugin(parent, id="sample", files=None, **manifest):
    folder = parent / "plugins" / id
    manifest = {"id": id, "version": "1.0.0", "entry": "index.html", **manifest}
    for name, text in {"plugin.json": json.dumps(manifest), "index.html": PAGE, **(files or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def preview(http, source):
    return http.post("/api/plugins/preview", json={"source": str(source)})


def install(http, folder, link=False):
    shown = preview(http, folder)
    assert shown.status_code == 200, shown.text
    response = http.post("/api/plugins", json={**shown.json(), "link": str(folder) if link else None})
    assert response.status_code == 200, response.text
    return response.json()


def listed(http, id="sample"):
    return next((plugin for plugin in http.get("/api/plugins").json() if plugin["id"] == id), None)


class Refused(Exception):
    pass


class Frame:
    def __init__(self, server, conversation, plugin="sample", surface="tab"):
        self.socket = server.socket()
        self.heard = []
        self._ids = map(str, itertools.count())
        parameters = {"plugin": plugin, "conversation": conversation, "surface": surface}
        self.socket.send("live_open", key="1", view="plugin", parameters=parameters)
        self.first = self.next(lambda news: news["kind"] in ("page", "stopped", "ended"))

    def next(self, wanted):
        """The first news not yet taken that fits, or is of that kind."""
        fits = wanted if callable(wanted) else lambda news: news["kind"] == wanted
        while not (found := next(filter(fits, self.heard), None)):
            frame = self.socket.until(lambda frame: frame["type"] in ("live_data", "live_ended"))[-1]
            self.heard.append(frame.get("data") or {"kind": "ended", "problem": frame["problem"]})
        self.heard.remove(found)
        return found

    def begin(self, method, /, **arguments):
        id = next(self._ids)
        self.socket.send("live_input", key="1", data={"id": id, "method": method, "arguments": arguments})
        return id

    def result(self, id):
        answer = self.next(lambda news: news.get("id") == id)
        if "problem" in answer:
            raise Refused(answer["problem"]["en"])
        return answer["result"]

    def __call__(self, method, /, **arguments):
        return self.result(self.begin(method, **arguments))


COUNTER = '''
from typing import Literal

from deskhand.agent.tool import Result, Title, Tool, writes
from deskhand.agent.toolbox import Toolset
from deskhand.features.plugins.service import settings_of
from deskhand.protocol.events import Event
from deskhand.runtime.feature import Feature, Meaning, SlashCommand


class Counted(Event):
    type: Literal["sample.counted"] = "sample.counted"
    words: int


class CountWords(Tool):
    """Count the words of a text."""

    text: str

    def title(self, workspace):
        return Title("Count words", "Counted words", "统计词数")

    async def effects(self, context):
        return [writes(context.resolve("count.txt"))]

    async def run(self, context):
        from .parts.counting import count

        unit = (await settings_of(context.scope.account, "sample"))["unit"]
        context.resolve("count.txt").write_text(self.text)
        return Result(f"{count(self.text)} {unit}", events=[Counted(words=count(self.text))])


async def shout(text):
    return Meaning(message=text.upper())


async def afterwards(state, settings, aside):
    return [Counted(words=-1)]


FEATURE = Feature(
    "sample",
    Toolset(lambda: (CountWords,), index="counting words"),
    events=(Counted,),
    notes=lambda situation: {"hint": "A note from the plugin."},
    commands=(SlashCommand("shout", ("text", "文字"), ("Shout", "大喊"), shout),),
    afterwards=afterwards,
)
'''


def write_counter(parent, source=COUNTER):
    """A plugin with a Python part of two modules."""
    files = {"main.py": source, "parts/counting.py": "def count(text):\n    return len(text.split())\n"}
    settings = {"properties": {"unit": {"type": "string", "default": "words"}}}
    return write_plugin(parent, python="main.py", files=files, settings=settings)
