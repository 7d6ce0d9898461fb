"""`deskhand config`, `status` and `log`."""

from argparse import ArgumentParser


def arguments(name: str, parser: ArgumentParser) -> None:
    pass
