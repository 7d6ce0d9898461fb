"""MCP: what servers cost a run that leaves them alone, a start, a call, and a search of 500 tools."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.model import calls, says
from benchmarks.rig import Rig, Row

SERVER = Path(__file__).parents[2] / "tests" / "features" / "mcp" / "small_server.py"
# With the ten that the server has of its own.
MORE_TOOLS = 490
AUTO = ("--mode", "auto")


def measure(rig: Rig) -> Iterator[Row]:
    rig.run()
    without = len(rig.model.last_request)
    folder = Path(rig.environment["DESKHAND_HOME"]) / "users" / "owner"
    folder.mkdir(parents=True, exist_ok=True)
    about = "Looks up a record of kind {} in the ledger, and gives its fields and its history."
    tools = [{"name": f"look_up_{n}", "description": about.format(n)} for n in range(MORE_TOOLS)]
    (rig.work / "tools.json").write_text(json.dumps(tools))
    entry = {"command": sys.executable, "args": ["-S", str(SERVER), str(rig.work)]}
    (folder / "mcp.json").write_text(json.dumps({"mcpServers": {"small": entry}}))

    rig.run(*[calls("small__echo", step=step) for step in range(51)], says(), options=AUTO)
    first, *later = rig.model.gaps_ms
    yield "The first MCP call: load the SDK, start a server, list 500 tools", first, "ms"
    yield "A step with an MCP call", median(later), "ms"
    rig.run(calls("find_tools", query="ledger history"), says())
    yield "find_tools over 500 MCP tools in a new process", rig.model.gaps_ms[0], "ms"
    yield "First request with 500 MCP tools that are not used", rig.first_request_ms(), "ms"
    yield "What 500 MCP tools add to the prompt", len(rig.model.last_request) - without, "bytes"
