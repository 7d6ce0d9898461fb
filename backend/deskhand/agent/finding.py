"""What `find_tools` answers: the best few tools, and after a doubtful match the names to try next."""

import re
from collections import defaultdict
from collections.abc import Sequence

from deskhand.agent.ranking import matches, server_of
from deskhand.protocol.messages import ToolSpec

FOUND_AT_MOST = 5
# A best match that accounts for less of the query than this is in doubt.
SURE = 0.6
SERVERS_AT_MOST = 3
NAMES_LENGTH = 1200


def _bounded(names: Sequence[str]) -> str:
    shown = ", ".join(names)
    if len(shown) <= NAMES_LENGTH:
        return shown
    kept = shown[:NAMES_LENGTH].split(", ")[:-1]
    return f"{', '.join(kept)}, and {len(names) - len(kept)} more"


def _names(query: str, server: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(server)}(?![\w-])", query, re.ASCII | re.IGNORECASE))


def answer(query: str, tools: Sequence[tuple[ToolSpec, str]]) -> str:
    ranked = list(matches(query, tools))
    found = [match.spec for match in ranked[:FOUND_AT_MOST]]
    names = dict.fromkeys([*(match.spec.name for match in ranked), *(spec.name for spec, _ in tools)])
    others: dict[str, list[str]] = defaultdict(list)
    for name in list(names)[len(found) :]:
        others[server_of(name)].append(name)
    servers = list(dict.fromkeys(server_of(name) for name in names if "__" in name))
    doubtful = not ranked or ranked[0].share < SURE

    if found:
        lines = ["Call these with use_tool:", *(spec.model_dump_json() for spec in found)]
    else:
        own = ", ".join(name for name in names if "__" not in name)
        lines = [f"No tool matches; try other words, in English. Unlisted tools: {own}."]
    likely = [server for server in servers if _names(query, server)]
    likely += [server_of(spec.name) for spec in found if doubtful]
    listed = [server for server in dict.fromkeys(likely) if others[server]][:SERVERS_AT_MOST]
    if listed:
        lines += ["Other tools; search for a name to see its arguments:"]
        lines += [_bounded(others[server]) for server in listed]
    if doubtful and servers:
        lines += [f"Search for a server's name to list its tools: {_bounded(servers)}."]
    return "\n".join(lines)
