"""MCP servers, their tools and their state, as clients see them."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.safety import Editable
from deskhand.protocol.shape import Shape, Words

McpSetting = Literal["automatic", "ask", "off"]
McpState = Literal[
    "off",
    "needs_approval",  # a workspace's, whose present content the user has not approved
    "needs_input",  # see `missing`
    "needs_sign_in",
    "idle",  # it starts when it is first used
    "starting",
    "running",
    "failed",
]


class McpOAuth(Editable):
    """Only for a service at which Deskhand cannot register itself.

    With a `grant`, the client signs in by itself, by its secret or by its `private_key` in PEM form.
    """

    client_id: str = ""
    client_secret: str = ""
    client_metadata_url: str = ""
    callback_port: int = Field(default=0, ge=0, le=65535)
    scopes: list[str] = Field(default_factory=list)
    grant: Literal["client_credentials"] | None = None
    private_key: str = ""
    signing_algorithm: str = ""


class McpDefinition(Editable):
    """A `command` or a `url`. Without a `transport`, a URL is tried as Streamable HTTP and then as SSE.

    What looks secret is moved to the vault, and comes back as `${input:NAME}`. Sending that keeps it.
    """

    command: str = ""
    args: list[str] = Field(default_factory=list)
    env: dict[str, str] = Field(default_factory=dict)
    env_file: str = ""
    cwd: str = ""
    url: str = ""
    transport: Literal["http", "sse"] | None = None
    headers: dict[str, str] = Field(default_factory=dict)
    oauth: McpOAuth | None = None


class McpServer(Shape):
    """`id` goes in routes, with `?workspace=` for a workspace's server. Its tools start with `prefix__`.

    `digest` stands for the definition, and approves it. `missing` names the inputs that have no value yet.
    `replaced` says that the workspace's server of this name is used here instead. `tools` is None until the
    server has run once, and `suggested` counts the read-only claims that are not accepted. `revision`
    changes with the tools, their settings and the log. `sign_in_url` is set while a sign-in waits.
    """

    id: str
    name: str
    prefix: str
    title: str
    source: Literal["user", "workspace"]
    file: str
    definition: McpDefinition
    digest: str
    enabled: bool
    replaced: bool
    state: McpState
    problem: Words | None
    missing: list[str]
    signed_in: bool
    sign_in_url: str | None
    tools: int | None
    suggested: int
    prompts: list[str]
    revision: str


class McpFault(Shape):
    """A file, or one entry in it, that cannot be used."""

    file: str
    problem: Words


class McpOverview(Shape):
    """Also what the live view `mcp` sends, at first and after each change. `file` is the user's own."""

    servers: list[McpServer]
    faults: list[McpFault]
    file: str
    administrator: bool


class McpPlace(Shape):
    """The parameters of the live view."""

    workspace: str | None = None


class McpDraft(Editable):
    name: str = Field(min_length=1, max_length=200)
    definition: McpDefinition


class McpPaste(Editable):
    """`text` is a `mcpServers` or `servers` block, or its inside. `replace` overwrites namesakes."""

    text: str = Field(max_length=1_000_000)
    replace: bool = False


class McpSwitch(Editable):
    enabled: bool


class McpApproval(Editable):
    digest: str


class McpInputs(Editable):
    """Values for `${input:NAME}`, which go to the vault."""

    values: dict[str, str]


class McpTool(Shape):
    """`name` is what the model calls. `read_only` is the server's claim, and `accepted` the user's word."""

    name: str
    title: str
    description: str
    setting: McpSetting
    read_only: bool
    accepted: bool


class McpToolChange(Editable):
    setting: McpSetting


class McpLog(Shape):
    lines: list[str]


class McpSignIn(Shape):
    url: str


class McpSignInEnd(Editable):
    """`address` is where a browser on another computer ended up. Without it, this waits a while."""

    address: str = ""
