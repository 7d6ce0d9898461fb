"""Starting a plugin that works as it is."""

import json
import os
import re
import shlex
from argparse import Namespace
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.cli.backend import Backend
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.terminal import put, tell

TEMPLATE = Path(__file__).resolve().with_name("plugins_template")
SDK = TEMPLATE.parents[1] / "features/plugins/sdk/deskhand.js"


def _files(id: str, *, python: bool) -> dict[str, str]:
    manifest = {
        "id": id,
        "version": "0.1.0",
        "name": id.replace("-", " ").capitalize(),
        "entry": "index.html",
        **({"python": "main.py"} if python else {}),
        "permissions": ["composer"],
        "settings": {"properties": {"greeting": {"type": "string", "title": "Greeting", "default": "Hello"}}},
    }
    files = {
        "plugin.json": json.dumps(manifest, indent=2) + "\n",
        "types/deskhand.js": SDK.read_text("utf-8"),
    }
    # With their own endings, the templates would be taken for Deskhand's code when it is checked and frozen.
    for name in ("index.html", "main.js", "jsconfig.json", *(["main.py"] if python else [])):
        text = (TEMPLATE / f"{name}.template").read_text("utf-8")
        files[name] = text.replace("$ID", id).replace("$CLASS", "".join(map(str.capitalize, id.split("-"))))
    return files


def create(backend: Backend, options: Namespace) -> int:
    folder = Path(os.path.abspath(os.path.expanduser(options.folder)))
    id = re.sub(r"[\s_.]+", "-", folder.name.lower())
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", id):
        raise Problem(
            "The folder's name becomes the id; use up to 40 Latin letters, digits and hyphens.",
            "文件夹名将作为插件 id，请使用最多 40 个英文字母、数字和连字符，如 my-notes。",
        )
    files = _files(id, python=options.python)
    try:
        if folder.exists() and any(folder.iterdir()):
            raise Problem(
                f"{folder} is not empty; choose a new folder.", f"{folder} 不是空的，请选择新文件夹。"
            )
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8")
    except OSError as error:
        raise Problem(
            f"{folder} cannot be written ({error.strerror}); choose another folder.",
            f"无法写入 {folder}（{error.strerror}），请选择其他文件夹。",
        ) from error
    put_json({"id": id, "folder": str(folder), "files": sorted(files)}) if options.json else put(str(folder))
    command = f"deskhand plugin install --link {shlex.quote(options.folder)}"
    tell(t(f"To try it: {command}", f"试用：{command}"), "dim")
    return 0
