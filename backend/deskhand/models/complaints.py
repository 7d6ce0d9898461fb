"""Reading a provider's error, in whichever shape it comes."""

import json
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from deskhand.models.providers import Model

SHOWN = 300
# Some servers quote the request after their complaint, and its words must not be taken for theirs.
JUDGED = 1000
# Statuses for the errors that arrive inside a stream, by name.
STATUSES = {
    "invalid_request_error": 400,
    "invalid_prompt": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "overloaded_error": 529,
}
WINDOW = (
    r"(?:maximum (?:context|prompt|model) length (?:is|of)|tokens allowed|model token limit"
    r"|configured limit of|available context size|context length of(?: only)?|n_ctx|should be \[1,"
    r"|\d(?: tokens)? >)[ :(]*(\d[\d,]{2,11})(?!\d)"
)


@dataclass(frozen=True)
class Complaint:
    """`said` is fit to show. `text` is its message and codes in lower case, for matching."""

    status: int | None
    said: str
    text: str
    window: int | None
    retry_after: float | None


def read(model: Model, status: int | None, body: object, headers: Mapping[str, str]) -> Complaint:
    layers = _layers(body)
    words = _without_secrets(_explanation(layers), model)
    codes = [str(layer[name]) for layer in layers for name in ("code", "type", "status") if layer.get(name)]
    details = str([layer["details"] for layer in layers if "details" in layer])
    text = " ".join([words[:JUDGED], *(f"<{code}>" for code in codes), details[:JUDGED]]).lower()
    if status is None:
        named = (int(code) if re.fullmatch("[45][0-9]{2}", code) else STATUSES.get(code) for code in codes)
        status = next(filter(None, named), None)
    window = next((layer["n_ctx"] for layer in layers if isinstance(layer.get("n_ctx"), int)), None)
    if not window and (found := re.search(WINDOW, text)):
        window = int(found[1].replace(",", ""))
    said = words[:SHOWN].rstrip(".。") or "no reason given"
    return Complaint(status, said, text, window or None, _retry_after(headers, details))


def _layers(body: object) -> list[dict[str, Any]]:
    """From the outside in. Gemini wraps its error in a list, and gateways pass one on as JSON text."""
    layers: list[dict[str, Any]] = []
    for _ in range(8):
        if isinstance(body, list) and body:
            body = body[0]
        elif isinstance(body, dict):
            layers.append(body)
            raw = body["metadata"].get("raw") if isinstance(body.get("metadata"), dict) else None
            body = raw or next((body[n] for n in ("error", "message", "detail", "msg") if body.get(n)), None)
        elif isinstance(body, str):
            try:
                body = json.loads(body)
            except (ValueError, RecursionError):
                break
        else:
            break
    return [*layers, {"said": body}]


def _explanation(layers: list[dict[str, Any]]) -> str:
    said = " ".join(str(layers[-1]["said"] or "").split())
    if said.startswith("<"):
        return "an HTML page"
    if len(layers) > 1:
        # MiMo explains itself in `param`, where others name a field.
        param, message = layers[-2].get("param"), layers[-2].get("message")
        for more in (message, param if isinstance(param, str) and " " in param else None):
            if isinstance(more, str) and (more := " ".join(more.split())) not in said:
                said = f"{said}: {more}" if said else more
    return said


def _without_secrets(text: str, model: Model) -> str:
    values = [model.provider.key or "", *model.options.headers.values()]
    # A server may quote a token without the "Bearer" before it.
    for secret in [*values, *(word for value in values for word in value.split())]:
        if len(secret) >= 8:
            text = text.replace(secret, "***")
    return text


def _retry_after(headers: Mapping[str, str], details: str) -> float | None:
    if (milliseconds := _number(headers.get("retry-after-ms"))) is not None:
        return milliseconds / 1000
    if (seconds := _number(headers.get("retry-after"))) is not None:
        return seconds
    if (moment := _moment(headers.get("retry-after"))) is not None:
        # By the server's own clock, since ours may be wrong.
        return max(0.0, moment - (_moment(headers.get("date")) or time.time()))
    found = re.search(r"'retryDelay': '([\d.]+)s'", details)
    return _number(found[1]) if found else None


def _number(text: str | None) -> float | None:
    try:
        number = float(text or "")
    except ValueError:
        return None
    return number if math.isfinite(number) and number >= 0 else None


def _moment(text: str | None) -> float | None:
    if not text:
        return None
    from email.utils import mktime_tz, parsedate_tz

    try:
        parts = parsedate_tz(text)
        return float(mktime_tz(parts)) if parts else None
    except (ValueError, OverflowError):
        return None
