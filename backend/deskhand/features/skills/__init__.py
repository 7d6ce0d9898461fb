"""Skills: instructions for kinds of task, which the model loads when it needs them."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from deskhand.agent.offers import Scope
from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature, Meaning, Routes, Situation, SlashCommand

if TYPE_CHECKING:
    from fastapi import APIRouter

    from deskhand.features.skills.catalog import Entry

HELP_LENGTH = 160


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.skills.tools import FindSkills, LoadSkill

    return (FindSkills, LoadSkill)


def _notes(situation: Situation) -> dict[str, str]:
    from deskhand.features.skills import telling
    from deskhand.features.skills.catalog import Catalog

    entries = Catalog(situation.account, situation.workspace.path).for_model
    if not entries:
        return {"skills": "There are no skills now."} if "skills" in situation.notes else {}
    notes = {"skills": telling.index(entries)}
    if not situation.message.startswith("/") and (fitting := telling.suggestion(entries, situation.message)):
        notes["fitting skills"] = fitting
    return notes


async def _meaning(entry: "Entry", arguments: str) -> Meaning:
    from deskhand.features.skills.telling import instructions

    told = await asyncio.to_thread(instructions, entry, arguments)
    typed = f"/{entry.skill.name} {arguments}".strip()
    return Meaning(message=typed, note=f"The user's next message calls for this.\n{told}")


async def _commands(scope: Scope) -> list[SlashCommand]:
    from deskhand.features.skills.catalog import Catalog

    catalog = await asyncio.to_thread(Catalog, scope.account, scope.folder)
    return [
        SlashCommand(
            header.name,
            (header.hint, header.hint),
            (header.description[:HELP_LENGTH], (header.chinese or header.description)[:HELP_LENGTH]),
            partial(_meaning, entry),
        )
        for entry in catalog.usable
        if (header := entry.skill.header).for_user
    ]


def _check() -> str:
    from deskhand.features.skills.catalog import built_in
    from deskhand.features.skills.reading import parse

    parse('---\ndescription: "Quoted, which takes YAML"\n---\nText', "check")
    if not built_in():
        raise FileNotFoundError("the built-in skills")
    return f"{len(built_in())} built in"


def _routes() -> "APIRouter":
    from deskhand.features.skills.routes import router

    return router


FEATURE = Feature(
    "skills",
    Toolset(_tools, index="skills"),
    notes=_notes,
    check=_check,
    find_commands=_commands,
    routes=Routes(_routes, "skill-hub skill-offers skills"),
)
