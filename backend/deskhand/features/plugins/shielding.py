"""Wrapping a plugin's `Feature`, so that a hook that fails is reported and stops nothing else."""

import asyncio
import logging
import threading
import traceback
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, TypeVar

from deskhand.agent.offers import Offer, Scope
from deskhand.agent.schemas import describe
from deskhand.agent.toolbox import Toolset
from deskhand.base.problems import Problem
from deskhand.base.redaction import redact
from deskhand.protocol.context import Standing
from deskhand.protocol.events import Event
from deskhand.runtime.feature import Feature, Situation, SlashCommand

# These are wired when Deskhand starts, and a plugin comes and goes later.
UNSUPPORTED = ("routes", "live", "background", "purge", "place", "check", "extensions")
# For the hooks that a message waits for, before there is a run that could be stopped.
HOOK_SECONDS = 10
T = TypeVar("T")


def _too_slow() -> TimeoutError:
    return TimeoutError(f"a hook took over {HOOK_SECONDS} s")


class Shield:
    def __init__(self, plugin: str) -> None:
        self.is_on = True
        self.problem: Problem | None = None
        self._plugin = plugin

    def failed(self, error: BaseException) -> None:
        logging.getLogger(__name__).error("The plugin %s failed", self._plugin, exc_info=error)
        fault = redact(traceback.format_exception_only(error)[-1].strip())[:300]
        self.problem = Problem(
            f"Its Python part failed ({fault}); the log has the details, for its author.",
            f"其 Python 部分出错（{fault}），详情见日志，可提供给作者。",
        )

    def around(self, feature: Feature) -> Feature:
        """Raises ValueError for what a plugin cannot have."""
        if used := [name for name in UNSUPPORTED if getattr(feature, name)]:
            raise ValueError(f"a plugin's Feature cannot have {', '.join(used)}")
        for event in feature.events:
            kind = str(event.model_fields["type"].default)
            if not kind.startswith(f"{self._plugin}.") or len(kind) > 60 or issubclass(event, Standing):
                raise ValueError(
                    f"{event.__name__} must be a plain Event of a type {self._plugin}.NAME, in 60 characters"
                )
        toolset = feature.toolset or Toolset()
        own = [Offer(describe(tool), tool.model_validate, tool.keywords) for tool in toolset.load()]

        async def offers(scope: Scope, name: str | None) -> Sequence[Offer]:
            return [*own, *(await toolset.offers(scope, name) if toolset.offers else ())]

        async def commands(scope: Scope) -> Sequence[SlashCommand]:
            return [*feature.commands, *(await feature.find_commands(scope) if feature.find_commands else ())]

        def notes(situation: Situation) -> Mapping[str, str]:
            found: dict[str, str] = {}

            def ask() -> None:
                try:
                    given = feature.notes(situation) if feature.notes else {}
                    found.update({f"{self._plugin}.{topic}": str(text) for topic, text in given.items()})
                except (Exception, SystemExit) as error:
                    self.failed(error)

            (asking := threading.Thread(target=ask, daemon=True)).start()
            asking.join(HOOK_SECONDS)
            if asking.is_alive():
                self.failed(_too_slow())
            return dict(found)

        return Feature(
            self._plugin,
            Toolset(offers=self._hook(offers, seconds=HOOK_SECONDS)),
            notes=feature.notes and notes,
            find_commands=self._hook(commands, seconds=HOOK_SECONDS),
            on_answer=feature.on_answer and self._hook(feature.on_answer, Event),
            afterwards=feature.afterwards and self._hook(feature.afterwards, Event),
        )

    def _hook(
        self, hook: Callable[..., Awaitable[Sequence[T]]], kind: type = object, seconds: float | None = None
    ) -> Callable[..., Awaitable[Sequence[T]]]:
        async def shielded(*arguments: Any) -> Sequence[T]:
            limit = asyncio.timeout(seconds)
            try:
                async with limit:
                    given = list(await hook(*arguments) or ()) if self.is_on else []
                if not all(isinstance(item, kind) for item in given):
                    raise TypeError(f"a hook must give a list of {kind.__name__}")
                return given
            except (Exception, SystemExit) as error:
                self.failed(_too_slow() if limit.expired() else error)
                return []

        return shielded
