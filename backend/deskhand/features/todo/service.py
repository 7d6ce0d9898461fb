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


def checked(items: object) -> list[TodoItem]:
    """As the model's own are."""
    return Todo.model_validate({"items": items}).items


def merged(base: list[TodoItem], mine: list[TodoItem], theirs: list[TodoItem]) -> list[TodoItem]:
    """Both sides' changes to `base`, and mine where they clash. An item is known by its text."""
    if theirs == base:
        return mine
    now, known = {item.text: item for item in theirs}, {item.text for item in (*base, *mine)}
    kept = (now.get(item.text) if item in base else item for item in mine)
    return [*filter(None, kept), *(item for item in theirs if item.text not in known)]


def replacing(items: object, by: str) -> TodoList:
    return TodoList(items=checked(items), by=by)
