"""A typed answer with a confidence, from one small request to the fast model."""

from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from deskhand.agent.aside import Aside

T = TypeVar("T")


def _fraction(value: Any) -> Any:
    """Models also write it as a percentage."""
    return value / 100 if isinstance(value, int | float) and value > 1 else value


class Decision(BaseModel, Generic[T]):
    answer: T
    confidence: Annotated[float, BeforeValidator(_fraction), Field(ge=0, le=1)] = 0.5
    reason: str = ""


async def decide(
    aside: Aside, kind: type[T], question: str, material: str, *, patient: bool = True
) -> Decision[T] | None:
    """`kind` is `bool`, a `Literal` of choices, or a model. None if the reply is not of that kind.

    A `patient` decision waits out a provider's trouble, and asks a second time after an unreadable reply.
    """
    template = Path(__file__).with_name("deciding.md").read_text(encoding="utf-8")
    instructions = template.format(
        question=question, schema=to_json(TypeAdapter(kind).json_schema()).decode()
    )
    shape: type[Decision[T]] = Decision[kind]  # type: ignore[valid-type]
    for _ in range(1 + patient):
        text = await aside.write(
            "decision", await aside.models.fast(), instructions, material, patient=patient
        )
        try:
            return shape.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
        except ValidationError:
            instructions += "\nYour last reply could not be read. Give only the JSON object."
    return None
