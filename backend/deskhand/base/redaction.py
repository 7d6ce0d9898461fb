"""Taking secrets out of text that is about to be written down."""

import re
from collections.abc import Iterable, Mapping

HIDDEN = "[hidden]"
# Anything shorter, such as the "none" that local servers take for a key, would blank out ordinary words.
SHORTEST = 8
URL_CREDENTIALS = r"(?<=://)[^\s/?#]+@"
_NAME = r"(?:key|token|secret|password|passwd|passphrase|signature|credentials?)"
# The first group stays, and the rest of the match goes.
_SHAPES = (
    r"(?i)((?:authorization|cookie)['\"]?\s*[:=,]\s*b?['\"]?)[^\n'\"]+",
    r"(?i)(\bbearer\s+)[\w.~+/=-]{8,}",
    rf"(?i)((?:{_NAME}|[?&#](?:code|sig))=['\"]?)[^\s&'\"]+",
    rf"(?i)({_NAME}['\"]\s*[:,]\s*b?['\"]|api[-_]?key:\s*)[^\s'\"]+",
    r"()\b(?:sk-|gsk_|xai-|hf_|gh[pousr]_|github_pat_|AIza)[\w-]{12,}",
)

_known: set[str] = set()


def conceal(*secrets: str | None) -> None:
    """From now on this process keeps them out of its log."""
    _known.update(secret for secret in secrets if secret)


def secrets_in(environment: Mapping[str, str]) -> list[str]:
    return [value for name, value in environment.items() if re.search(rf"(?i){_NAME}(_|$)", name)]


def redact(text: str, also: Iterable[str | None] = ()) -> str:
    secrets = {secret.strip() for secret in (*_known, *also) if secret}
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= SHORTEST:
            text = text.replace(secret, HIDDEN)
    text = re.sub(URL_CREDENTIALS, f"{HIDDEN}@", text)
    for shape in _SHAPES:
        text = re.sub(shape, rf"\1{HIDDEN}", text)
    return text
