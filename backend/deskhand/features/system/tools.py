"""The system_info and list_processes tools."""

import asyncio
import platform
import shutil
import time
from pathlib import Path
from typing import ClassVar, Literal

import psutil
from pydantic import Field

from deskhand.agent.tool import Result, Title, Tool, ToolContext
from deskhand.guard.workspace import Workspace

SAMPLE_SECONDS = 0.2
GB = 2**30


class SystemInfo(Tool):
    """The operating system, processor, memory, free disk space, time and uptime."""

    keywords: ClassVar[str] = "computer machine os cpu ram hardware clock 系统 电脑 信息 内存 磁盘 时间"

    def title(self, workspace: Workspace) -> Title:
        return Title("Look at the system", "Looked at the system", "查看系统信息")

    async def run(self, context: ToolContext) -> Result:
        return Result(await asyncio.to_thread(self._describe, context.workspace.path))

    def _describe(self, workspace: Path) -> str:
        memory, disk = psutil.virtual_memory(), shutil.disk_usage(workspace)
        return (
            f"System: {platform.platform()}\n"
            f"Processor: {psutil.cpu_count()} cores, {psutil.cpu_percent(SAMPLE_SECONDS):.0f}% busy\n"
            f"Memory: {memory.available / GB:.1f} GB free of {memory.total / GB:.1f} GB\n"
            f"Workspace disk: {disk.free / GB:.1f} GB free of {disk.total / GB:.1f} GB\n"
            f"Time: {time.strftime('%Y-%m-%d %H:%M:%S %Z (UTC%z)')}\n"
            f"Uptime: {(time.time() - psutil.boot_time()) / 3600:.1f} hours"
        )


class ListProcesses(Tool):
    """Running processes with their CPU and memory use. `name` keeps those whose name holds it."""

    keywords: ClassVar[str] = "ps top programs running pid 进程 程序 占用"
    name: str = ""
    sort: Literal["cpu", "memory"] = "memory"
    limit: int = Field(30, ge=1, le=500)

    def title(self, workspace: Workspace) -> Title:
        return Title("List processes", "Listed processes", "查看进程")

    async def run(self, context: ToolContext) -> Result:
        return Result(await asyncio.to_thread(self._describe))

    def _describe(self) -> str:
        # Command lines are left out: they often hold passwords, and this tool never asks.
        fields = ["pid", "name", "username", "cpu_percent", "memory_info"]
        list(psutil.process_iter(["cpu_percent"]))  # CPU use is measured between two looks
        time.sleep(SAMPLE_SECONDS)
        rows = []
        for process in psutil.process_iter(fields):
            info = process.info
            if self.name.lower() in (info["name"] or "").lower():
                megabytes = info["memory_info"].rss / 2**20 if info["memory_info"] else 0
                rows.append(
                    (info["pid"], info["name"], info["username"], info["cpu_percent"] or 0, megabytes)
                )
        rows.sort(key=lambda row: row[3 if self.sort == "cpu" else 4], reverse=True)
        lines = ["{}\t{}\t{}\t{:.0f}\t{:.0f}".format(*row) for row in rows[: self.limit]]
        return "\n".join(["pid\tname\tuser\tCPU %\tMB", *lines, f"[{len(lines)} of {len(rows)} processes]"])
