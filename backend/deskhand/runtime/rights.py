"""What only an administrator may do."""

from fastapi import Depends
from sqlalchemy import Select, select

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.base.tables import users
from deskhand.runtime.caller import Caller


async def is_administrator(account: Account) -> bool:
    query: Select[str] = select(users.c.role).where(users.c.id == account.id)
    return await account.installation.database.run(lambda connection: connection.scalar(query) == "admin")


async def need_administrator(account: Account) -> None:
    if not await is_administrator(account):
        raise Problem(
            "This concerns every user; ask an administrator to do it.", "此操作涉及所有用户，请联系管理员。"
        )


async def _administrator(caller: Caller) -> None:
    await need_administrator(caller.account)


# A route's `dependencies`.
ADMINISTRATORS = (Depends(_administrator),)
