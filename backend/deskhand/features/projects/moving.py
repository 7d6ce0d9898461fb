"""Moving the user folder. Only the dated folders move: whatever else is in it is the user's."""

import asyncio
import contextlib
import os
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any

from deskhand.agent.conversations import DATED, Conversations
from deskhand.base.account import Account
from deskhand.base.files import write_atomically
from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Conflict, Problem
from deskhand.features.projects import carrying
from deskhand.features.projects.carrying import Journey
from deskhand.features.projects.claiming import claiming
from deskhand.features.projects.joining import journal_of
from deskhand.guard.workspace import existing_folder
from deskhand.runtime import placing
from deskhand.runtime.repointing import Moves, repoint, working_in
from deskhand.runtime.runs import Runs


def dated_folders(root: Path) -> list[str]:
    try:
        with os.scandir(root) as entries:
            return sorted(
                e.name for e in entries if DATED.fullmatch(e.name) and e.is_dir(follow_symlinks=False)
            )
    except OSError:
        return []


@contextlib.contextmanager
def _alone(account: Account) -> Iterator[None]:
    lock = ProcessLock(account.installation.home.locks / "user-folder")
    if not lock.acquire():
        raise Conflict(
            "The user folder is being moved; try again when that is done.",
            "用户文件夹正在移动，请在完成后重试。",
        )
    try:
        yield
    except OSError as error:
        raise Problem(
            f"The user folder could not be moved ({error.strerror}); "
            "check that both places are reachable, writable and have room, and try again.",
            f"无法移动用户文件夹（{error.strerror}），请确认两个位置都可访问、可写入且空间充足后重试。",
        ) from error
    finally:
        lock.release()


def _moves(journey: Journey) -> Moves:
    return Moves({str(journey.source / name): str(journey.target / name) for name in journey.names})


def _save(account: Account, journey: Journey) -> None:
    write_atomically(journal_of(account), journey.model_dump_json().encode())


def _unfinished(account: Account) -> Journey | None:
    try:
        return Journey.model_validate_json(journal_of(account).read_bytes())
    except FileNotFoundError:
        return None


async def _settle(runs: Runs, account: Account, journey: Journey) -> None:
    def choose(settings: MutableMapping[str, Any]) -> None:
        settings["user_folder"] = str(journey.target)
        if journey.target == placing.default_user_folder(account):
            del settings["user_folder"]

    if journey.arrived:
        moves = _moves(journey)
        await asyncio.to_thread(carrying.unload, journey)
        await repoint(runs, account, await working_in(account, moves), moves, with_grants=True)
        await asyncio.to_thread(account.installation.settings.change, choose)
    await asyncio.to_thread(carrying.clear_behind if journey.arrived else carrying.turn_back, journey)
    journal_of(account).unlink()


async def recover(runs: Runs, account: Account) -> None:
    """Completes a move that was cut short, or takes it back."""
    with _alone(account):
        if journey := _unfinished(account):
            await _settle(runs, account, journey)


async def before_run(runs: Runs, account: Account, workspace: str | None, project: str | None) -> None:
    """A run in any other folder goes ahead, whatever has become of the move."""
    if journey := _unfinished(account):
        folder = Path(os.path.realpath(workspace)) if workspace else None
        if not (folder or project) or (folder and set(folder.parts).intersection(journey.names)):
            await recover(runs, account)


def _destination(account: Account, chosen: str) -> Path:
    default, path = placing.default_user_folder(account), Path(os.path.expanduser(chosen))
    if "\0" in chosen or not path.is_absolute():
        raise Problem(f"{chosen} is not a full path; give one.", f"{chosen} 不是完整路径，请填写完整路径。")
    path = Path(os.path.realpath(path))
    inside_home = path.is_relative_to(account.installation.home.path) and path != default
    if inside_home or any(map(DATED.fullmatch, path.parts)):
        raise Problem(
            f"{path} is inside Deskhand's own data or a conversation's folder; choose another place.",
            f"{path} 位于 Deskhand 的数据目录或某个对话的文件夹内，请另选位置。",
        )
    placing.make(path)
    return existing_folder(str(path))


async def _plan(account: Account, target: Path) -> Journey:
    source = placing.user_folder(account)
    names = set(await asyncio.to_thread(dated_folders, source))
    # A conversation whose empty folder was cleared away moves too, unless the whole place is out of reach.
    for conversation in await Conversations(account).newest_first() if source.is_dir() else ():
        parent, name = os.path.split(conversation.workspace)
        if parent == str(source) and DATED.fullmatch(name) and not os.path.lexists(conversation.workspace):
            names.add(name)
    journey = Journey(source=source, target=target, names=sorted(names))
    for name in journey.names:
        if os.path.lexists(target / name):
            raise Conflict(
                f"{target} already has a folder named {name}; move that away, or choose another place.",
                f"{target} 中已有名为 {name} 的文件夹，请将它移走，或另选位置。",
            )
    return journey


async def move(runs: Runs, account: Account, chosen: str) -> None:
    await recover(runs, account)
    with _alone(account):
        if (target := _destination(account, chosen)) == placing.user_folder(account):
            return
        journey = await _plan(account, target)
        async with claiming(runs, account, await working_in(account, _moves(journey))):
            await asyncio.to_thread(_save, account, journey)
            try:
                await asyncio.to_thread(carrying.set_out, journey)
                await asyncio.to_thread(_save, account, journey.model_copy(update={"arrived": True}))
            except OSError:
                await _settle(runs, account, journey)
                raise
            journey.arrived = True
            await _settle(runs, account, journey)
