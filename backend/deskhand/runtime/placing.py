"""Where a conversation works."""

import os
import time
from collections.abc import Mapping
from pathlib import Path

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.protocol.events import Note
from deskhand.runtime.feature import Meaning, Placement


def default_user_folder(account: Account) -> Path:
    if os.environ.get("DESKHAND_HOME"):
        return account.folder / "workspaces"
    import platformdirs

    return Path(os.path.realpath(platformdirs.user_documents_path() / "Deskhand"))


def user_folder(account: Account) -> Path:
    if chosen := account.installation.settings.read().user_folder:
        # A relative path must not depend on where a command happens to be run.
        return Path(os.path.realpath(Path.home() / os.path.expanduser(chosen)))
    return default_user_folder(account)


def dated_folder(account: Account, conversation: str) -> Path:
    return user_folder(account) / f"{time.strftime('%Y-%m-%d')}-{conversation}"


def make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(
            f"Cannot make the folder {folder} ({error.strerror}); choose another user folder in Settings.",
            f"无法创建文件夹 {folder}（{error.strerror}），请在设置中另选用户文件夹。",
        ) from error


def with_notes(meant: Meaning, placed: Placement, known: Mapping[str, str]) -> Meaning:
    notes = [
        Note(topic=topic, text=text)
        for topic, text in placed.notes(known).items()
        if known.get(topic) != text
    ]
    return Meaning([*notes, *meant.events], meant.message, meant.note)
