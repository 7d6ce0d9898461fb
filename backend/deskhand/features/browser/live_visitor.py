"""Where pages may go while the user has them."""

from collections.abc import Callable

from deskhand.agent.tool import visits
from deskhand.base.problems import Problem
from deskhand.features.browser.visitor import Visitor
from deskhand.guard.egress.address import destination_of
from deskhand.guard.guard import Guard
from deskhand.guard.policy import Policy
from deskhand.guard.reach import Destination
from deskhand.guard.rules import Rules
from deskhand.guard.workspace import Workspace


def web_address(typed: str) -> str:
    """What was typed in the address bar. A private host rarely has a certificate."""
    address = typed.strip()
    try:
        if "://" not in address:
            address = f"{'http' if destination_of(f'http://{address}').private else 'https'}://{address}"
        destination_of(address)
    except ValueError:
        raise Problem(
            "That is not a web address; enter one such as example.com.",
            "这不是网址，请输入 example.com 这样的地址。",
        ) from None
    return address


class User(Visitor):
    """Entering an address approves its host, for the user alone. Rules that forbid one still hold."""

    def __init__(
        self, guard: Guard, conversation: str, workspace: Workspace, tell: Callable[[Problem], None]
    ) -> None:
        super().__init__()
        self._guard = guard
        self._conversation = conversation
        self._workspace = workspace
        self._tell = tell
        self._entered: set[tuple[str, int]] = set()

    def enters(self, address: str) -> None:
        named = destination_of(address)
        self._entered.add((named.host, named.port))

    async def permits(self, destination: Destination) -> bool:
        rules = Rules(self._guard.account.installation.settings.read().rules, "", self._workspace)
        policy, effect = Policy("execute", self._workspace, rules, ""), visits(destination, known=True)
        if (verdict := policy.judge(effect).verdict) != "ask":
            return verdict == "allow"
        if (destination.host, destination.port) in self._entered:
            return True
        grants = await self._guard.grants.in_force(self._conversation, str(self._workspace.path))
        return policy.judge(effect, grants).verdict == "allow"

    async def admits(self, url: str) -> bool:
        if await super().admits(url):
            return True
        site = url.partition("://")[2].partition("/")[0].rpartition("@")[2][:200]
        self._tell(
            Problem(
                f"{site} was not opened; enter its address yourself, unless one of your rules forbids it.",
                f"未打开 {site}。如果你的规则没有禁止它，请在地址栏中自行输入。",
            )
        )
        return False
