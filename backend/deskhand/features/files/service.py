"""What other features may know of the file tools' work."""

from collections.abc import Mapping

from deskhand.features.files.content import FACT, GONE


def seen_paths(facts: Mapping[str, str]) -> list[str]:
    """The files whose content a step gave to the model or took from it."""
    return [name.removeprefix(FACT) for name, seen in facts.items() if name.startswith(FACT) and seen != GONE]
