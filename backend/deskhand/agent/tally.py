"""What the current run has done so far, from which its receipt is made."""

from collections import Counter

from deskhand.agent.net_changes import listing, net
from deskhand.guard.rules import HOST_KINDS
from deskhand.guard.workspace import Workspace
from deskhand.protocol.changes import FileChange, FilesChanged, Uncovered
from deskhand.protocol.effects import Command, Letter
from deskhand.protocol.events import AssistantMessage, Event, ModelUsed, ToolFinished, ToolStarted
from deskhand.protocol.messages import Usage
from deskhand.protocol.receipts import Decided, HostContacted, RanCommand, Receipt, Source, SourceRead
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
        self.steps = 0
        self._usage: Counter[str] = Counter()
        self._cost: float | None = 0
        self._command_count = 0
        self._changes: list[FileChange] = []
        self._skipped: dict[str, Uncovered] = {}
        self._commands: dict[str, Command] = {}
        self._hosts: dict[str, bool] = {}
        self._commands_hosts: dict[str, None] = {}
        self._sources: dict[str, Source] = {}
        self._sent: list[Words] = []
        self._final: dict[str, Words] = {}

    def apply(self, event: Event) -> None:
        match event:
            case AssistantMessage():
                self.steps += not event.cut
                self._pay(event.usage, event.cost)
            case ModelUsed():
                self._pay(event.usage, event.cost)
            case ToolFinished():
                self._sent += event.sent
                if event.call in self._commands:
                    self._note_commands(event)
            case ToolStarted():
                self._note_commands(event)
                self._command_count += event.call in self._commands
                if len(self._commands) > LISTED:
                    del self._commands[next(iter(self._commands))]
                self._final.update((words.en, words) for words in event.final)
                # What was handed to someone else is out of undo's reach, even if the call then failed.
                if len(self._final) < LISTED and any(isinstance(p, Letter) for p in event.previews):
                    self._final[event.title.en] = event.title
            case FilesChanged() if event.run == self.run:
                self._changes += event.changes
                self._skipped.update((item.path, item) for item in event.skipped)
            case SourceRead() if len(self._sources) < LISTED:
                self._sources[event.url] = Source(url=event.url, title=event.title)
            case HostContacted():
                self._hosts[event.host] = self._hosts.get(event.host, False) or event.allowed
                if event.allowed and event.call in self._commands:
                    self._commands_hosts[event.host] = None

    def _pay(self, usage: Usage | None, cost: float | None) -> None:
        if usage:
            self._usage.update(usage.__dict__)
            self._cost = None if cost is None or self._cost is None else self._cost + cost

    def _note_commands(self, event: ToolStarted | ToolFinished) -> None:
        self._commands.update((event.call, p) for p in event.previews if isinstance(p, Command))

    def receipt(self, workspace: Workspace) -> Receipt:
        files = sorted(listing(net(self._changes), workspace, {}), key=lambda file: file.folder)
        counts = Counter(file.kind for file in files)
        hosts = [host for host, allowed in self._hosts.items() if allowed]
        final = list(self._final.values())
        final += [Words(en=f"Deleting {f.shown}", zh=f"删除 {f.shown}") for f in files if f.lost][:LISTED]
        if reached := list(self._commands_hosts):
            named = ", ".join(reached[:5]) + (" …" if len(reached) > 5 else "")
            final.append(Words(en=f"Whatever commands sent to {named}", zh=f"命令发送到 {named} 的任何内容"))
        return Receipt(
            run=self.run,
            files=files[:LISTED],
            created=counts["created"],
            modified=counts["modified"],
            deleted=counts["deleted"],
            skipped=list(self._skipped.values())[:LISTED],
            commands=[
                RanCommand(text=c.text[:COMMAND_CHARACTERS], exit_code=c.exit_code, confined=c.confined)
                for c in self._commands.values()
            ],
            command_count=self._command_count,
            hosts=hosts,
            refused_hosts=[host for host, allowed in self._hosts.items() if not allowed],
            sources=list(self._sources.values()),
            sent=self._sent,
            approvals=self.approvals,
            final=final,
            seconds=round(self.seconds, 3),
            steps=self.steps,
            usage=Usage(**self._usage),
            cost=self._cost if self._usage else None,
        )
