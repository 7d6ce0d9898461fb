"""A conversation's events by number and type, from which only the payloads that are wanted are read."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, case, select

from deskhand.agent.conversations import Conversations
from deskhand.agent.log import Log
from deskhand.agent.rewinding import hidden
from deskhand.base.account import Account
from deskhand.base.problems import NotFound
from deskhand.base.tables import events
from deskhand.protocol.resources import Conversation

Json = dict[str, Any]
MESSAGES = ("user_message", "assistant_message")
PAGE = 500


class Outline:
    """`types` has every event, and `visible` those that have not been rewound."""

    def __init__(self, account: Account, conversation: Conversation, rows: Sequence[Sequence[Any]]) -> None:
        self.account = account
        self.conversation = conversation
        self.types: dict[int, str] = {number: type for number, type, _ in rows}
        gone = hidden((number, from_json(rewound)["to"]) for number, _, rewound in rows if rewound)
        self.visible = {number: type for number, type in self.types.items() if number not in gone}

    @classmethod
    async def read(cls, account: Account, id: str) -> "Outline":
        conversation = await Conversations(account).get(id)
        rewound = case((events.c.type == "rewound", events.c.payload))
        query = select(events.c.number, events.c.type, rewound).where(events.c.conversation == id)
        return await account.installation.database.run(
            lambda connection: cls(
                account, conversation, connection.execute(query.order_by(events.c.number)).all()
            )
        )

    async def current(self, log: Log) -> "Outline":
        """Under the lease, in case the log has grown since."""
        unchanged = log.state.number == len(self.types)
        return self if unchanged else await self.read(self.account, self.conversation.id)

    def numbers(self, *types: str) -> list[int]:
        return [number for number, type in self.visible.items() if type in types]

    def all(self, *types: str, after: int = 0) -> list[int]:
        """Rewound ones too."""
        return [number for number, type in self.types.items() if type in types and number > after]

    def before(self, number: int) -> Iterator[tuple[int, str]]:
        """The visible events before that one, the nearest first."""
        return (event for event in reversed(self.visible.items()) if event[0] < number)

    def check_message(self, number: int, *, rewound_too: bool = False) -> None:
        if (self.types if rewound_too else self.visible).get(number) not in MESSAGES:
            command = f"`deskhand show {self.conversation.id}`"
            raise NotFound(
                f"This conversation has no message {number}; {command} gives each one's number.",
                f"此对话没有编号为 {number} 的消息，可用 {command} 查看各条消息的编号。",
            )

    async def pages(self, numbers: Sequence[int]) -> AsyncIterator[list[Json]]:
        """A page at a time, so that a long conversation keeps neither the database nor the loop to itself."""
        query = select(events.c.payload).where(events.c.conversation == self.conversation.id)
        query = query.order_by(events.c.number)
        for start in range(0, len(numbers), PAGE):

            def read(
                connection: Connection, page: Sequence[int] = numbers[start : start + PAGE]
            ) -> list[Json]:
                return list(map(from_json, connection.scalars(query.where(events.c.number.in_(page))).all()))

            yield await self.account.installation.database.run(read)

    async def events(self, numbers: Iterable[int]) -> list[Json]:
        return [event async for page in self.pages(sorted(numbers)) for event in page]

    async def event(self, number: int) -> Json:
        return (await self.events([number]))[0]


def files_of(event: Json) -> list[str]:
    """The names of the files and folders that an event keeps in its conversation's folder."""
    if event["type"] == "user_message":
        return [attachment["file"] for attachment in event["attachments"]]
    if event["type"] == "tool_finished":
        return [*(image["file"] for image in event["images"]), *filter(None, [event["output_file"]])]
    return []
