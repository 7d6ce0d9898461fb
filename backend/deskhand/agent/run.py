"""What the loop needs in order to work on a conversation."""

from collections.abc import Mapping
from dataclasses import dataclass

from deskhand.agent.log import Log
from deskhand.agent.services import Services
from deskhand.agent.toolbox import Toolbox
from deskhand.guard.guard import Guard
from deskhand.models.client import ModelClient


@dataclass
class Run:
    log: Log
    model: ModelClient
    guard: Guard
    environment: Mapping[str, str]
    toolbox: Toolbox
    services: Services
