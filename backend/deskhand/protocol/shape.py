"""What every shape in the protocol has in common."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Mode = Literal["plan", "ask", "execute", "auto"]
WireFormat = Literal["chat", "responses", "anthropic", "ollama"]


class Shape(BaseModel):
    # Validators are built on first use, so a command pays only for the shapes that it touches.
    model_config = ConfigDict(defer_build=True, json_schema_serialization_defaults_required=True)


class Words(Shape):
    """Text for people, in both languages, so that a log reads the same in every later version."""

    en: str
    zh: str
