"""Export and import. An export is a `config.toml` without secrets, and perhaps one key that seals them."""

import asyncio
import hashlib
import tomllib
from typing import Annotated, Any

from pydantic import Field, ValidationError
from sqlalchemy import Select, select

from deskhand.base import tables
from deskhand.base.account import Account
from deskhand.base.problems import Conflict, Problem
from deskhand.base.sealing import seal, unseal
from deskhand.base.settings import parse, validate
from deskhand.base.settings_text import Invalid, load
from deskhand.features.settings.changes import changes
from deskhand.features.settings.editing import update
from deskhand.features.settings.values import Values, merged, with_secrets_of, without_secrets
from deskhand.protocol.settings import LARGEST_IMPORT, ImportPreview, ImportRequest
from deskhand.protocol.shape import Shape

SEALED = "secrets"


class _Sealed(Shape):
    """The settings as they are, and the vault's secrets by name."""

    settings: dict[str, Any]
    vault: dict[Annotated[str, Field(max_length=190)], str]


async def export(account: Account, passphrase: str | None) -> str:
    import tomlkit

    values = account.installation.settings.read().model_dump(exclude_unset=True, exclude_none=True)
    exported = without_secrets(values)
    if passphrase is not None:
        query: Select[str] = select(tables.secrets.c.name).where(tables.secrets.c.owner == account.id)
        names = await account.installation.database.run(lambda connection: list(connection.scalars(query)))
        sealed = _Sealed(settings=values, vault={name: await account.secret(name) or "" for name in names})
        exported[SEALED] = await asyncio.to_thread(seal, sealed.model_dump_json(), passphrase)
    return tomlkit.dumps(exported)


def _opened(request: ImportRequest) -> tuple[_Sealed, bool]:
    """What the file brings, and whether it holds secrets that stay locked."""
    if len(request.text) > LARGEST_IMPORT:
        raise Problem(
            "That file is over 1 MB, too large to be settings; choose an export.",
            "该文件超过 1 MB，不可能是设置文件，请选择导出的文件。",
        )
    source = request.text.removeprefix("\ufeff")
    try:
        values = load(source)
        if not values:
            raise Invalid("it holds no settings", "其中没有任何设置")
        parse(source, ignoring=SEALED)
        sealed = values.pop(SEALED, None)
        if not (sealed and request.passphrase):
            return _Sealed(settings=values, vault={}), bool(sealed)
        try:
            opened = _Sealed.model_validate_json(unseal(str(sealed), request.passphrase))
        except ValidationError:
            raise Invalid("its secrets are damaged", "其中的密钥已损坏") from None
    except Invalid as invalid:
        raise Problem(
            f"That file cannot be imported ({invalid.en}); correct it, or choose an export.",
            f"无法导入该文件（{invalid.zh}），请更正，或选择导出的文件。",
        ) from None
    return opened.model_copy(update={"settings": with_secrets_of(opened.settings, values)}), False


async def take_in(account: Account, request: ImportRequest) -> ImportPreview:
    file = account.installation.settings
    brought, locked = await asyncio.to_thread(_opened, request)

    def plan(current: Values) -> tuple[Values, ImportPreview]:
        incoming = with_secrets_of(current, brought.settings)
        wanted = merged(current, incoming) if request.how == "merge" else incoming
        differences, names = changes(validate(current), validate(wanted)), sorted(brought.vault)
        digest = hashlib.sha256(repr((differences, names)).encode()).hexdigest()
        return wanted, ImportPreview(changes=differences, secrets=names, locked=locked, digest=digest)

    def confirmed(current: Values) -> Values:
        wanted, now = plan(current)
        if now.digest != request.confirm:
            raise Conflict(
                "The settings have changed since the preview; look at it again before you import.",
                "预览之后设置已有变动，请重新预览后再导入。",
            )
        return wanted

    preview = plan(tomllib.loads(file.look().source_to_edit()))[1]
    if request.confirm is not None:
        await asyncio.to_thread(update, file, confirmed)
        for name, secret in brought.vault.items():
            await account.set_secret(name, secret)
    return preview
