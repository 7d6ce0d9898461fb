"""The sandbox on Linux."""

import asyncio
import contextlib
import os
import re
import shutil
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.base.processes import ProcessTree
from deskhand.guard.sandbox.kind import Kind, Launch, Running, Streams
from deskhand.guard.sandbox.mounts import TEMP, Mounts, system_secrets
from deskhand.guard.sandbox.namespace import Namespace
from deskhand.protocol.safety import SandboxSettings

# Not the PATH, which may lead into a workspace, where a command could leave a `bwrap` of its own.
PROGRAM_FOLDERS = "/usr/bin:/bin:/usr/local/bin:/run/current-system/sw/bin"
PACKAGES = {"bwrap": "bubblewrap", "nsenter": "util-linux"}
APPARMOR = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"
CIRCUMSTANCES = (
    "/proc/sys/kernel/random/boot_id",
    "/proc/sys/kernel/unprivileged_userns_clone",
    "/proc/sys/user/max_user_namespaces",
    "/proc/self/attr/current",
    "/proc/self/uid_map",
    APPARMOR,
)
ISOLATION = (
    *("--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"),
    *("--cap-drop", "ALL", "--die-with-parent"),
)
IDLE_SECONDS = 300
SECRETS_SECONDS = 60
EXIT_SECONDS = 5


def _program(name: str) -> str:
    if path := shutil.which(name, path=PROGRAM_FOLDERS):
        return path
    package = PACKAGES[name]
    raise Problem(
        f"The sandbox needs {name}; install the package {package}, as with `sudo apt install {package}`.",
        f"沙箱需要 {name}，请安装 {package} 软件包，例如运行 `sudo apt install {package}`。",
    )


def _read(path: str) -> str:
    try:
        return Path(path).read_text().strip()
    except OSError:
        return ""


@dataclass
class _Network:
    namespace: Namespace
    # One port for each command that is running.
    proxies: set[int] = field(default_factory=set)
    expiry: asyncio.TimerHandle | None = None


class _Command:
    def __init__(self, tree: ProcessTree, info: int, on_end: Callable[[], None]) -> None:
        self.pid = tree.pid
        self.wait = tree.wait
        self._tree = tree
        self._info: int | None = info
        self._on_end = on_end

    @property
    def exit_code(self) -> int | None:
        return self._tree.exit_code

    async def end(self) -> None:
        await self._tree.end()
        info, self._info = self._info, None
        if info is not None:
            try:
                with contextlib.suppress(OSError):
                    if first := re.search(rb'"child-pid": (\d+)', os.read(info, 4096)):
                        await _exit_of(int(first[1]))
            finally:
                os.close(info)
                self._on_end()


async def _exit_of(pid: int) -> None:
    """The first process of a namespace is the last to go, so after it nothing is left that could write."""
    loop, gone, handle = asyncio.get_running_loop(), asyncio.Event(), os.pidfd_open(pid)
    loop.add_reader(handle, gone.set)
    try:
        await asyncio.wait_for(gone.wait(), EXIT_SECONDS)
    finally:
        loop.remove_reader(handle)
        os.close(handle)


class Bubblewrap(Kind):
    name = "bubblewrap"

    def __init__(self, settings: SandboxSettings, folder: Path) -> None:
        super().__init__(settings, folder)
        self._networks: dict[Path, _Network] = {}
        self._opening = asyncio.Lock()
        self._secrets: tuple[float, list[str]] = 0, []

    @cached_property
    def _abilities(self) -> set[bytes]:
        """Of the options that older versions lack, those that this one has."""
        program = Path(_program("bwrap")).read_bytes()
        return {option for option in (b"--ro-bind-fd", b"--size") if option in program}

    def fingerprint(self) -> str:
        programs = [(path, os.stat(path).st_ctime_ns) for path in map(_program, PACKAGES)]
        confinement = re.findall(
            r"^(?:Seccomp|NoNewPrivs|CapEff):.*", _read("/proc/self/status"), re.MULTILINE
        )
        return repr([programs, confinement, os.readlink("/proc/self/ns/mnt"), *map(_read, CIRCUMSTANCES)])

    def advice(self, output: str) -> Problem | None:
        found = re.search(r"^(?:bwrap|nsenter): .*", output, re.MULTILINE)
        if not found or not re.search(
            r"namespace|uid map|permi|loopback|proc", cause := found[0][:200], re.I
        ):
            return None
        if _read(APPARMOR) == "1":
            return Problem(
                f"AppArmor keeps bubblewrap from making a sandbox ({cause}); "
                "enable its profile bwrap-userns-restrict, from the package apparmor-profiles.",
                f"AppArmor 阻止了 bubblewrap 创建沙箱（{cause}），"
                "请启用 apparmor-profiles 软件包中的 bwrap-userns-restrict 配置。",
            )
        return Problem(
            f"This system does not let bubblewrap make a sandbox ({cause}); "
            'allow unprivileged user namespaces, or set sandbox.kind to "container".',
            f"此系统不允许 bubblewrap 创建沙箱（{cause}），"
            '请允许非特权用户命名空间，或将 sandbox.kind 设为 "container"。',
        )

    async def start(self, launch: Launch) -> Running:
        workspace = launch.layout.workspace
        network = await self._network(workspace)
        listener = network.namespace.socket()
        listener.bind(("127.0.0.1", 0))
        port = listener.getsockname()[1]
        network.proxies.add(port)

        def leave() -> None:
            network.proxies.discard(port)
            if network.expiry:
                network.expiry.cancel()
            network.expiry = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._expire, workspace)

        info, theirs = os.pipe2(os.O_CLOEXEC | os.O_NONBLOCK)
        try:
            await launch.gateway.serve(listener)
            with await asyncio.to_thread(self._mounts, launch) as mounts:
                argv = [_program("nsenter"), *network.namespace.entrance, _program("bwrap"), *ISOLATION]
                argv += ["--info-fd", str(theirs), *mounts.options, "--chdir", str(workspace)]
                # As options, so that they do not act on the two programs that run before the confinement.
                for variable in {
                    **launch.environment,
                    **launch.gateway.variables(port),
                    "TMPDIR": TEMP,
                }.items():
                    argv += ["--setenv", *variable]
                passed = [theirs, *mounts.descriptors]
                tree = await ProcessTree.start(
                    [*argv, "--", *launch.argv],
                    Path("/"),
                    {},
                    launch.on_output,
                    pass_fds=passed,
                    contained=True,
                )
        except BaseException:
            os.close(info)
            leave()
            raise
        finally:
            os.close(theirs)
        return _Command(tree, info, leave)

    def _mounts(self, launch: Launch) -> Mounts:
        if self._secrets[0] < time.monotonic():
            self._secrets = time.monotonic() + SECRETS_SECONDS, system_secrets()
        mounts = Mounts(launch.layout, self._secrets[1], by_descriptor=b"--ro-bind-fd" in self._abilities)
        # Files there are memory that no process is charged with.
        size = ["--size", str(self.settings.memory_mb * 2**20)] if b"--size" in self._abilities else []
        mounts.options += [*size, "--tmpfs", "/dev/shm", "--remount-ro", "/dev"]
        return mounts

    async def _network(self, workspace: Path) -> _Network:
        async with self._opening:
            network = self._networks.get(workspace)
            if network is None or not network.namespace.is_alive:
                if network:
                    self._networks.pop(workspace).namespace.close()
                namespace = await asyncio.to_thread(Namespace, _program("bwrap"))
                network = self._networks[workspace] = _Network(namespace)
            return network

    def _expire(self, workspace: Path) -> None:
        if workspace in self._networks and not self._networks[workspace].proxies:
            self._networks.pop(workspace).namespace.close()

    async def ports(self, workspace: Path) -> list[int]:
        network = self._networks.get(workspace)
        return sorted(network.namespace.ports() - network.proxies) if network else []

    async def dial(self, workspace: Path, port: int) -> Streams:
        if network := self._networks.get(workspace):
            for family, address in ((socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::1")):
                with contextlib.suppress(OSError), contextlib.ExitStack() as unless_connected:
                    made = unless_connected.enter_context(network.namespace.socket(family))
                    made.setblocking(False)
                    await asyncio.get_running_loop().sock_connect(made, (address, port))
                    unless_connected.pop_all()
                    return await asyncio.open_connection(sock=made)
        return await super().dial(workspace, port)

    async def close(self) -> None:
        while self._networks:
            await asyncio.to_thread(self._networks.popitem()[1].namespace.close)
