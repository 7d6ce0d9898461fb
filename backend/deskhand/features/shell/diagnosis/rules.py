"""The one diagnosis of a failed command."""

import contextlib

from deskhand.features.shell.diagnosis import commands, files, modules, surroundings
from deskhand.features.shell.diagnosis.failure import Failure

# A cause comes before the errors that it brings about.
RULES = (
    commands.line_ends,
    commands.syntax,
    modules.shadowed_module,
    modules.system_packages,
    modules.missing_module,
    surroundings.no_terminal,
    surroundings.port_taken,
    surroundings.encoding,
    surroundings.notebook_code,
    commands.not_executable,
    commands.missing_program,
    surroundings.ended_abruptly,
    files.missing_file,
)


def diagnose(failure: Failure) -> str | None:
    """None where the error says all that is known. Touches the disk, so it is called on a thread."""
    for rule in RULES:
        with contextlib.suppress(OSError, ValueError):
            if advice := rule(failure):
                return advice
    return None
