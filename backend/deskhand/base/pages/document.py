"""What was read from a response."""

from dataclasses import dataclass, field

MOST_CHARACTERS = 5_000_000


class Unreadable(Exception):
    """Says why, for the model."""


@dataclass
class Document:
    """`refresh` is where a page sends its readers at once. `needs_scripts` if it is a shell for them."""

    text: str
    title: str = ""
    needs_scripts: bool = False
    refresh: str = ""
    remarks: list[str] = field(default_factory=list)
