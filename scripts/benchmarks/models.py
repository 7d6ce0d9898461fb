"""Looking for models, looking them up, and pricing a reply."""

import asyncio
from collections.abc import Iterator

from benchmarks.rig import Rig, Row, milliseconds
from deskhand.models.prices import cost_of
from deskhand.models.providers import Model, Provider
from deskhand.protocol.messages import Usage

ENTRIES = 50
REPLIES = 1000


async def _price_replies() -> None:
    model = Model(Provider("openai", "https://api.openai.com/v1", "responses"), "gpt-5")
    for step in range(REPLIES):
        await cost_of(model, Usage(input=2000 + step, cached=1000, output=100), 7)


def measure(rig: Rig) -> Iterator[Row]:
    address = rig.environment["OPENAI_BASE_URL"]
    servers = {"DESKHAND_DETECT": "vllm,llamacpp", "VLLM_BASE_URL": address, "LLAMACPP_BASE_URL": address}
    with rig.serving() as backend:
        yield (
            "First run: look for keys and at two local addresses",
            milliseconds(lambda: backend.post("/setup/detect", environment=servers)),
            "ms",
        )
        for number in range(ENTRIES):
            backend.http.put("/api/models", json={"id": f"openai/model-{number}"}).raise_for_status()
        yield f"Open a library of {ENTRIES} models", milliseconds(lambda: backend.get("/models")), "ms"
        yield (
            f"`deskhand model list`, {ENTRIES} models",
            milliseconds(lambda: rig.command("model", "list")),
            "ms",
        )
    yield "Price one reply", milliseconds(lambda: asyncio.run(_price_replies())) / REPLIES, "ms"
