"""Which of the user's rules concern an effect."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from deskhand.guard.workspace import Workspace, within
from deskhand.protocol.effects import Effect
from deskhand.protocol.safety import Rule

PATH_KINDS = ("read", "write", "delete", "unprotected")
HOST_KINDS = ("connect", "connect_private", "visit")
COMMAND_KINDS = ("execute", "unconfined")
EXTERNAL_KINDS = ("external", "external_project")


def tool_actions(rules: Iterable[Rule], name: str) -> set[str]:
    """A tool that a workspace brought is called `ORIGIN/NAME`, and no wildcard makes it automatic."""
    return {
        rule.action
        for rule in rules
        if rule.kind == "tool"
        and fnmatchcase(name, pattern := rule.pattern.strip())
        and (rule.action != "automatic" or "/" not in name or pattern == name)
    }


class Rules:
    def __init__(self, rules: Iterable[Rule], agent: str, workspace: Workspace) -> None:
        self._rules = [rule for rule in rules if rule.agent in (None, "", agent)]
        self._workspace = workspace

    @cached_property
    def paths(self) -> list[tuple[Rule, str]]:
        return [(r, str(self._workspace.resolve(r.pattern.strip()))) for r in self._rules if r.kind == "path"]

    def for_tool(self, name: str) -> set[str]:
        return tool_actions(self._rules, name)

    def matching(self, effect: Effect) -> Iterator[tuple[Rule, str]]:
        """Each with the place that it is about: for a path rule its path, otherwise the effect's target."""
        if effect.kind in PATH_KINDS:
            for rule, path in self.paths:
                if rule.action == "automatic":
                    hit = within(effect.target, path)
                else:  # folded, as another spelling may reach it; removing a folder removes what it holds
                    target, folded = effect.target.casefold(), path.casefold()
                    hit = within(target, folded) or (effect.kind == "delete" and within(folded, target))
                if hit:
                    yield rule, min(path, effect.target, key=len)
            return
        for rule in self._rules:
            if (
                rule.kind == "host"
                and effect.kind in (*HOST_KINDS, "interact")
                and _host_matches(rule, effect)
            ) or (rule.kind == "command" and effect.kind in COMMAND_KINDS and _command_matches(rule, effect)):
                yield rule, effect.target


def _host_matches(rule: Rule, effect: Effect) -> bool:
    pattern = rule.pattern.strip().lower().rpartition("://")[2].partition("/")[0].rstrip(".")
    # Leave to reach a host is no leave to act there as the user.
    if effect.kind == "interact" and rule.action == "automatic":
        return False
    if effect.kind != "connect_private" and not effect.target.rpartition(":")[2].isdecimal():
        return fnmatchcase(effect.target, pattern)
    # Only a rule that names the port opens a private address: a public name can be pointed at one.
    if rule.action == "automatic":
        return effect.target == pattern
    host = effect.target.rpartition(":")[0]
    return pattern in (effect.target, host) or fnmatchcase(host, pattern)


def _command_matches(rule: Rule, effect: Effect) -> bool:
    from deskhand.guard.commands import simple_commands

    pattern = " ".join(rule.pattern.split()).casefold().replace("[", "[[]")
    program, _, rest = pattern.partition(" ")
    # Options may come between a program and its subcommand, as in `git -C folder push`.
    starts = [pattern, *([f"{program} -* {rest}"] if rest else [])]
    candidates = (text.casefold() for text in (effect.target, *simple_commands(effect.target)))
    return rule.action != "automatic" and any(
        fnmatchcase(text, start) or fnmatchcase(text, f"{start} *") for text in candidates for start in starts
    )
