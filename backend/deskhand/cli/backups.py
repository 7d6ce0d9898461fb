"""Backing up all that Deskhand stores."""

from argparse import ArgumentParser


def arguments(name: str, parser: ArgumentParser) -> None: ...
