"""The sandbox of macOS. It filters the host's own files and network, so there is no private loopback."""

import os
import platform
from importlib import resources
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.base.processes import ProcessTree
from deskhand.guard.sandbox.kind import Kind, Launch, Running
from deskhand.guard.sandbox.layout import Layout

# Never from the PATH, on which a command might have put one of its own.
PROGRAM = "/usr/bin/sandbox-exec"
RULES = {
    "write": ["allow file-read* file-write*"],
    "read": ["allow file-read*", "deny file-write*"],
    "hidden": ["deny file-read* file-write*"],
}


def _base() -> str:
    return resources.files(__package__).joinpath("seatbelt.sb").read_text(encoding="utf-8")


def arguments(layout: Layout, proxy_port: int) -> list[str]:
    """What precedes the command. Paths are parameters, so no file name can be read as a rule."""
    names: dict[Path, str] = {layout.temp: "TEMP"}

    def parameter(path: Path) -> str:
        name = names.setdefault(path, f"PATH{len(names)}")
        return f'(param "{name}")'

    rules = [
        f"({rule} (subpath {parameter(area.path)}))" for area in layout.areas for rule in RULES[area.access]
    ]
    # Rules go by name, so renaming a folder would carry what it holds out from under them. And an area
    # replaced by a link would lead the next command's elsewhere.
    held = {path for area in layout.areas for path in (area.path, *area.path.parents)}
    for path in sorted(path for path in held if layout.access(path) == "write"):
        rules.append(f"(deny file-write-unlink (literal {parameter(path)}))")
    # Resolving a path looks at each folder and link on the way. This does not list them.
    rules.append("(allow file-read-metadata (vnode-type DIRECTORY) (vnode-type SYMLINK))")
    rules.append(f'(allow network-outbound (remote tcp "localhost:{proxy_port:d}"))')
    definitions = [f"-D{name}={path}" for path, name in names.items()]
    return [PROGRAM, "-p", "\n".join([_base(), *rules]), *definitions, "--"]


class Seatbelt(Kind):
    name = "seatbelt"

    def fingerprint(self) -> str:
        if not os.access(PROGRAM, os.X_OK):
            raise Problem(
                f"This system has no {PROGRAM}; install Docker or Podman, and choose container mode.",
                f"本系统没有 {PROGRAM}，请安装 Docker 或 Podman，并改用容器模式。",
            )
        return f"{platform.version()}\n{_base()}"

    async def start(self, launch: Launch) -> Running:
        port = await launch.gateway.serve_loopback()
        argv = [*arguments(launch.layout, port), *launch.argv]
        environment = {**launch.environment, **launch.gateway.variables(port)}
        return await ProcessTree.start(argv, launch.layout.workspace, environment, launch.on_output)

    def advice(self, output: str) -> Problem | None:
        if "sandbox_apply" in output:
            return Problem(
                "Deskhand is itself in a sandbox, and macOS does not nest them; start it from Finder or "
                "from a plain terminal.",
                "Deskhand 自身运行在沙箱中，而 macOS 不允许沙箱嵌套，请从访达或普通终端启动它。",
            )
        return None
