"""The MCP servers that other apps on this computer have."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.mcp import McpDefinition, McpFault
from deskhand.protocol.safety import Editable
from deskhand.protocol.shape import Shape

McpApp = Literal["claude-desktop", "claude-code", "cursor", "vscode"]


class McpFound(Shape):
    """`key` chooses it. `new_name` is its name here, and `present` says that the user has it already.

    `folder` is set if its app uses it in one project only. The definition's secrets are hidden.
    """

    key: str
    name: str
    new_name: str
    apps: list[McpApp]
    file: str
    folder: str
    definition: McpDefinition
    disabled: bool
    present: bool


class McpFindings(Shape):
    found: list[McpFound]
    faults: list[McpFault]


class McpImport(Editable):
    keys: list[str] = Field(min_length=1, max_length=1000)
