"""The ask_user tool."""

from typing import ClassVar

from pydantic import Field
from pydantic_core import to_json

from deskhand.agent.tool import Result, Title, Tool, ToolContext
from deskhand.guard.workspace import Workspace
from deskhand.protocol.requests import FormField, Question


class AskUser(Tool):
    """Ask the user and wait for the answer. Offer `choices`, or `fields` for a small form."""

    listed: ClassVar[bool] = True
    question: str = Field(min_length=1)
    choices: list[str] | None = Field(None, max_length=20)
    fields: list[FormField] | None = Field(None, max_length=12)

    def title(self, workspace: Workspace) -> Title:
        return Title("Ask:", "Asked:", "提问", self.question)

    async def run(self, context: ToolContext) -> Result:
        answer = context.ask(
            Question(
                call=context.call,
                question=self.question,
                choices=self.choices or [],
                fields=self.fields or [],
            )
        )
        said = f"{to_json(answer.values).decode() if answer.values else ''}\n{answer.text}".strip()
        if answer.accept:
            return Result(f"The user answered: {said}")
        return Result(f"The user chose not to answer. {said}".strip())
