"""The commands for the models that Deskhand runs itself."""

from argparse import ArgumentParser, _SubParsersAction


def arguments(subcommands: "_SubParsersAction[ArgumentParser]") -> None:
    pass
