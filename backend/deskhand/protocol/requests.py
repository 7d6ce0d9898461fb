"""What a run can wait for, and the answer that lets it go on."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from deskhand.protocol.effects import Effect
from deskhand.protocol.shape import Shape, Words
from deskhand.protocol.spending import Unit


class ApprovalItem(Shape):
    """One tool call, the effects of it that need approval, and why they do.

    `by` says who asked for it, unless the model did.
    """

    call: str
    title: Words
    effects: list[Effect]
    reason: Words
    undoable: bool = False
    by: Words | None = None


class Approval(Shape):
    kind: Literal["approval"] = "approval"
    items: list[ApprovalItem]


class FormField(Shape):
    name: str
    label: str = ""
    type: Literal["text", "number", "boolean"] = "text"
    choices: list[str] = Field(default_factory=list)


class Question(Shape):
    """Free text is always a valid answer; `choices` and `fields` make answering quicker."""

    kind: Literal["question"] = "question"
    call: str
    question: str
    choices: list[str] = Field(default_factory=list)
    fields: list[FormField] = Field(default_factory=list)


class StepLimit(Shape):
    kind: Literal["step_limit"] = "step_limit"
    steps: int


class BudgetLimit(Shape):
    """The next request would pass a budget. Accepting lets this run spend `limit` once more."""

    kind: Literal["budget"] = "budget"
    scope: Literal["run", "day"]
    unit: Unit
    spent: float
    limit: float


Request = Annotated[Approval | Question | StepLimit | BudgetLimit, Field(discriminator="kind")]


class Answer(Shape):
    """`accept` approves, answers or continues. `text` is the answer to a question, or a denial's note.

    `scope` says how long an approval lasts, and `values` fills a question's form.
    """

    # It is both sent and received, and this keeps it one type for clients.
    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    accept: bool
    scope: Literal["once", "conversation", "project", "always"] = "once"
    text: str = ""
    values: dict[str, bool | int | float | str] = Field(default_factory=dict)
