"""/connect, /disconnect and /mcp in the terminal chat. Each runs a command of the CLI."""

from argparse import ArgumentParser

from deskhand.base.problems import Problem
from deskhand.cli.arguments import ON_DEMAND
from deskhand.cli.backend import Backend
from deskhand.cli.language import t

SERVICES = {"github": {"/connect": "github login", "/disconnect": "github logout"}}
HELP = {
    "/connect": "|".join(SERVICES) + t(": sign in to a service", "：登录某项服务"),
    "/disconnect": "|".join(SERVICES) + t(": sign out of it", "：退出登录"),
    "/mcp": t("list the MCP servers", "列出 MCP 服务器"),
}


def _run(backend: Backend, command: str, folder: str) -> None:
    name, *words = command.split()
    parser = ArgumentParser()
    load, _ = ON_DEMAND[name]
    load().arguments(name, parser)
    options = parser.parse_args(words)
    options.dir = folder
    options.action(backend, options)


def carry_out(backend: Backend, name: str, argument: str, folder: str) -> None:
    if name == "/mcp":
        _run(backend, "mcp list", folder)
    elif service := SERVICES.get(argument.lower()):
        _run(backend, service[name], folder)
    else:
        known = ", ".join(SERVICES)
        raise Problem(f"Write one of these after {name}: {known}.", f"请在 {name} 后写出其中一个：{known}。")
