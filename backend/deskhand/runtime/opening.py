"""Checking what a user asks for, and turning it into the events that open a run."""

import logging
import os
from collections.abc import Mapping, Sequence

from deskhand.agent import prompt
from deskhand.agent.toolbox import Toolbox
from deskhand.base.limits import check_message
from deskhand.base.problems import Problem
from deskhand.base.text import storable
from deskhand.models.providers import VARIABLES
from deskhand.protocol.events import Event, Note, RunStarted, UserMessage
from deskhand.protocol.messages import Attachment
from deskhand.protocol.resources import RunRequest
from deskhand.runtime import mentions
from deskhand.runtime.feature import Feature, Meaning, Situation

TITLE_LENGTH = 60


def check(request: RunRequest) -> None:
    check_message(request.prompt, [*request.uploads, *request.attachments])


def title(request: RunRequest) -> str:
    names = [*(id.partition("-")[2] for id in request.uploads), *(file.name for file in request.attachments)]
    line = " ".join(storable(request.prompt.lstrip()[:500] or names[0]).split())
    return line if len(line) <= TITLE_LENGTH else line[: TITLE_LENGTH - 1] + "…"


def run_environment(caller: Mapping[str, str] | None) -> Mapping[str, str]:
    """The caller's variables. The backend lends its model and proxy, and a key only with its address."""
    if caller is None:
        return os.environ
    groups: list[tuple[str, ...]] = [
        ("DESKHAND_MODEL",),
        ("DESKHAND_CONTEXT_WINDOW",),
        ("DESKHAND_DETECT",),
        *VARIABLES.values(),
    ]
    schemes = ("http", "https", "all", "no")
    groups.append(tuple(name for s in schemes for name in (f"{s}_proxy", f"{s}_proxy".upper())))
    lent = [name for group in groups if not any(map(caller.get, group)) for name in group]
    return {**caller, **{name: os.environ[name] for name in lent if name in os.environ}}


def _attachments(request: RunRequest, situation: Situation) -> list[Attachment]:
    if not (request.uploads or request.attachments):
        return []
    from deskhand.agent.preparing import take
    from deskhand.base.staging import Staging

    return take(Staging(situation.account.folder), request, situation.workspace.files)


def events(
    request: RunRequest,
    meant: Meaning,
    started: RunStarted,
    situation: Situation,
    features: Sequence[Feature],
    toolbox: Toolbox,
) -> list[Event]:
    """Reads and writes files, so it runs on a thread."""
    notes = prompt.core_notes(situation.workspace, started.mode)
    for feature in features:
        try:
            notes.update(feature.notes(situation) if feature.notes else {})
        except Problem:
            raise
        except Exception:
            logging.getLogger(__name__).exception("The notes of %s failed", feature.name)
    kept = [] if meant.message is None else _attachments(request, situation)
    return [
        *([] if situation.notes else [prompt.prefix(toolbox)]),
        started,
        *(
            Note(topic=topic, text=text)
            for topic, text in notes.items()
            if situation.notes.get(topic) != text
        ),
        *mentions.notes(meant.message or "", situation.workspace),
        *meant.events,
        *(
            []
            if meant.message is None
            else [UserMessage(text=meant.message, note=meant.note, attachments=kept)]
        ),
    ]
