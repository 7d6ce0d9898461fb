"""A definition with its variables and inputs filled in, ready to start."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.base.redaction import HIDDEN, SHORTEST, secrets_in
from deskhand.features.mcp import secrecy
from deskhand.features.mcp.configuration import Server
from deskhand.protocol.mcp import McpDefinition
from deskhand.runtime.rights import is_administrator

LONGEST_WORD = 16
VARIABLE = re.compile(r"\$\{(?:input:(?P<input>[^}]+)|(?:env:)?(?P<name>\w+|/)(?::-(?P<default>[^}]*))?)\}")


@dataclass(frozen=True)
class Expanded:
    definition: McpDefinition
    secrets: list[str]
    administrator: bool

    def without_secrets(self, text: str) -> str:
        """A password such as "postgres" stays, since blanking a word would falsify the results."""
        for secret in self.secrets:
            if not (secret.isalpha() and len(secret) < LONGEST_WORD):
                text = text.replace(secret, HIDDEN)
        return text


async def missing(server: Server) -> list[str]:
    account = server.scope.account
    wanted = secrecy.inputs(server.definition)
    return [name for name in wanted if not await account.has_secret(server.secret_name(name))]


def _built_in(folder: Path | None) -> dict[str, str]:
    known = {"userHome": os.path.expanduser("~"), "pathSeparator": os.sep, "/": os.sep}
    if folder:
        known |= dict.fromkeys(("workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR"), str(folder))
        known["workspaceFolderBasename"] = folder.name
    return known


async def expand(server: Server) -> Expanded:
    """The backend's variables hold the installation's keys, so only an administrator's servers get them."""
    account = server.scope.account
    administrator = await is_administrator(account)
    environment: Mapping[str, str] = server.scope.environment if administrator else {}
    known = {**environment, **_built_in(server.folder)}
    given = {
        name: await account.secret(server.secret_name(name)) for name in secrecy.inputs(server.definition)
    }
    used: dict[str, str] = {}

    def value(match: re.Match[str]) -> str:
        if name := match["input"]:
            if found := given[name]:
                return found
            raise Problem(
                f"The MCP server {server.name} needs a value for {name}; enter it on the Connections page.",
                f"MCP 服务器 {server.name} 需要 {name} 的值，请在“连接”页面填写。",
            )
        name = match["name"]
        if (found := known.get(name) or match["default"]) is None and name not in known:
            raise _unset(server, name)
        return used.setdefault(name, found or "") if known.get(name) else found or ""

    definition = secrecy.rewritten(server.definition, lambda _, text: VARIABLE.sub(value, text))
    secrets = {*filter(None, given.values()), *secrets_in(used), *secrecy.split(definition)[1].values()}
    secrets |= {secret.rpartition(" ")[2] for secret in secrets if secrecy.TOKEN.fullmatch(secret)}
    long_first = sorted((secret for secret in secrets if len(secret) >= SHORTEST), key=len, reverse=True)
    return Expanded(definition, long_first, administrator)


def _unset(server: Server, name: str) -> Problem:
    if name in _built_in(Path()):
        return Problem(
            f"The MCP server {server.name} works in a workspace; use it from a conversation.",
            f"MCP 服务器 {server.name} 需要工作文件夹，请在对话中使用。",
        )
    return Problem(
        f"The MCP server {server.name} needs the variable {name}; set it, or write its value instead.",
        f"MCP 服务器 {server.name} 需要环境变量 {name}，请设置它，或直接填写其值。",
    )
