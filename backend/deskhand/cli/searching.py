"""`deskhand search`."""

import time
from argparse import ArgumentParser, Namespace
from urllib.parse import urlencode

from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.projects import find
from deskhand.cli.terminal import inert, put, tell


def _show(hit: Json) -> None:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(hit["at"]))
    put(inert(f"{hit['conversation']}  {when}  {hit['title']}"))
    if hit["message"]:
        speaker = t("You: ", "你：") if hit["kind"] == "user" else "Deskhand: "
        put(inert(f"  #{hit['message']} {speaker}{hit['snippet']}"))


def search(backend: Backend, options: Namespace) -> int:
    parameters = {"query": " ".join(options.query), "limit": options.limit}
    if options.project:
        parameters["project"] = find(backend, options.project)["id"]
    if options.rebuild:
        backend.call("DELETE", "/search/index")
    path = f"/search?{urlencode(parameters, errors='replace')}"
    results = backend.call("GET", path)
    if results["indexing"]:
        tell(t("Indexing your conversations…", "正在为对话建立索引…"), "dim")
    while results["indexing"]:
        results = backend.call("GET", path)
    for hit in results["hits"]:
        (put_json if options.json else _show)(hit)
    if not results["hits"] and not options.json:
        tell(t("Nothing has all of those words; try fewer.", "没有同时包含这些词的内容，请减少关键词。"))
    return 0


def arguments(name: str, parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.set_defaults(action=search)
    add("query", nargs="+", metavar="QUERY")
    add("--project", help=t("only in this project", "仅搜索此项目"))
    add("--limit", type=int, default=20, metavar="N", help=t("messages, up to 100", "消息条数，最多 100"))
    add("--rebuild", action="store_true", help=t("make the index again first", "先重建索引"))
    add("--json", action="store_true", help=t("print JSON Lines", "输出 JSON Lines"))
