"""Tools that are not Deskhand's own, and differ by user and folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deskhand.agent.services import Services
from deskhand.agent.tool import Tool
from deskhand.base.account import Account
from deskhand.protocol.messages import ToolSpec


@dataclass(frozen=True)
class Scope:
    """Who asks, and where. A conversation that has yet to start may have no `folder`."""

    account: Account
    folder: Path | None
    environment: Mapping[str, str]
    services: Services


@dataclass(frozen=True)
class Offer:
    """`make` checks a call's arguments, and raises ToolError with what is wrong with them."""

    spec: ToolSpec
    make: Callable[[dict[str, Any]], Tool]
    keywords: str = ""
