"""What the current run has done so far, from which its receipt is made."""

from collections import Counter

from deskhand.agent.net_changes import listing, net
from deskhand.guard.rules import HOST_KINDS
from deskhand.guard.workspace import Workspace
from deskhand.protocol.changes import FileChange, FilesChanged, Uncovered
from deskhand.protocol.effects import Command
from deskhand.protocol.events import AssistantMessage, Event, ToolFinished, ToolStarted
from deskhand.protocol.messages import Usage
from deskhand.protocol.receipts import Decided, HostContacted, RanCommand, Receipt
from deskhand.protocol.requests import ApprovalItem
from deskhand.protocol.shape import Words

LISTED = 200
COMMAND_CHARACTERS = 2000


def decided(item: ApprovalItem, approved: bool) -> Decided:
    """A command's title does not say which hosts were at stake."""
    hosts = ", ".join(effect.target for effect in item.effects if effect.kind in HOST_KINDS)
    named = Words(en=f"Connect to {hosts}", zh=f"连接 {hosts}")
    only_hosts = all(effect.kind in HOST_KINDS for effect in item.effects)
    return Decided(title=named if only_hosts else item.title, approved=approved)


class Tally:
    def __init__(self, run: str) -> None:
        self.run = run
        self.seconds = 0.0
        self.approvals: list[Decided] = []
        self._replies: list[AssistantMessage] = []
        self._changes: list[FileChange] = []
        self._skipped: dict[str, Uncovered] = {}
        self._commands: dict[str, Command] = {}
        self._hosts: dict[str, bool] = {}
        self._sent: list[Words] = []
        self._final: dict[str, Words] = {}

    def apply(self, event: Event) -> None:
        match event:
            case AssistantMessage():
                self._replies.append(event)
            case ToolFinished():
                self._sent += event.sent
                if event.call in self._commands:
                    self._note_commands(event)
            case ToolStarted():
                self._note_commands(event)
                self._final.update((words.en, words) for words in event.final)
            case FilesChanged() if event.run == self.run:
                self._changes += event.changes
                self._skipped.update((item.path, item) for item in event.skipped)
            case HostContacted():
                self._hosts[event.host] = self._hosts.get(event.host, False) or event.allowed

    def _note_commands(self, event: ToolStarted | ToolFinished) -> None:
        self._commands.update((event.call, p) for p in event.previews if isinstance(p, Command))

    def receipt(self, workspace: Workspace) -> Receipt:
        files = sorted(listing(net(self._changes), workspace, {}), key=lambda file: file.folder)
        counts = Counter(file.kind for file in files)
        hosts = [host for host, allowed in self._hosts.items() if allowed]
        final = list(self._final.values())
        final += [Words(en=f"Deleting {f.shown}", zh=f"删除 {f.shown}") for f in files if f.lost][:LISTED]
        if hosts:
            named = ", ".join(hosts[:5]) + (" …" if len(hosts) > 5 else "")
            final.append(Words(en=f"Whatever commands sent to {named}", zh=f"命令发送到 {named} 的任何内容"))
        usages = [reply.usage for reply in self._replies if reply.usage]
        costs = [reply.cost for reply in self._replies if reply.usage]
        return Receipt(
            run=self.run,
            files=files[:LISTED],
            created=counts["created"],
            modified=counts["modified"],
            deleted=counts["deleted"],
            skipped=list(self._skipped.values())[:LISTED],
            commands=[
                RanCommand(text=c.text[:COMMAND_CHARACTERS], exit_code=c.exit_code, confined=c.confined)
                for c in list(self._commands.values())[-LISTED:]
            ],
            command_count=len(self._commands),
            hosts=hosts,
            refused_hosts=[host for host, allowed in self._hosts.items() if not allowed],
            sent=self._sent,
            approvals=self.approvals,
            final=final,
            seconds=round(self.seconds, 3),
            steps=len(self._replies),
            usage=Usage(
                **{name: sum(getattr(usage, name) for usage in usages) for name in Usage.model_fields}
            ),
            cost=sum(filter(None, costs)) if costs and None not in costs else None,
        )
