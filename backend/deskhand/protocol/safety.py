"""Rules, grants, the audit log and the sandbox, as clients see them."""

from typing import Literal, Self

from pydantic import ConfigDict, Field, model_validator

from deskhand.protocol.effects import EffectKind
from deskhand.protocol.shape import Shape, Words

GrantScope = Literal["conversation", "project", "always"]


class Editable(Shape):
    """Both sent and received, and kept in `config.toml`."""

    model_config = ConfigDict(extra="forbid", json_schema_serialization_defaults_required=False)


class Rule(Editable):
    """Of the rules that match, the strictest wins. With `agent`, it holds for that agent only.

    `pattern` is a file or folder (a relative one in every workspace), a host (`*.example.com` for those
    under it), a tool's name, or a command, in which `*` stands for anything. A command is never `automatic`.
    """

    kind: Literal["path", "host", "tool", "command"]
    pattern: str = Field(min_length=1, max_length=1000)
    action: Literal["automatic", "ask", "off"]
    agent: str | None = None

    @model_validator(mode="after")
    def _can_be_enforced(self) -> Self:
        if self.kind == "path" and ("*" in self.pattern or "?" in self.pattern):
            raise ValueError("a path rule names one file or folder, without * or ?")
        return self


class ContainerSettings(Editable):
    engine: Literal["auto", "docker", "podman"] = "auto"
    image: str = "python:3.13"
    cpus: float = Field(default=2, gt=0)
    network: Literal["proxy", "none"] = "proxy"


class SandboxSettings(Editable):
    """`hidden_toolchains` are the paths of those that commands may not read.

    `fake_ip_dns` takes names that resolve into 198.18.0.0/15, as under Clash and Surge, for public.
    """

    kind: Literal["native", "container"] = "native"
    memory_mb: int = Field(default=8192, ge=64)
    processes: int = Field(default=1024, ge=16)
    hidden_toolchains: list[str] = Field(default_factory=list)
    fake_ip_dns: bool = False
    container: ContainerSettings = Field(default_factory=ContainerSettings)


class UndoSettings(Editable):
    quota_mb: int = Field(default=20_480, ge=1)
    keep_days: int = Field(default=30, ge=1)


class SafetySettings(Editable):
    rules: list[Rule] = Field(default_factory=list)
    sandbox: SandboxSettings = Field(default_factory=SandboxSettings)
    undo: UndoSettings = Field(default_factory=UndoSettings)


class Grant(Shape):
    """A path grant covers what is under it, and `write` includes reading and deleting.

    A project is trusted by an `unconfined` grant with the target `*`.
    """

    id: str
    kind: EffectKind
    target: str
    scope: GrantScope
    conversation: str | None
    workspace: str | None
    created_at: float


class GrantRequest(Shape):
    """`conversation` or `workspace` is needed, as the scope demands."""

    kind: EffectKind
    target: str = Field(min_length=1)
    scope: GrantScope
    conversation: str | None = None
    workspace: str | None = None


class AuditEntry(Shape):
    """`by` is a user's name, or `mode`, `rule`, `grant` or `built-in`."""

    id: int
    at: float
    conversation: str | None
    tool: str
    kind: str
    target: str
    decision: Literal["allowed", "asked", "denied", "approved", "granted", "revoked", "changed"]
    by: str


class Toolchain(Shape):
    name: str
    path: str
    enabled: bool


class SandboxStatus(Shape):
    """`works` only after the self-test has passed here; otherwise `problem` says why and how to fix it."""

    name: str
    works: bool
    problem: Words | None
    toolchains: list[Toolchain]


class LocalServer(Shape):
    """A server that a command started in the workspace's private network, and where the user opens it."""

    port: int
    url: str
