"""The servers that a user has in a folder. The files are read each time, so a change holds at once."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from deskhand.agent.offers import Scope
from deskhand.base.problems import NotFound, Problem
from deskhand.base.text import Text
from deskhand.features.mcp import choices, definitions, files, names
from deskhand.protocol.mcp import McpDefinition, McpFault

LARGEST_FILE = 1_000_000
MOST_SERVERS = 200
FOLDER_VARIABLES = ("${workspaceFolder", "${workspaceRoot", "${CLAUDE_PROJECT_DIR")
# What signing in keeps in the vault. No input can have such a name.
OAUTH_SECRETS = TOKENS, SIGN_INS, ISSUER = "{tokens}", "{sign-ins}", "{issuer}"


@dataclass(frozen=True)
class Server:
    """`brought` by the scope's workspace, or else the user's own."""

    scope: Scope
    name: str
    file: Path
    definition: McpDefinition
    brought: bool = False
    disabled: bool = False

    @cached_property
    def prefix(self) -> str:
        return names.prefix(self.name)

    @property
    def id(self) -> str:
        return f"workspace.{self.prefix}" if self.brought else self.prefix

    @cached_property
    def digest(self) -> str:
        return names.digest(self.name, definitions.to_entry(self.definition))

    @cached_property
    def identity(self) -> str:
        """Whose approval, secrets, grants and rules these are. Other content makes a workspace's another."""
        if self.brought:
            return f"workspace-{names.digest(str(self.scope.folder), self.digest)[:24]}"
        return f"user-{names.digest(self.prefix)[:24]}"

    @cached_property
    def folder(self) -> Path | None:
        """Set if it cannot be shared between workspaces."""
        text = self.definition.model_dump_json()
        return self.scope.folder if self.brought or any(name in text for name in FOLDER_VARIABLES) else None

    @property
    def key(self) -> tuple[str, str, str, Path | None]:
        return self.scope.account.id, self.identity, self.digest, self.folder

    @cached_property
    def choice(self) -> choices.Choice:
        return choices.read(self.scope.account, self.identity)

    @property
    def enabled(self) -> bool:
        return self.choice.enabled and not self.disabled

    @property
    def waits(self) -> bool:
        return self.brought and not self.choice.approved

    @property
    def starts_unasked(self) -> bool:
        """The agent can edit the scripts that a workspace's command runs, so no search starts it."""
        return not (self.brought and self.definition.command)

    def kept(self, ending: str) -> Path:
        return self.scope.account.folder / "mcp" / f"{self.identity}.{ending}"

    def secret_name(self, name: str) -> str:
        """A restore that lacks it names it by what precedes the #."""
        return f"mcp:{self.prefix}#{self.identity}/{names.digest(name)[:24]}"

    def called(self, tool: str) -> str:
        """As rules and grants know a tool."""
        return f"{self.identity[:26]}/{tool}" if self.brought else tool


@dataclass
class Configuration:
    servers: list[Server] = field(default_factory=list)
    faults: list[McpFault] = field(default_factory=list)

    @cached_property
    def usable(self) -> dict[str, Server]:
        """By prefix. Once approved, a workspace's server takes the place of the user's own of that name."""
        return {server.prefix: server for server in self.servers if server.enabled and not server.waits}

    def find(self, id: str) -> Server:
        for server in self.servers:
            if server.id == id:
                return server
        raise NotFound(
            f"There is no MCP server {id[:80]}; `deskhand mcp list` shows those that exist.",
            f"MCP 服务器 {id[:80]} 不存在，可用 `deskhand mcp list` 查看已有的服务器。",
        )


def document_at(path: Path) -> dict[str, Any]:
    if not os.path.exists(path):
        return {}
    try:
        text = (
            Text.decode(path.read_bytes()) if path.is_file() and path.stat().st_size <= LARGEST_FILE else None
        )
    except OSError:
        text = None
    if text is None:
        raise Problem(
            "This cannot be read; make it a text file of at most 1 MB that you may read.",
            "无法读取，请确保它是不超过 1 MB 且有权读取的文本文件。",
        )
    return definitions.document(text.content)


def read(scope: Scope) -> Configuration:
    """Blocks. Of a workspace's files, the first to name a server counts."""
    found = Configuration()
    servers: dict[str, Server] = {}
    for index, path in enumerate(files(scope)):
        problems: list[Problem] = []
        try:
            entries = definitions.entries(document_at(path))
        except Problem as problem:
            entries, problems = {}, [problem]
        if len(entries) > MOST_SERVERS:
            entries, problems = {}, [too_many()]
        for name, entry in entries.items():
            try:
                definition = definitions.from_entry(name, entry)
            except Problem as problem:
                problems.append(problem)
                continue
            server = Server(scope, name, path, definition, index > 0, entry.get("disabled") is True)
            if (first := servers.setdefault(server.id, server)).name != name:
                problems.append(taken(first.name))
        found.faults += [McpFault(file=str(path), problem=problem.words) for problem in problems]
    found.servers = list(servers.values())
    return found


def too_many() -> Problem:
    return Problem(
        f"There are more than {MOST_SERVERS} MCP servers; remove some.",
        f"MCP 服务器超过 {MOST_SERVERS} 个，请删除一些。",
    )


def taken(name: str) -> Problem:
    return Problem(
        f"There is already an MCP server named {name}; choose another name.",
        f"已有名为 {name} 的 MCP 服务器，请换一个名称。",
    )
