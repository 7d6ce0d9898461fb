"""The goal as the log keeps it."""

from typing import Literal

from deskhand.protocol.context import Standing
from deskhand.protocol.events import Event, Note

ROUNDS = 20


class Goal(Standing):
    """In place of the one before. `round` counts the judge's verdicts, and `reason` is its last."""

    type: Literal["goal"] = "goal"
    text: str
    status: Literal["active", "met", "dropped", "unmet"] = "active"
    round: int = 0
    rounds: int = ROUNDS
    reason: str = ""
    confidence: float | None = None

    def reminder(self) -> str:
        return f"The user's goal, which a judge will check:\n{self.text}" if self.status == "active" else ""


def dropping() -> list[Event]:
    return [
        Goal(text="", status="dropped"),
        Note(topic="goal", text="The user dropped the goal.", lasting=False),
    ]
