"""A short title for a conversation whose first message is too long to be one."""

from pathlib import Path

from deskhand.agent.aside import Aside
from deskhand.agent.state import State
from deskhand.base.settings import Settings
from deskhand.models import tokens
from deskhand.protocol.events import Event, Titled
from deskhand.runtime.feature import Feature

SHORT_TOKENS = 14
LONGEST = 60
TRIED_RUNS = 3


async def _afterwards(state: State, settings: Settings, aside: Aside) -> list[Event]:
    first = state.first_words
    if (
        not settings.titles
        or state.titled
        or state.runs > TRIED_RUNS
        or tokens.of_text(first) <= SHORT_TOKENS
    ):
        return []
    instructions = Path(__file__).with_name("title.md").read_text(encoding="utf-8")
    material = f"<user>\n{tokens.clip(first, 600)}\n</user>"
    reply = await aside.write("title", await aside.models.fast(), instructions, material, patient=False)
    title = " ".join(reply.partition("\n")[0].split()).strip("\"'`*#“”「」《》.。 ")
    # A model that answers the message instead of naming it writes far more.
    return [Titled(title=title)] if 0 < len(title) <= LONGEST else []


FEATURE = Feature("titles", afterwards=_afterwards)
