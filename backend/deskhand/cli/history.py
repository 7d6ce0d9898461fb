"""The commands that go back over a conversation."""

from argparse import ArgumentParser


def arguments(name: str, parser: ArgumentParser) -> None:
    pass
