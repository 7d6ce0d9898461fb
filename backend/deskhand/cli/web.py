"""The web."""

from argparse import ArgumentParser


def arguments(name: str, parser: ArgumentParser) -> None: ...
