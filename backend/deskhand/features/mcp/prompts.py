"""The servers' prompts as slash commands."""

import asyncio
import re
from functools import partial

from deskhand.agent.offers import Scope
from deskhand.base.limits import check_message
from deskhand.base.problems import Problem
from deskhand.features.mcp import configuration, listing
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.listing import ListedPrompt
from deskhand.features.mcp.pool import connection_to
from deskhand.runtime.feature import Meaning, SlashCommand

WORD = re.compile(r"""(?:(?P<name>[\w.-]+)=)?(?:"(?P<a>[^"]*)"|“(?P<b>[^”]*)”|(?P<c>\S+))""")


def _usage(prompt: ListedPrompt) -> str:
    return " ".join(one.name if one.required else f"[{one.name}]" for one in prompt.arguments)


def arguments(prompt: ListedPrompt, text: str) -> dict[str, str]:
    """By `name=value`, or in order. The last one takes all the words that are left."""
    known = [one.name for one in prompt.arguments]
    values: dict[str, str] = {}
    loose: list[re.Match[str]] = []
    for word in WORD.finditer(text):
        if word["name"] in known:
            values[word["name"]] = word["a"] or word["b"] or word["c"] or ""
        else:
            loose.append(word)
    free = [name for name in known if name not in values]
    for index, (name, word) in enumerate(zip(free, loose, strict=False)):
        if name == free[-1] and len(rest := loose[index:]) > 1:
            spaces = (re.split(r"\S", text[one.end() : one.end() + 200])[0] for one in rest)
            values[name] = "".join(one[0] + space for one, space in zip(rest, spaces, strict=True)).strip()
        else:
            values[name] = word[0] if word["name"] else word["a"] or word["b"] or word["c"] or ""
    if absent := [one.name for one in prompt.arguments if one.required and one.name not in values]:
        raise Problem(
            f"/{prompt.name} needs {absent[0]}; write it as /{prompt.name} {_usage(prompt)}.",
            f"/{prompt.name} 缺少 {absent[0]}，请写成 /{prompt.name} {_usage(prompt)}。",
        )
    return values


async def _meaning(server: Server, prompt: ListedPrompt, text: str) -> Meaning:
    values, connection = arguments(prompt, text), connection_to(server)
    session = await connection.ready()  # which loads the SDK on a thread
    from mcp.shared.exceptions import MCPError

    from deskhand.features.mcp.content import Reader
    from deskhand.features.mcp.failures import explain
    from deskhand.features.mcp.requesting import request

    try:
        got = await request(connection, None, lambda live, _: live.client.get_prompt(prompt.remote, values))
    except MCPError as error:
        raise await explain(error, connection, None) from None
    parts = [
        ("Assistant: " if one.role == "assistant" else "") + Reader(None).text([one.content])
        for one in got.messages
    ]
    message = session.expanded.without_secrets(
        "\n\n".join([*parts, "" if prompt.arguments else text])
    ).strip()
    check_message(message, [])
    return Meaning(message=message)


def _known(scope: Scope) -> list[SlashCommand]:
    return [
        SlashCommand(
            prompt.name,
            (_usage(prompt), _usage(prompt)),
            (prompt.description, prompt.description),
            partial(_meaning, server, prompt),
        )
        for server in configuration.read(scope).usable.values()
        if (known := listing.known(server))
        for prompt in known.prompts
    ]


async def commands(scope: Scope) -> list[SlashCommand]:
    return await asyncio.to_thread(_known, scope)
