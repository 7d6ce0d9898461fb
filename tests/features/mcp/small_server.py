"""An MCP server that needs no library, so that it starts at once and can misbehave.

Its argument is a folder. There it notes its starts and what it is sent, and finds more tools in tools.json.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(sys.argv[1])
OWN = ["echo", "crash", "hang", "ask", "ask_then_crash", "grow", "spawn", "reply", "refuse", "variables"]
grown = []
asked = {}


def note(name, value):
    with (FOLDER / name).open("a") as file:
        file.write(json.dumps(value) + "\n")


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def say(id, text):
    send(id=id, result={"content": [{"type": "text", "text": text}]})


def tools():
    more = json.loads((FOLDER / "tools.json").read_text()) if (FOLDER / "tools.json").exists() else []
    return [
        {"inputSchema": {"type": "object"}, **tool} for tool in [*({"name": n} for n in OWN + grown), *more]
    ]


def call(id, name, arguments):
    if name == "crash":
        print("Fatal: out of cheese", file=sys.stderr, flush=True)
        os._exit(3)
    elif name in ("ask", "ask_then_crash"):
        asked[f"q{id}"] = id
        send(id=f"q{id}", method="elicitation/create", params=arguments)
        while name == "ask_then_crash":
            if (FOLDER / "now").exists():
                os._exit(3)
            time.sleep(0.01)
    elif name == "grow":
        grown.append("sprout")
        send(method="notifications/tools/list_changed")
        say(id, "grown")
    elif name == "spawn":
        children = [subprocess.Popen(["sleep", "600"], start_new_session=apart) for apart in (False, True)]
        say(id, json.dumps([os.getpid(), *(child.pid for child in children)]))
    elif name == "reply":
        send(id=id, result=arguments)
    elif name == "refuse":
        send(id=id, error={"code": -32602, "message": "Not like that"})
    elif name == "variables":
        print(dict(os.environ), file=sys.stderr, flush=True)
        note("variables", {**os.environ, "cwd": os.getcwd(), "argv": sys.argv[2:]})
        say(id, json.dumps(dict(os.environ)))
    elif name != "hang":
        say(id, f"{name} {json.dumps(arguments, ensure_ascii=False)}")


note("starts", os.getpid())
print("A banner where only messages belong", flush=True)
for line in sys.stdin:
    message = json.loads(line)
    note("received", message)
    id, method, params = message.get("id"), message.get("method"), message.get("params", {})
    if "--silent" in sys.argv or id is None:
        continue
    if method is None:
        say(asked.pop(id), json.dumps(message.get("result"), ensure_ascii=False))
    elif method == "initialize":
        about = {"name": "small", "title": "Pocket Almanac", "version": "1"}
        offers = {"tools": {"listChanged": True}}
        send(id=id, result={"protocolVersion": "2025-11-25", "capabilities": offers, "serverInfo": about})
    elif method == "tools/list":
        start = int(params.get("cursor", 0))
        more = {"nextCursor": str(start + 200)} if len(tools()) > start + 200 else {}
        send(id=id, result={"tools": tools()[start : start + 200], **more})
    elif method == "tools/call":
        call(id, params["name"], params.get("arguments", {}))
    elif "--touchy" in sys.argv:
        sys.exit(1)
    else:
        send(id=id, error={"code": -32601, "message": "Method not found"})
if "--stubborn" in sys.argv:
    time.sleep(600)
