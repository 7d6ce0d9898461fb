"""Trying a model with text, a tool and an image."""

import asyncio
import random
import tempfile
from dataclasses import replace
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.models.client import ModelClient
from deskhand.models.failures import ModelFailure
from deskhand.models.history import History, Image, UserTurn
from deskhand.models.library import Library
from deskhand.models.providers import Model
from deskhand.protocol.events import AssistantMessage
from deskhand.protocol.messages import ToolSpec
from deskhand.protocol.setup import Check, TestReport

# Time enough for a local server to load its model.
PATIENCE_SECONDS = 120
COLOURS = ("red", "blue", "yellow", "black", "green")
TEXT, TOOLS, IMAGES = Path(__file__).with_suffix(".md").read_text(encoding="utf-8").strip().split("\n\n")
WEATHER = ToolSpec(
    name="get_weather",
    description="Get the weather in a city.",
    parameters={"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
)


async def _ask(library: Library, model: Model, turn: UserTurn, *tools: ToolSpec) -> AssistantMessage:
    client = ModelClient(model, library.connections, History(tools=list(tools), turns=[turn]))
    try:
        async with asyncio.timeout(max(PATIENCE_SECONDS, model.options.timeout or 0)):
            return await client.reply(lambda stream, text: None)
    except TimeoutError:
        raise Problem(
            f"{model.id} took too long to answer; check its server, or raise the model's timeout.",
            f"{model.id} 迟迟没有回答，请检查其服务，或调大该模型的超时时间。",
        ) from None


async def try_text(library: Library, model: Model) -> None:
    try:
        await _ask(library, model, UserTurn(TEXT))
    except ModelFailure as failure:
        if failure.kind != "length":  # a low output limit may end a reply that was well under way
            raise


async def _try_tools(library: Library, model: Model) -> None:
    if model.unfit:
        raise model.unfit
    reply = await _ask(library, model, UserTurn(TOOLS), WEATHER)
    if not any(call.name == WEATHER.name for call in reply.calls):
        raise Problem(
            f"{model.id} did not call the tool; choose another model, or turn on its server's tool parsing.",
            f"{model.id} 没有调用工具，请换一个模型，或在其服务中开启工具调用解析。",
        )


def _paint(path: Path, left: str, right: str) -> None:
    import PIL.Image

    picture = PIL.Image.new("RGB", (256, 128), left)
    picture.paste(right, (128, 0, 256, 128))
    picture.save(path)


async def _try_images(library: Library, model: Model) -> None:
    """Some servers drop an image without a word, so the model has to say what is in it."""
    colours = random.sample(COLOURS, 2)
    with tempfile.TemporaryDirectory() as folder:
        image = Image(Path(folder, "colours.png"), "image/png")
        await asyncio.to_thread(_paint, image.path, *colours)
        try:
            said = (await _ask(library, replace(model, vision=True), UserTurn(IMAGES, (image,)))).text.lower()
        except ModelFailure as failure:
            if failure.kind != "images" and failure.status not in (400, 404, 415, 422):
                raise
            said = ""
    sees = {colour for colour in COLOURS if colour in said} == set(colours)
    library.learn(model, vision=sees)
    if not sees:
        raise Problem(
            f"{model.id} cannot see images; choose a vision model to read them for it.",
            f"{model.id} 无法识别图片，可指定一个视觉模型来代为处理。",
        )


async def try_model(library: Library, model: Model) -> TestReport:
    """One attempt at each, one after the other, since a local server takes one request at a time."""
    checks = dict.fromkeys(("text", "tools", "images"), Check(outcome="skipped"))
    for name, attempt in (("text", try_text), ("tools", _try_tools), ("images", _try_images)):
        try:
            await attempt(library, model)
            checks[name] = Check(outcome="passed")
        except Problem as problem:
            checks[name] = Check(outcome="failed", problem=problem.words)
            if name == "text":
                break
    return TestReport(model=model.choice, **checks)
