"""One tab, and what the model last saw of it."""

from dataclasses import dataclass, field

from playwright.async_api import CDPSession, Dialog, Page


@dataclass(eq=False)
class Tab:
    """While a `dialog` is open the page answers nothing. Whoever answers it sets it to None."""

    number: int
    page: Page
    cdp: CDPSession
    dialog: Dialog | None = None
    # The lines of the last snapshot, the address that they are of, and what the fields then held.
    seen: list[str] = field(default_factory=list)
    seen_at: str = ""
    values: set[str] = field(default_factory=set)
    # Whether the user has had it since, and the address that they left it at.
    was_held: bool = False
    left_at: str = ""
