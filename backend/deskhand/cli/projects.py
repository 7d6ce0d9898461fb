"""Projects, and keeping conversations in order. Each command returns its exit status."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace

from deskhand.base.problems import NotFound, Problem
from deskhand.cli.arguments import MODES
from deskhand.cli.asking import yes_or_no
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.history import route
from deskhand.cli.language import t
from deskhand.cli.terminal import can_ask, inert, put, tell

FIELDS = ("name", "folder", "instructions", "model", "mode")


def rename(backend: Backend, options: Namespace) -> int:
    backend.call("PATCH", route(options.id), {"title": options.title})
    return 0


def pin(backend: Backend, options: Namespace) -> int:
    backend.call("PATCH", route(options.id), {"pinned": not options.undo})
    return 0


def archive(backend: Backend, options: Namespace) -> int:
    backend.call("PATCH", route(options.id), {"archived": not options.undo})
    return 0


def remove(backend: Backend, options: Namespace) -> int:
    title = inert(backend.call("GET", route(options.id))["title"])
    if not options.yes:
        if not can_ask():
            raise Problem(
                "Deleting cannot be undone; add --yes to confirm.", "删除后无法恢复，请加上 --yes 确认。"
            )
        question = t(
            f"Delete “{title}” for good? The files in its folder stay.",
            f"永久删除“{title}”？其文件夹中的文件会保留。",
        )
        if not yes_or_no(question):
            return 1
    backend.call("DELETE", route(options.id))
    return 0


def find(backend: Backend, name: str) -> Json:
    projects: list[Json] = backend.call("GET", "/projects")
    for project in projects:
        if name == project["id"] or name.casefold() == project["name"].casefold():
            return project
    raise NotFound(
        f"There is no project {name}; `deskhand project` shows those that exist.",
        f"项目 {name} 不存在，可用 `deskhand project` 查看已有项目。",
    )


def _show(project: Json, options: Namespace) -> int:
    if options.json:
        put_json(project)
    else:
        gone = t("  (the folder is gone)", "  （文件夹已不存在）") if project["missing"] else ""
        put(inert(f"{project['id']}  {project['name']}  {project['folder']}{gone}"))
    return 0


def _full(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))


def _given(options: Namespace) -> Json:
    given = {field: value for field in FIELDS if (value := getattr(options, f"new_{field}")) is not None}
    if "folder" in given:
        given["folder"] = _full(given["folder"])
    if given.get("mode") == "default":
        given["mode"] = None
    return given


def _list(backend: Backend, options: Namespace) -> int:
    projects = backend.call("GET", "/projects")
    for project in projects:
        _show(project, options)
    if not projects and not options.json:
        tell(
            t(
                "There are no projects yet; `deskhand project add` makes one.",
                "还没有项目，可用 `deskhand project add` 添加。",
            )
        )
    return 0


def _add(backend: Backend, options: Namespace) -> int:
    return _show(backend.call("POST", "/projects", _given(options)), options)


def _edit(backend: Backend, options: Namespace) -> int:
    project = find(backend, options.which)
    request = {field: project[field] for field in FIELDS} | _given(options)
    return _show(backend.call("PUT", f"/projects/{project['id']}", request), options)


def _remove(backend: Backend, options: Namespace) -> int:
    backend.call("DELETE", f"/projects/{find(backend, options.which)['id']}")
    tell(t("Removed. Its files and conversations stay.", "已移除，其文件和对话均已保留。"))
    return 0


def _user_folder(backend: Backend, options: Namespace) -> int:
    choice = options.to and {"path": _full(options.to)}
    folder = backend.call("PUT" if choice else "GET", "/user-folder", choice or None)
    if options.json:
        put_json(folder)
    else:
        put(inert(folder["path"]))
    return 0


def _project_arguments(parser: ArgumentParser) -> None:
    json = t("print JSON Lines", "输出 JSON Lines")
    parser.set_defaults(action=_list)
    parser.add_argument("--json", action="store_true", help=json)
    commands = parser.add_subparsers(metavar="ACTION")
    for name, action, help in (
        ("list", _list, t("list the projects", "列出项目")),
        ("add", _add, t("make a folder a project", "将文件夹添加为项目")),
        ("edit", _edit, t("change a project", "修改项目")),
        ("remove", _remove, t("remove a project, keeping its files", "移除项目，保留其文件")),
        ("user-folder", _user_folder, t("show or move the user folder", "查看或移动用户文件夹")),
    ):
        command = commands.add_parser(name, help=help, description=help)
        command.set_defaults(action=action)
        add = command.add_argument
        add("--json", action="store_true", default=SUPPRESS, help=json)
        if name in ("edit", "remove"):
            add("which", metavar="PROJECT", help=t("its name or id", "项目名称或 ID"))
        if name == "add":
            add(
                "new_folder",
                nargs="?",
                default=".",
                metavar="DIR",
                help=t("default: this one", "默认为当前文件夹"),
            )
        elif name == "edit":
            add("--dir", dest="new_folder", metavar="DIR", help=t("another folder", "改用其他文件夹"))
        elif name == "user-folder":
            add("to", nargs="?", metavar="DIR", help=t("move it there", "移动到此位置"))
        if name in ("add", "edit"):
            add("--name", dest="new_name", metavar="NAME")
            add(
                "--instructions",
                dest="new_instructions",
                metavar="TEXT",
                help=t("for the model", "给模型的说明"),
            )
            add("--model", dest="new_model", metavar="MODEL", help=t("for new conversations", "用于新对话"))
            add("--mode", dest="new_mode", choices=(*MODES, "default"))


def arguments(name: str, parser: ArgumentParser) -> None:
    if name == "project":
        return _project_arguments(parser)
    parser.set_defaults(
        action=next(action for action in (rename, pin, archive, remove) if action.__name__ == name)
    )
    parser.add_argument("id", metavar="ID")
    if name == "rename":
        parser.add_argument("title", metavar="TITLE")
    elif name == "remove":
        parser.add_argument("--yes", action="store_true", help=t("do not confirm", "不再确认"))
    else:
        parser.add_argument("--undo", action="store_true", help=t("take it back", "取消"))
    return None
