"""The model's todo list."""

from deskhand.agent.toolbox import Toolset
from deskhand.features.todo.tool import Todo, TodoList
from deskhand.runtime.feature import Feature

FEATURE = Feature("todo", Toolset(lambda: (Todo,), listed=True), events=(TodoList,))
