"""Keeping passwords, card details and whatever the user typed from the model."""

import asyncio
import re
from collections.abc import Sequence

from deskhand.features.browser.failure import Error
from deskhand.features.browser.outline import HIDDEN, Node, value, walk
from deskhand.features.browser.tab import Tab
from deskhand.features.browser.window import Window

SECRET = re.compile(
    r"passw|passcode|\bpwd|\bpin\b|\bcc-|cv[vc]|\bcsc\b|card.?(num|no\b)|security.code|one.time.code|\botp\b"
    r"|密码|卡号|安全码",
    re.IGNORECASE,
)
DESCRIBE = "e => [e.type, e.autocomplete, e.name, e.id].join(' ')"
DESCRIBE_MILLISECONDS = 5000
# A shorter one would blot out ordinary words all over the page.
SHORTEST_ECHO = 6


def _is_card_number(text: str) -> bool:
    digits = re.sub(r"[ -]", "", text)
    if not re.fullmatch(r"[2-6][0-9]{12,18}", digits):
        return False
    return sum(sum(divmod(int(d) * (1 + i % 2), 10)) for i, d in enumerate(reversed(digits))) % 10 == 0


async def _is_secret(tab: Tab, node: Node) -> bool | None:
    """None if it cannot be told."""
    if SECRET.search(node.get("name", "")) or _is_card_number(value(node)):
        return True
    if "ref" not in node:
        return None
    try:
        return bool(SECRET.search(await tab.locate(node).evaluate(DESCRIBE, timeout=DESCRIBE_MILLISECONDS)))
    except Error:
        return None


async def mark(window: Window, tab: Tab, nodes: Sequence[Node]) -> None:
    """Sets `secret` on each field whose value must not be shown."""
    filled = [node for node in walk(nodes) if value(node)]
    if tab.was_held:
        typed = (node for node in filled if node["role"] != "slider" and "children" not in node)
        window.typed.update(value(node) for node in typed if value(node) not in tab.values)
        tab.was_held = False
    fresh = [node for node in filled if (node.get("ref", ""), value(node)) not in tab.plain]
    verdicts = await asyncio.gather(*(_is_secret(tab, node) for node in fresh))
    for node, is_secret in zip(fresh, verdicts, strict=True):
        if is_secret is None:
            node["secret"] = True
        elif is_secret:
            tab.secret.add(value(node))
        else:
            tab.plain.add((node["ref"], value(node)))
    for node in filled:
        node["secret"] = "secret" in node or value(node) in window.typed or value(node) in tab.secret
    tab.values = set(map(value, filled))


def scrubbed(window: Window, text: str) -> str:
    """A page may repeat elsewhere what a field held."""
    secrets = window.typed.union(*(tab.secret for tab in window.tabs))
    for secret in sorted((s for s in secrets if len(s) >= SHORTEST_ECHO), key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return text


def address(tab: Tab) -> str:
    """A form that the user sent may have put what they typed in the query."""
    url = tab.page.url
    return re.split(r"[?#]", url)[0] if url == tab.left_at else url
