"""Slash commands: which there are for a user in a folder, and what a prompt comes to."""

import logging
import re
from collections.abc import Sequence

from deskhand.agent.offers import Scope
from deskhand.base.text import storable
from deskhand.runtime.feature import Feature, Meaning, SlashCommand, extended

TYPED = re.compile(r"\s*/([\w:.-]+)(?:\s+|$)")


async def available(features: Sequence[Feature], scope: Scope) -> dict[str, SlashCommand]:
    """Nothing that was installed takes the name of one of Deskhand's own."""
    known = {command.name: command for feature in features for command in feature.commands}
    for feature in await extended(features, scope):
        try:
            for command in await feature.find_commands(scope) if feature.find_commands else ():
                known.setdefault(command.name.lower(), command)
        except Exception:
            logging.getLogger(__name__).exception("The commands of %s failed", feature.name)
    return known


async def meaning(prompt: str, features: Sequence[Feature], scope: Scope) -> Meaning:
    """A prompt that names no command, such as a path, is an ordinary message."""
    if (typed := TYPED.match(prompt)) and (
        command := (await available(features, scope)).get(typed[1].lower())
    ):
        return await command.meaning(storable(prompt[typed.end() :]).strip())
    return Meaning(message=storable(prompt))
