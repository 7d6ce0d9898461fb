"""Plugins. Each command returns its exit status."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace

from deskhand.base.problems import NotFound, Problem
from deskhand.cli import plugins_new, plugins_settings
from deskhand.cli.asking import confirmed
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t, words
from deskhand.cli.terminal import columns, inert, put, tell


def _find(backend: Backend, id: str) -> Json:
    plugins: list[Json] = backend.call("GET", "/plugins")
    for plugin in plugins:
        if plugin["id"] == id:
            return plugin
    known = ", ".join(plugin["id"] for plugin in plugins)
    raise NotFound(
        f"There is no plugin {id[:40]}; there are {known}.", f"没有插件 {id[:40]}，现有：{known}。"
    )


def _show(plugins: list[Json], options: Namespace) -> None:
    states = {
        "on": t("on", "已开启"),
        "off": t("off", "已关闭"),
        "review": t("needs review", "待审核"),
        "broken": t("not working", "无法运行"),
    }
    rows = [(plugin["id"], plugin["version"], states[plugin["state"]]) for plugin in plugins]
    widths = [max(map(columns, cells)) + 2 for cells in zip(*rows, strict=True)]
    for plugin, row in zip(plugins, rows, strict=True):
        start = "".join(cell + " " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True))
        about = words(plugin["problem"] or plugin["description"] or plugin["name"])
        put_json(plugin) if options.json else put(inert(start + "(Python) " * plugin["python"] + about))


def _outcome(plugin: Json, options: Namespace) -> int:
    _show([plugin], options)
    return int(plugin["enabled"] and plugin["state"] != "on")


def _present(plugin: Json) -> None:
    """The permissions come last, next to the question, however many files there are."""
    tell(f"{words(plugin['name'])} {plugin['version']} ({plugin['id']})", "bold")
    if plugin["description"]:
        tell(words(plugin["description"]))
    for file in plugin.get("files", ()):
        tell(f"  {file['path']}  {file['size']:,} B".replace("\n", r"\n"), "dim")
    if (old := plugin.get("replaces")) is not None:
        tell(t(f"It replaces version {old}, and keeps its data.", f"它将替换版本 {old}，并保留其数据。"))
    if plugin["permissions"]:
        tell(t("It may:", "它可以："))
    elif not plugin["python"]:
        tell(t("It asks for no permissions.", "它不需要任何权限。"))
    for permission in plugin["permissions"]:
        tell(f"  {words(permission['text'])}" + t(" (new)", "（新增）") * (permission["new"] and bool(old)))
    if plugin["python"]:
        warning = t(
            "Its Python part is trusted code. It runs outside any sandbox, and can read your files, keys and"
            " conversations and do anything that you can, without asking."
            " Use it only if you trust its author.",
            "它的 Python 部分属于受信任代码：运行时不受沙箱限制，无需询问就能读取你的文件、密钥和对话，"
            "做任何你能做的事。请只在信任其作者时继续。",
        )
        tell(warning, "yellow")


def _list(backend: Backend, options: Namespace) -> int:
    _show(backend.call("GET", "/plugins"), options)
    return 0


def _install(backend: Backend, options: Namespace) -> int:
    source = os.path.abspath(options.source) if os.path.exists(options.source) else options.source
    if options.link and not os.path.isdir(source):
        raise Problem(
            "--link needs a folder; give the plugin's own.", "--link 需要文件夹，请提供插件所在的文件夹。"
        )
    shown = backend.call("POST", "/plugins/preview", {"source": source})
    _present(shown)
    if options.link:
        tell(
            t("Whoever can write to its folder can change its pages.", "能写入其文件夹的人都能更改它的页面。")
        )
    question = t("Trust and install it?", "信任并安装？") if shown["python"] else t("Install it?", "安装？")
    agreed = {
        "package": shown["package"],
        "digest": shown["digest"],
        "link": source if options.link else None,
    }
    try:
        if not confirmed(options, question):
            return 1
        return _outcome(backend.call("POST", "/plugins", agreed), options)
    finally:
        backend.call("DELETE", f"/plugins/preview/{shown['package']}")


def _enable(backend: Backend, options: Namespace) -> int:
    plugin, shown = _find(backend, options.id), []
    if plugin["origin"] == "shipped" and any(permission["new"] for permission in plugin["permissions"]):
        _present(plugin)
        if not confirmed(options, t("Turn it on?", "开启？")):
            return 1
        shown = [permission["name"] for permission in plugin["permissions"]]
    change = {"enabled": True, "permissions": shown}
    return _outcome(backend.call("PATCH", f"/plugins/{plugin['id']}", change), options)


def _disable(backend: Backend, options: Namespace) -> int:
    id = _find(backend, options.id)["id"]
    return _outcome(backend.call("PATCH", f"/plugins/{id}", {"enabled": False}), options)


def _configure(backend: Backend, options: Namespace) -> int:
    plugin = _find(backend, options.id)
    if changes := plugins_settings.changes(plugin, options):
        plugin = backend.call("PATCH", f"/plugins/{plugin['id']}", {"settings": changes})
    for setting in plugin["settings"]:
        put_json(setting) if options.json else put(plugins_settings.line(setting))
    if not plugin["settings"]:
        tell(t("This plugin has no settings.", "此插件没有设置项。"))
    return 0


def _remove(backend: Backend, options: Namespace) -> int:
    id = _find(backend, options.id)["id"]
    question = t(f"Remove {id}, with its settings and data?", f"移除 {id} 及其设置和数据？")
    if not confirmed(options, question):
        return 1
    backend.call("DELETE", f"/plugins/{id}")
    put_json({"id": id}) if options.json else put(t(f"Removed {id}.", f"已移除 {id}。"))
    return 0


def arguments(name: str, parser: ArgumentParser) -> None:
    json = t("print JSON Lines", "输出 JSON Lines")
    parser.set_defaults(action=_list)
    parser.add_argument("--json", action="store_true", help=json)
    commands = parser.add_subparsers(metavar="ACTION")
    for verb, action, help in (
        ("list", _list, t("list the plugins", "列出插件")),
        ("install", _install, t("show a plugin, then install or update it", "先展示插件，再安装或更新")),
        ("enable", _enable, t("turn a plugin on", "开启插件")),
        ("disable", _disable, t("turn a plugin off", "关闭插件")),
        ("configure", _configure, t("show or change a plugin's settings", "查看或修改插件的设置")),
        ("remove", _remove, t("remove a plugin, with its settings and data", "移除插件及其设置和数据")),
        ("new", plugins_new.create, t("start a plugin in a new folder", "在新文件夹中创建插件")),
    ):
        command = commands.add_parser(verb, help=help, description=help)
        command.set_defaults(action=action)
        add = command.add_argument
        add("--json", action="store_true", default=SUPPRESS, help=json)
        if verb == "install":
            kinds = t("a folder, ZIP file or git address", "文件夹、ZIP 文件或 git 地址")
            add("source", metavar="SOURCE", help=kinds)
            add("--link", action="store_true", help=t("run it from its folder", "直接从其文件夹运行"))
        elif verb == "new":
            add("folder", metavar="DIR", help=t("its name becomes the id", "其名称将作为插件 id"))
            add("--python", action="store_true", help=t("with a tool in Python", "附带一个 Python 工具"))
        elif verb != "list":
            add("id", metavar="ID")
        if verb == "configure":
            add("values", nargs="*", metavar="NAME=VALUE")
            reset = t("go back to the default", "恢复默认值")
            add("--reset", action="append", default=[], metavar="NAME", help=reset)
            add("--secret", metavar="NAME", help=t("read it from standard input", "从标准输入读取其值"))
        if verb in ("install", "enable", "remove"):
            add("--yes", action="store_true", help=t("do not confirm", "不再确认"))
