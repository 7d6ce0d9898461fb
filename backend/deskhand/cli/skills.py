"""Skills. Each command returns its exit status."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace
from urllib.parse import quote, urlencode

from deskhand.cli.asking import confirmed
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t, words
from deskhand.cli.terminal import columns, inert, put, tell

DESCRIPTION_LENGTH = 70


def _route(options: Namespace) -> str:
    name = f"/{quote(options.name.replace('/', ''), safe='') or '-'}" if "name" in options else ""
    return f"/skills{name}?{urlencode({'folder': os.path.abspath(options.dir)})}"


def _row(skill: Json, width: int = 0) -> str:
    places = {
        "user": t("yours", "个人"),
        "workspace": t("workspace", "文件夹"),
        "built_in": t("built in", "内置"),
    }
    about = words(skill["description"])
    about = about if len(about) <= DESCRIPTION_LENGTH else about[: DESCRIPTION_LENGTH - 1] + "…"
    if skill["fault"]:
        about = t("(broken) ", "（已损坏）") + words(skill["fault"])
    elif not skill["enabled"] or skill["shadowed"]:
        about = (t("(overridden) ", "（被覆盖）") if skill["enabled"] else t("(off) ", "（已停用）")) + about
    cells = ((skill["name"], width), (places[skill["place"]], 9))
    return inert("".join(text + " " * (max(most - columns(text), 0) + 2) for text, most in cells) + about)


def _list(backend: Backend, options: Namespace) -> int:
    skills = backend.call("GET", _route(options))
    width = max((columns(skill["name"]) for skill in skills), default=0)
    for skill in skills:
        put_json(skill) if options.json else put(_row(skill, width))
    return 0


def _show(backend: Backend, options: Namespace) -> int:
    detail = backend.call("GET", _route(options))
    if options.json:
        put_json(detail)
        return 0
    tell(_row(detail["skill"]), "bold")
    tell("\n".join([detail["skill"]["path"], *(f"  {file['path']}" for file in detail["files"][1:])]), "dim")
    put(detail["text"].rstrip("\n"))
    return 0


def _present(backend: Backend, offer: Json, skills: list[Json], *, whole: bool) -> None:
    for skill in skills:
        replaces = t(" (replaces yours)", "（将替换你已有的）") * skill["replaces"]
        tell(skill["name"] + replaces, "bold")
        tell(words(skill["fault"] or skill["description"]), "red" if skill["fault"] else None)
        for file in skill["files"]:
            tell(f"  {file['path']}  {file['size']:,} B", "dim")
            if whole:
                query = urlencode({"file": file["path"]})
                tell(backend.call("GET", f"/skill-offers/{offer['id']}/file?{query}")["text"] or "")
    if offer["warning"]:
        tell(words(offer["warning"]), "yellow")


def _install(backend: Backend, options: Namespace) -> int:
    source = os.path.abspath(options.source) if os.path.exists(options.source) else options.source
    offer = backend.call("POST", "/skill-offers", {"source": source})
    try:
        skills = [skill for skill in offer["skills"] if not options.only or skill["name"] in options.only]
        _present(backend, offer, skills, whole=options.show)
        names = options.only or [skill["name"] for skill in skills if not skill["fault"]]
        listed = inert(", ".join(names))
        if not names or not confirmed(options, t(f"Install {listed}?", f"安装 {listed}？")):
            return 1
        choice = {"digest": offer["digest"], "names": names}
        backend.call("POST", f"/skill-offers/{offer['id']}/install", choice)
    finally:
        backend.call("DELETE", f"/skill-offers/{offer['id']}")
    for name in names:
        put_json({"name": name}) if options.json else put(t(f"Installed {name}.", f"已安装 {name}。"))
    return 0


def _search(backend: Backend, options: Namespace) -> int:
    found = backend.call("GET", f"/skill-hub?{urlencode({'query': ' '.join(options.words)})}")
    for skill in found:
        summary = " ".join(skill["summary"].split())
        put_json(skill) if options.json else put(inert(f"{skill['source']}  {summary}"))
    if not found:
        tell(t("Nothing on ClawHub matches.", "ClawHub 上没有匹配的技能。"))
    return 0


def _remove(backend: Backend, options: Namespace) -> int:
    skill = backend.call("GET", _route(options))["skill"]
    question = t(f"Delete {skill['name']} and its files?", f"删除 {skill['name']} 及其文件？")
    if skill["place"] == "user" and not confirmed(options, question):
        return 1
    backend.call("DELETE", _route(options))
    return 0


def _switch(backend: Backend, options: Namespace) -> int:
    backend.call("PATCH", _route(options), {"enabled": options.enabled})
    return 0


def _new(backend: Backend, options: Namespace) -> int:
    fields = {field: getattr(options, field) for field in ("name", "description", "triggers", "instructions")}
    skill = backend.call("POST", "/skills", fields)
    put_json(skill) if options.json else put(skill["path"])
    return 0


def arguments(name: str, parser: ArgumentParser) -> None:
    json = t("print JSON Lines", "输出 JSON Lines")
    folder = t("the workspace; default: this folder", "工作文件夹，默认为当前文件夹")
    parser.set_defaults(action=_list, dir=".")
    parser.add_argument("--json", action="store_true", help=json)
    commands = parser.add_subparsers(metavar="ACTION")
    for verb, action, help in (
        ("list", _list, t("list the skills", "列出技能")),
        ("show", _show, t("print a skill", "显示技能内容")),
        ("search", _search, t("search ClawHub", "搜索 ClawHub")),
        ("install", _install, t("show what a source holds, then install it", "先展示来源中的内容，再安装")),
        ("remove", _remove, t("delete one of your skills", "删除你的技能")),
        ("enable", _switch, t("switch a skill on", "启用技能")),
        ("disable", _switch, t("switch a skill off", "停用技能")),
        ("new", _new, t("start a skill, and print its file's path", "新建技能，并输出其文件路径")),
    ):
        command = commands.add_parser(verb, help=help, description=help)
        command.set_defaults(action=action, enabled=verb == "enable")
        add = command.add_argument
        add("--json", action="store_true", default=SUPPRESS, help=json)
        if verb == "search":
            add("words", nargs="+", metavar="WORD")
        elif verb == "install":
            kinds = t(
                "a folder, ZIP file, git address or clawhub:NAME", "文件夹、ZIP 文件、git 地址或 clawhub:名称"
            )
            add("source", metavar="SOURCE", help=kinds)
            add("--only", action="append", metavar="NAME", help=t("just this skill", "只安装此技能"))
            add("--show", action="store_true", help=t("print every file first", "先输出每个文件的内容"))
        elif verb != "list":
            add("name", metavar="NAME")
        if verb in ("list", "show", "enable", "disable"):
            add("--dir", default=".", metavar="DIR", help=folder)
        if verb in ("install", "remove"):
            add("--yes", action="store_true", help=t("do not confirm", "不再确认"))
        if verb == "new":
            add(
                "--description",
                metavar="TEXT",
                default=t("What it does, and when to use it.", "用途及适用场景。"),
            )
            add("--triggers", metavar="WORDS", default="", help=t("separated by commas", "用逗号分隔"))
            add("--instructions", metavar="TEXT", default=t("Write the steps here.", "在此写下步骤。"))
