"""The calls under way on a server, and the questions that it puts to the user during them."""

import asyncio
import contextlib
import math
import re
from collections.abc import AsyncIterator
from contextvars import ContextVar
from typing import Any

import mcp_types as types

from deskhand.agent.tool import ToolContext
from deskhand.protocol.requests import Answer, FormField, Question

SILENCE_SECONDS = 300
MOST_FIELDS = 30
QUESTION_CHARACTERS = 4000
ROUNDS = 3
AGREED = "OK"
YES = ("true", "yes", "y", "1", "是", "ok", "好", "done")
NO = ("false", "no", "n", "0", "否")


class Call:
    """Its time starts over with each sign of life, and stands still while the user is asked."""

    def __init__(self, context: ToolContext | None, limit: asyncio.Timeout) -> None:
        self.context = context
        self.conversation = context and context.conversation
        self.questions: set[asyncio.Task[Answer]] = set()
        self.is_over = False
        self._limit = limit

    def wind(self) -> None:
        if not (self.is_over or self._limit.expired()):
            self._limit.reschedule(
                None if self.questions else asyncio.get_running_loop().time() + SILENCE_SECONDS
            )

    async def ask(self, text: str, fields: list[FormField], choices: list[str]) -> Answer | None:
        """None if the call ends first."""
        if self.context is None or self.is_over:
            return None
        question = Question(call=self.context.call, question=text, fields=fields, choices=choices)
        self.questions.add(asking := asyncio.ensure_future(self.context.interrupt(question)))
        asking.add_done_callback(self.questions.discard)
        asking.add_done_callback(lambda _: self.wind())
        self.wind()
        try:
            await asyncio.wait([asking])
        finally:
            _take_back(asking)
        return None if asking.cancelled() else asking.result()


def _take_back(asking: "asyncio.Task[Answer]") -> None:
    """Only once, since a second cancellation would interrupt the logging of the first."""
    if not asking.cancelling():
        asking.cancel()


_current: ContextVar[Call | None] = ContextVar("mcp_call", default=None)


class Calls:
    def __init__(self, server: str) -> None:
        self._server = server
        self._calls: list[Call] = []

    def __bool__(self) -> bool:
        return bool(self._calls)

    @contextlib.asynccontextmanager
    async def one(self, context: ToolContext | None) -> AsyncIterator[Call]:
        async with asyncio.timeout(SILENCE_SECONDS) as limit:
            self._calls.append(call := Call(context, limit))
            token = _current.set(call)
            try:
                yield call
            finally:
                call.is_over = True
                _current.reset(token)
                self._calls.remove(call)
                for question in call.questions:
                    _take_back(question)
                if call.questions:
                    await asyncio.wait(call.questions)

    def _asker(self) -> Call | None:
        """Older servers do not say which call a question belongs to. All of them are one user's."""
        if (call := _current.get()) in self._calls:
            return call
        latest = min(reversed(self._calls), key=lambda call: len(call.questions), default=None)
        return latest and self._beside(latest)

    def _beside(self, call: Call) -> Call | None:
        """The first of that conversation's calls that has no question yet."""
        same = (one for one in self._calls if one.conversation == call.conversation)
        return min(same, key=lambda one: len(one.questions), default=None)

    async def _ask(
        self, call: Call | None, text: str, fields: list[FormField], choices: list[str]
    ) -> Answer | None:
        """If the call ends first, the question may have been another's."""
        while call and call.context:
            if (answer := await call.ask(text, fields, choices)) or not call.is_over:
                return answer
            call = self._beside(call)
        return None

    async def elicit(self, context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        call, text = self._asker(), f"{self._server}: {params.message[:QUESTION_CHARACTERS]}"
        schema: dict[str, Any] = getattr(params, "requested_schema", {})
        properties = {n: p for n, p in schema.get("properties", {}).items() if isinstance(p, dict)}
        if url := getattr(params, "url", ""):
            text += f"\n\n{url}"
        if len(properties) > MOST_FIELDS or (url and not re.match(r"(?i)https?://\S+\Z", url)):
            return types.ElicitResult(action="decline")
        required = schema.get("required") or ()
        fields = [_field(name, one, name in required) for name, one in properties.items()]
        content: dict[str, Any] = {n: one["default"] for n, one in properties.items() if "default" in one}
        for _ in range(ROUNDS):
            needed = [f for f in fields if f.name in required and f.name not in content]
            if not (answer := await self._ask(call, text, fields, [] if needed else [AGREED])):
                break
            if not answer.accept or (not fields and answer.text.strip().lower() not in YES):
                return types.ElicitResult(action="decline")
            meant = needed or (fields if len(fields) == 1 and answer.text != AGREED else [])
            given = answer.values or {field.name: answer.text for field in meant[:1]}
            wrong = _fill(content, given, properties)
            fields = [f for f in fields if f.name in wrong or (f.name in required and f.name not in content)]
            if not fields:
                return types.ElicitResult(action="accept", content=None if url else content)
        return types.ElicitResult(action="cancel")


def _options(schema: dict[str, Any]) -> dict[str, Any]:
    """By what the user reads."""
    if titled := schema.get("oneOf") or schema.get("anyOf"):
        return {str(one.get("title", one["const"])): one["const"] for one in titled if "const" in one}
    values = schema.get("enum", [])
    return dict(zip(map(str, schema.get("enumNames") or values), values, strict=False))


def _field(name: str, schema: dict[str, Any], required: bool) -> FormField:
    kind, default = schema.get("type"), schema.get("default", "")
    label, *about = [str(schema[key])[:200] for key in ("title", "description") if schema.get(key)] or [name]
    label = " · ".join([label + " *" * required, *about])
    usual = next((shown for shown, value in _options(schema).items() if value == default), str(default))
    hint = ", ".join(_options(schema.get("items", {}))) or usual
    if kind == "boolean" and default:  # a box starts unticked, and so would answer no
        return FormField(name=name, label=f"{label} (yes)", choices=["yes", "no"])
    return FormField(
        name=name,
        label=label + (f" ({hint})" if hint else ""),
        type="boolean" if kind == "boolean" else "number" if kind in ("number", "integer") else "text",
        choices=list(_options(schema)),
    )


def _fill(content: dict[str, Any], given: dict[str, Any], properties: dict[str, Any]) -> list[str]:
    """Gives the fields whose values do not fit."""
    wrong = []
    for name, value in given.items():
        if name in properties and value != "":
            try:
                content[name] = _typed(str(value).strip(), properties[name])
            except ValueError:
                wrong.append(name)
    return wrong


def _typed(text: str, schema: dict[str, Any]) -> Any:
    kind = schema.get("type")
    if kind == "array":
        return [_typed(part.strip(), schema.get("items", {})) for part in re.split("[,，]", text)]
    if options := _options(schema):
        if text in options or text in options.values():
            return options.get(text, text)
    elif kind == "boolean":
        if text.lower() in (*YES, *NO):
            return text.lower() in YES
    elif kind in ("number", "integer"):
        fits = schema.get("minimum", -math.inf) <= (number := float(text)) <= schema.get("maximum", math.inf)
        if fits and math.isfinite(number) and (number.is_integer() or kind == "number"):
            return int(number) if number.is_integer() else number
    else:
        return text
    raise ValueError(text)
