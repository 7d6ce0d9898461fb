"""`deskhand status` and `deskhand log`, and the warning that the settings file is broken."""

import contextlib
import time
from argparse import ArgumentParser, Namespace
from urllib.parse import urlencode

from deskhand.base.home import Home
from deskhand.base.versions import Versions
from deskhand.cli.arguments import between
from deskhand.cli.backend import Backend
from deskhand.cli.commands import put_json
from deskhand.cli.language import t, words
from deskhand.cli.terminal import inert, put, tell

FOLLOW_SECONDS = 0.3
MOST_RECORDS = 10_000


def warn_of_broken_settings(home: Home) -> None:
    """A file that is the last good version needs no parsing, which would load pydantic."""
    with contextlib.suppress(OSError):
        if not home.settings.exists() or Versions(home.settings).is_newest(home.settings.read_bytes()):
            return
    from deskhand.base.settings import SettingsFile

    reading = SettingsFile(home.settings).look()
    if reading.fault and reading.settings:  # without any, the command is refused in the same words
        tell(t(reading.fault.en, reading.fault.zh), "yellow")


def arguments(name: str, parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=t("print JSON Lines", "输出 JSON Lines"))
    parser.set_defaults(action=_status if name == "status" else _log)
    if name == "log":
        least = t("the least level to show (default: info)", "显示的最低级别（默认 info）")
        parser.add_argument("--level", choices=("info", "warning", "error"), default="info", help=least)
        parser.add_argument("--conversation", metavar="ID", help=t("only this one's", "仅显示此对话的记录"))
        last = t("the last N records (default: 50)", "最近 N 条记录（默认 50）")
        parser.add_argument("--limit", type=between(1, MOST_RECORDS), default=50, metavar="N", help=last)
        parser.add_argument("-f", "--follow", action="store_true", help=t("keep printing", "持续显示新记录"))


def _status(backend: Backend, options: Namespace) -> int:
    status, features = backend.call("GET", "/status"), backend.call("GET", "/status/features")
    troubled = [feature for feature in features if feature["problem"]]
    if options.json:
        put_json(status | {"features": features})
        return int(bool(troubled))
    put(f"Deskhand {status['version']} ({status['platform']})")
    if status["uptime"] is None:
        put(t("No backend is serving.", "后端未在运行。"))
    else:
        hours, minutes = divmod(int(status["uptime"]) // 60, 60)
        put(t(f"Up for {hours} h {minutes} min.", f"已运行 {hours} 小时 {minutes} 分。"))
    put(t(f"Active runs: {len(status['runs'])}", f"进行中的运行：{len(status['runs'])}"))
    for run in status["runs"]:
        state = t("running", "运行中") if run["status"] == "running" else t("waiting", "等待中")
        put(inert(f"  {run['id']}  {state}  {run['title']}"))
    for feature in troubled:
        put(inert(f"✗ {feature['name']}: {words(feature['problem'])}"))
    put("✓ " + ", ".join(feature["name"] for feature in features if not feature["problem"]))
    return int(bool(troubled))


def _log(backend: Backend, options: Namespace) -> int:
    query = {name: value for name in ("level", "conversation", "limit") if (value := getattr(options, name))}
    while True:
        page = backend.call("GET", f"/log?{urlencode(query)}")
        for record in page["records"]:
            if options.json:
                put_json(record)
            else:
                at = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(record["at"]))
                message = record["message"].replace("\n", "\n    ")
                put(inert(f"{at}  {record['level']:7}  {record['conversation'] or '-'}  {message}"))
        if not options.follow:
            return 0
        query |= {"after": page["cursor"], "limit": MOST_RECORDS}
        time.sleep(FOLLOW_SECONDS)
