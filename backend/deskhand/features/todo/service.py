"""The todo list, for whoever reads or changes it other than the model."""

from deskhand.agent.conversations import Conversations
from deskhand.agent.rewinding import hidden
from deskhand.features.todo.tool import Todo, TodoItem, TodoList
from deskhand.protocol.context import Rewound

# The types of event after which the list may be another.
CHANGED_BY = ("todo_list", "rewound", "events_deleted")


async def current(store: Conversations, conversation: str) -> list[TodoItem]:
    rewinds = map(Rewound.model_validate_json, await store.events_of(conversation, "rewound"))
    gone = hidden((rewind.number, rewind.to) for rewind in rewinds)
    lists = map(TodoList.model_validate_json, reversed(await store.events_of(conversation, "todo_list")))
    return next((found.items for found in lists if found.number not in gone), [])


def replacing(items: object, by: str) -> TodoList:
    """Checked as the model's own are."""
    return TodoList(items=Todo.model_validate({"items": items}).items, by=by)
