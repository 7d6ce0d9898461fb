"""The retry layer alone, against mock providers."""

import asyncio

from deskhand.models.asking import Asker
from deskhand.models.connections import Connections
from deskhand.models.failures import ModelFailure
from deskhand.models.history import History, UserTurn
from deskhand.models.providers import Model, Provider
from deskhand.protocol.models import ModelOptions

KEY = "sk-test-0123456789"


def model_at(url, name="mock", format="chat", provider=(), **options):
    settings = {"id": "test", "base_url": url, "format": format, "key": KEY} | dict(provider)
    return Model(Provider(**settings), name, ModelOptions(**options))


def error(status, message="Busy", headers=None, **fields):
    return {"status": status, "body": {"error": {"message": message, **fields}}, "headers": headers or {}}


class Run:
    """One conversation's asker, and all that it told its listener."""

    def __init__(self, connections):
        self.asker = Asker(connections, History(turns=[UserTurn("Hello")]))
        self.failures, self.delays, self.lookups = [], [], 0
        self.waiting = asyncio.Event()

    def add(self, stream, text):
        pass

    async def failed(self, failure):
        self.failures.append(failure)

    async def ready(self, model):
        pass

    async def delayed(self, delay):
        self.delays.append(delay)
        self.waiting.set()

    @property
    def reasons(self):
        return [delay.reason.en for delay in self.delays]

    async def ask(self, model, *others, patient=True):
        """The reply's text and the name of the model that gave it, or the failure."""

        async def fallbacks():
            self.lookups += 1
            return others

        try:
            message, answered = await self.asker.reply(model, fallbacks, self, patient=patient)
        except ModelFailure as failure:
            return failure
        return message.text, answered.name


class NoLocalServers:
    async def close(self):
        pass


class Backend:
    """Runs that share their connections, as those of one process do."""

    def __init__(self):
        self._runner = asyncio.Runner()
        self.wait = self._runner.run
        self.connections = Connections(NoLocalServers())
        self.run = self.new_run()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait(self.connections.close())
        self._runner.close()

    def new_run(self):
        return Run(self.connections)

    def ask(self, model, *others, patient=True):
        return self.wait(self.run.ask(model, *others, patient=patient))
