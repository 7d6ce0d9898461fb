"""`deskhand usage` and `deskhand budget`."""

from argparse import ArgumentParser


def arguments(name: str, parser: ArgumentParser) -> None:
    pass
