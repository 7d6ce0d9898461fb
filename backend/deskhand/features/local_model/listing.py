"""The state of each model and of llama.cpp, for clients."""

from dataclasses import asdict

from deskhand.base.downloads import kept_bytes
from deskhand.base.problems import Problem
from deskhand.features.local_model import release
from deskhand.features.local_model.offers import OFFERS, PROGRAM, RECOMMENDED
from deskhand.features.local_model.pulls import Pulls
from deskhand.features.local_model.stock import Stock
from deskhand.models.local.program import find_program
from deskhand.protocol.local_models import LocalModel, LocalModels, PullProgress


def list_all(stock: Stock, pulls: Pulls) -> LocalModels:
    active = [name for name, pull in pulls.last.items() if pull.problem or not pull.task.done()]
    names = dict.fromkeys([*OFFERS, *stock.shelf.records(), *active])
    models = [describe(name, stock, pulls) for name in names if name != PROGRAM]
    program = describe(PROGRAM, stock, pulls)
    # A model's pull that failed at llama.cpp is mended there, so that is where its problem belongs.
    for model in models:
        if model.problem and pulls.last[model.name].subject == PROGRAM:
            if program.state in ("offered", "paused"):
                program.problem = program.problem or model.problem
            model.problem = None
    return LocalModels(models=models, program=program)


def describe(name: str, stock: Stock, pulls: Pulls) -> LocalModel:
    entry = _program(stock) if name == PROGRAM else _model(name, stock)
    entry.kept = kept_bytes(stock.target(name))
    if entry.state == "offered" and entry.kept:
        entry.state = "paused"
    if pull := pulls.last.get(name):
        entry.source = entry.source or pull.source
        if not pull.task.done():
            entry.state = "pulling"
            entry.progress = PullProgress(subject=pull.subject, **asdict(pull.progress))
        elif pull.problem:
            entry.problem = pull.problem.words
    return entry


def _model(name: str, stock: Stock) -> LocalModel:
    entry = LocalModel(name=name, state="offered", recommended=name == RECOMMENDED)
    if offer := OFFERS.get(name):
        entry.source, entry.size, entry.about = offer.source, offer.size, offer.about
    if record := stock.shelf.record(name):
        entry.source = record.source
        if stock.shelf.ready(name):
            entry.state, entry.running = "ready", stock.servers.running == name
            entry.size, entry.window, entry.tools = record.size, record.window, record.tools
    return entry


def _program(stock: Stock) -> LocalModel:
    asset = release.ASSETS.get(release.this_platform())
    entry = LocalModel(name=PROGRAM, state="offered", size=asset[1] if asset else 0)
    try:
        if program := find_program(stock.installation):
            entry.state, entry.source, entry.size = "ready", str(program), 0
    except Problem as problem:
        entry.problem = problem.words
    return entry
