"""The commands for grants, trust, modes and the audit log."""

import os
import time
from argparse import Namespace
from urllib.parse import quote, urlencode

from deskhand.cli.backend import Backend
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.terminal import inert, put, tell


def _line(*cells: str) -> None:
    put(inert("  ".join(cells).replace("\n", " ⏎ ")))


def grants(backend: Backend, options: Namespace) -> int:
    found = backend.call("GET", "/grants")
    for grant in found:
        if options.json:
            put_json(grant)
        else:
            place = grant["conversation"] or grant["workspace"] or ""
            _line(
                grant["id"],
                f"{grant['kind']:15}",
                grant["target"],
                f"({grant['scope']} {place}".strip() + ")",
            )
    if not found and not options.json:
        tell(t("Nothing is granted.", "没有任何授权。"))
    return 0


def grant(backend: Backend, options: Namespace) -> int:
    is_path = options.kind in ("read", "write")
    request = {
        "kind": options.kind,
        "target": os.path.abspath(os.path.expanduser(options.target)) if is_path else options.target,
        "scope": "always" if options.always else "project",
        "workspace": os.path.abspath(options.dir or "."),
    }
    put(backend.call("POST", "/grants", request)["id"])
    return 0


def revoke(backend: Backend, options: Namespace) -> int:
    backend.call("DELETE", f"/grants/{quote(options.grant, safe='')}")
    return 0


def trust(backend: Backend, options: Namespace) -> int:
    request = {
        "kind": "unconfined",
        "target": "*",
        "scope": "project",
        "workspace": os.path.abspath(options.folder),
    }
    made = backend.call("POST", "/grants", request)
    folder, undo = made["workspace"], f"`deskhand revoke {made['id']}`"
    tell(
        t(
            f"Commands in {folder} now run outside the sandbox, until {undo}.",
            f"{folder} 中的命令将在沙箱外运行，可用 {undo} 撤销。",
        )
    )
    return 0


def mode(backend: Backend, options: Namespace) -> int:
    backend.call("PUT", f"/conversations/{quote(options.id, safe='')}/mode", {"mode": options.new_mode})
    return 0


def audit(backend: Backend, options: Namespace) -> int:
    names = ("conversation", "decision", "kind", "text")
    query = {name: value for name in names if (value := getattr(options, name))}
    if options.export:
        put(
            backend.fetch("GET", f"/audit/export?{urlencode(query | {'format': options.export})}").decode(),
            end="",
        )
        return 0
    for entry in reversed(backend.call("GET", f"/audit?{urlencode(query | {'limit': options.limit})}")):
        if options.json:
            put_json(entry)
        else:
            at = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(entry["at"]))
            _line(
                at, f"{entry['decision']:8}", f"{entry['by']:8}", f"{entry['kind']:10}", entry["target"][:200]
            )
    return 0
