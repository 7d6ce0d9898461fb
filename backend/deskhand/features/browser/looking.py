"""What the model is told of a page: all of it at first, and afterwards what changed."""

import asyncio
from collections.abc import Sequence
from difflib import SequenceMatcher
from urllib.parse import urljoin

from deskhand.features.browser import secrecy
from deskhand.features.browser.outline import Node, Outline, children
from deskhand.features.browser.tab import Tab
from deskhand.features.browser.window import Window

PART_CHARACTERS = 16_000
REMOVED_CHARACTERS = 60
REMOVED_LINES = 3


async def tree(window: Window, tab: Tab) -> list[Node]:
    nodes: list[Node] = await tab.page.aria_snapshot_json(mode="ai")
    await secrecy.mark(window, tab, nodes)
    _resolve_links(nodes, tab.page.url)
    return nodes


def _resolve_links(nodes: Sequence[Node], base: str) -> None:
    for node in nodes:
        if "url" in node:
            node["base"] = base
        _resolve_links(children(node), node.get("baseURI", base))


def link_of(node: Node) -> str:
    try:
        return str(urljoin(node["base"], node["url"])) if "url" in node else ""
    except ValueError:
        return ""


async def lines(window: Window, tab: Tab) -> list[str]:
    """A reference lasts as long as its element, and is never given to another."""
    nodes = await tree(window, tab)
    tab.nodes = {}

    def refer(node: Node) -> str:
        if node["ref"] not in tab.refs:
            tab.refs[node["ref"]] = f"e{next(window.references)}"
        tab.nodes[ref := tab.refs[node["ref"]]] = node
        return ref

    return Outline(nodes, refer).lines


def part(text: str, number: int = 1) -> str:
    parts, start = [], 0
    while len(text) - start > PART_CHARACTERS:
        end = text.rfind("\n", start + PART_CHARACTERS // 2, start + PART_CHARACTERS) + 1
        parts.append(text[start : end or start + PART_CHARACTERS])
        start += len(parts[-1])
    if not parts:
        return text
    parts.append(text[start:])
    number = min(number, len(parts))
    return (
        f"{parts[number - 1].rstrip()}\n[Part {number} of {len(parts)}; browser_read takes `part` or `find`.]"
    )


def difference(before: Sequence[str], after: Sequence[str]) -> list[str]:
    changes: list[str] = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind != "equal":
            gone = [line.strip() for line in before[start:end]]
            short = (g if len(g) <= REMOVED_CHARACTERS else g[:REMOVED_CHARACTERS] + "…" for g in gone)
            changes += [f"< {line}" for line in short][:REMOVED_LINES]
            changes += [f"< and {len(gone) - REMOVED_LINES} more lines"] * (len(gone) > REMOVED_LINES)
            changes += (f"> {line}" for line in after[new_start:new_end])
    return changes


async def heading(window: Window, tab: Tab) -> str:
    tabs = f" (tab {tab.number}; {len(window.tabs)} are open)" * (len(window.tabs) > 1)
    return f"{(await tab.page.title())[:200]} <{secrecy.address(tab)[:500]}>{tabs}".strip()


async def news(window: Window, tab: Tab) -> str:
    before, was_at = tab.seen, tab.seen_at
    tab.seen, tab.seen_at = await asyncio.gather(lines(window, tab), heading(window, tab))
    whole = "\n".join(tab.seen) or "(The page shows no text; try browser_screenshot.)"
    changes = "\n".join(await asyncio.to_thread(difference, before, tab.seen))
    if not before or len(changes) > len(whole):
        return f"{tab.seen_at}\n{part(whole)}"
    moved = f"{tab.seen_at}\n" * (tab.seen_at != was_at)
    if len(changes) > PART_CHARACTERS:
        changes = f"{changes[:PART_CHARACTERS]}\n[More changed; see browser_read.]"
    return moved + (f"Changed (< gone, > new):\n{changes}" if changes else "No change in the text.")
