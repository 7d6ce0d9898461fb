"""The todo tool and the event that it logs."""

from typing import Any, ClassVar, Literal

from pydantic import Field, model_validator

from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError
from deskhand.guard.workspace import Workspace
from deskhand.protocol.context import Standing
from deskhand.protocol.shape import Shape

# What models trained on other agents' todo tools write.
OTHER_STATUSES = {"in_progress": "active", "completed": "done"}


class TodoItem(Shape):
    text: str
    status: Literal["pending", "active", "done"] = "pending"

    @model_validator(mode="before")
    @classmethod
    def _as_models_write_it(cls, item: Any) -> Any:
        if not isinstance(item, dict):
            return {"text": item} if isinstance(item, str) else item
        status = str(item.get("status", "pending"))
        return {"text": item.get("text", item.get("content")), "status": OTHER_STATUSES.get(status, status)}


class TodoList(Standing):
    """The whole list, in place of the one before. `by` says who changed it, unless the model did."""

    type: Literal["todo_list"] = "todo_list"
    items: list[TodoItem]
    by: str = ""

    def news(self) -> str:
        return self.by and f"Changed through {self.by}. {self.reminder()}"

    def reminder(self) -> str:
        return "\n".join(["Your todo list:", *(f"- [{item.status}] {item.text}" for item in self.items)])


class Todo(Tool):
    """Replace the todo list that the user sees."""

    listed: ClassVar[bool] = True
    items: list[TodoItem] = Field(max_length=100)

    def _progress(self) -> str:
        return f"{sum(item.status == 'done' for item in self.items)}/{len(self.items)}"

    def title(self, workspace: Workspace) -> Title:
        return Title("Update the todo list", "Updated the todo list", "更新待办", self._progress())

    async def run(self, context: ToolContext) -> Result:
        if "todo_list" in context.unheard:
            raise ToolError(
                "Not saved, as the user has just changed the list. Make your changes again, on top of theirs."
            )
        return Result(f"Todo list saved: {self._progress()} done.", events=[TodoList(items=self.items)])
