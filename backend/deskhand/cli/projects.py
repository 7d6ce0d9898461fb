"""Projects, and keeping conversations in order."""

from argparse import ArgumentParser


def arguments(name: str, parser: ArgumentParser) -> None:
    pass
