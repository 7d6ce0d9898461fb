"""A hand-over as it is stored: a question, and a file that holds the address of its page.

A model can ask a question that looks the same, but cannot write that file, and so cannot have a page opened.
"""

from dataclasses import dataclass
from pathlib import Path

from deskhand.agent.conversations import Conversations
from deskhand.agent.tool import ToolContext
from deskhand.base.account import Account
from deskhand.base.files import write_atomically
from deskhand.protocol.requests import Answer, FormField, Question

# The app knows the question by this field, and draws a card of its own for it.
FIELD = FormField(
    name="browser_handed_back",
    label="Done in the Deskhand app's Browser tab? / 已在 Deskhand 应用的“浏览器”标签页中完成？",
    type="boolean",
)
DONE = Answer(accept=True, values={FIELD.name: True})


@dataclass(frozen=True)
class Awaited:
    request: str
    address: str


def _record(files: Path, call: str) -> Path:
    return files / f"hand-over-{call}.txt"


def question(context: ToolContext, reason: str, address: str) -> Question:
    """Its second line is the site, which the model has no say in."""
    write_atomically(_record(context.workspace.files, context.call), address.encode())
    scheme, _, rest = address.partition("://")
    site = f"{scheme}://{rest.partition('/')[0].rpartition('@')[2]}"
    return Question(call=context.call, question=f"{' '.join(reason.split())}\n{site}", fields=[FIELD])


async def awaited(account: Account, conversation: str) -> Awaited | None:
    store = Conversations(account)
    for pending in await store.pending():
        is_ours = pending.conversation == conversation
        if is_ours and isinstance(asked := pending.request, Question):
            record = _record(store.files(conversation), asked.call)
            return Awaited(pending.id, record.read_text("utf-8")) if record.is_file() else None
    return None
