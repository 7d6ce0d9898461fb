"""Docker or Podman: finding one that has the image, and running containers that end with their input."""

import asyncio
import contextlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.guard.sandbox.container_init import READY
from deskhand.protocol.safety import ContainerSettings

LABEL = "deskhand.sandbox"
ANSWER_SECONDS = 60
ENDING_SECONDS = 10
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
# An app that Finder started has none of these on its PATH.
MACOS_FOLDERS = ("/usr/local/bin", "/opt/homebrew/bin", "/opt/podman/bin")
DOCKER_LIMITS = {"memory": "MemoryLimit", "cpu": "CpuCfsQuota", "pids": "PidsLimit"}
PROXY_NAMES = ("http_proxy", "https_proxy", "ftp_proxy", "all_proxy", "no_proxy")


def _ask(program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    argv = [program, *arguments]
    try:
        return subprocess.run(
            argv,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=ANSWER_SECONDS,
            creationflags=NO_WINDOW,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(argv, 1, "", str(error))


def _gist(complaint: str) -> str:
    lines = [line for line in complaint.splitlines() if line.strip() and "--help" not in line]
    return lines[-1].strip().rstrip(".")[:400] if lines else "-"


@dataclass(frozen=True)
class Engine:
    """`image` is an id, so that the image which passed the self-test is the one that runs."""

    program: str
    podman: bool
    version: str
    rootless: bool
    cpus: int
    image: str

    @classmethod
    def find(cls, settings: ContainerSettings) -> "Engine":
        folders = [*os.get_exec_path(), *(MACOS_FOLDERS if sys.platform == "darwin" else ())]
        search = os.pathsep.join(filter(os.path.isabs, folders))
        names = ("podman", "docker") if settings.engine == "auto" else (settings.engine,)
        problems = []
        for name in names:
            if program := shutil.which(name, path=search):
                try:
                    return cls._examine(name, program, settings.image)
                except Problem as problem:
                    problems.append(problem)
        wanted = [name.title() for name in names]
        raise next(iter(problems), None) or Problem(
            f"Container mode needs {' or '.join(wanted)}; install it, or choose the native sandbox.",
            f"容器模式需要 {' 或 '.join(wanted)}，请先安装，或改用系统自带的沙箱。",
        )

    @classmethod
    def _examine(cls, name: str, program: str, image: str) -> "Engine":
        answer, info = _ask(program, "info", "--format", "{{json .}}"), {}
        with contextlib.suppress(ValueError):
            info = json.loads(answer.stdout)
        if podman := "host" in info:  # whatever its name: `docker` may be Podman's stand-in
            version, host = info["version"]["Version"], info["host"]
            rootless, cpus, limits = host["security"]["rootless"], host["cpus"], host["cgroupControllers"]
        elif version := info.get("ServerVersion"):
            rootless, cpus = "name=rootless" in (info.get("SecurityOptions") or ()), info["NCPU"]
            limits = [limit for limit, key in DOCKER_LIMITS.items() if info.get(key)]
        else:
            said = _gist("\n".join(info.get("ServerErrors") or [answer.stderr]))
            raise Problem(
                f"{name.title()} does not answer ({said}); start it, and check that `{name} info` works.",
                f"{name.title()} 没有响应（{said}），请启动它，并确认 `{name} info` 可以运行。",
            )
        # Either engine would only warn, and run the command without the limit.
        if missing := ", ".join(limit for limit in DOCKER_LIMITS if limit not in (limits or ())):
            raise Problem(
                f"{name.title()} cannot set limits here ({missing}); delegate those cgroup v2 controllers "
                "to your user, or choose the native sandbox.",
                f"{name.title()} 在本机无法设置资源限制（{missing}），请将这些 cgroup v2 控制器"
                "委派给当前用户，或改用系统自带的沙箱。",
            )
        found = _ask(program, "image", "inspect", "--format", "{{.Id}}", "--", image)
        if found.returncode:
            raise Problem(
                f"The image {image} is not on this machine; run `{name} pull {image}`, or choose another.",
                f"本机没有镜像 {image}，请运行 `{name} pull {image}`，或改用其他镜像。",
            )
        return cls(program, podman, version, rootless, cpus, found.stdout.strip())

    def confinement(self) -> list[str]:
        """The options of every container."""
        options = ["--rm", "--interactive", "--pull=never", "--read-only", "--cap-drop=all"]
        # Turning SELinux labels off spares the user's files from being relabelled.
        options += ["--security-opt=no-new-privileges", "--security-opt=label=disable"]
        options += ["--log-driver=none", "--no-healthcheck", "--stop-timeout=0"]
        if sys.platform != "win32" and not self.rootless:
            options.append(f"--user={os.getuid()}:{os.getgid()}")
        else:  # there, root inside is the user outside
            options.append("--user=0:0")
        # Each would copy in the host's proxy settings, passwords included.
        if self.podman:
            return [*options, "--http-proxy=false"]
        return options + [f"--env={form}=" for name in PROXY_NAMES for form in (name, name.upper())]

    def remove(self, name: str) -> None:
        _ask(self.program, "rm", "--force", "--volumes", name)

    def sweep(self, owner: str) -> None:
        """Remove the stopped containers that a power cut or an engine's crash left."""
        filters = (f"--filter=label={LABEL}={owner}", "--filter=status=exited")
        for id in _ask(self.program, "ps", "--all", "--quiet", *filters).stdout.split():
            self.remove(id)


class Attached:
    """A container that runs one of the scripts beside this file, and the engine's client attached to it."""

    def __init__(self, engine: Engine, name: str, client: asyncio.subprocess.Process) -> None:
        assert client.stdin
        assert client.stdout
        assert client.stderr
        self._engine = engine
        self.name = name
        self.client = client
        self.input, self.output = client.stdin, client.stdout
        self._complaint = asyncio.create_task(client.stderr.read())

    @classmethod
    async def start(
        cls, engine: Engine, options: Sequence[str], script: str, folder: Path, greeting: bytes = b""
    ) -> "Attached":
        """Returns once the script runs. `folder` is where the engine may drop files of its own."""
        name = f"deskhand-{os.urandom(8).hex()}"
        source = resources.files(__package__).joinpath(script).read_text(encoding="utf-8")
        pipe = subprocess.PIPE
        client = await asyncio.create_subprocess_exec(
            *(engine.program, "run", f"--name={name}", *engine.confinement(), *options),
            *("--entrypoint=python3", engine.image, "-I", "-S", "-X", "utf8", "-c", source),
            cwd=folder,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,
            creationflags=NO_WINDOW,
        )
        container = cls(engine, name, client)
        try:
            sign = b""
            container.input.write(greeting)
            with contextlib.suppress(TimeoutError):
                sign = await asyncio.wait_for(container.output.read(1), ANSWER_SECONDS)
        except BaseException:
            await asyncio.shield(container.end())
            raise
        if sign == READY:
            return container
        await container.end()
        said = _gist(container._complaint.result().decode(errors="replace"))
        raise Problem(
            f"The container did not start ({said}); check the engine, and that the image has python3.",
            f"容器未能启动（{said}），请检查容器引擎，并确认镜像中有 python3。",
        )

    async def end(self, patience: float = ENDING_SECONDS) -> None:
        """Until the container is gone. Killing the client would leave it running."""
        self.input.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.client.wait(), patience)
        if self.client.returncode is None or self.client.returncode < 0:
            await asyncio.to_thread(self._engine.remove, self.name)
            with contextlib.suppress(ProcessLookupError):
                self.client.kill()
            await self.client.wait()
        await self._complaint
