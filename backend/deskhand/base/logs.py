"""The diagnostic log. Tracebacks go here, never to the user."""

import logging
import os

from deskhand.base.home import Home
from deskhand.base.problems import Problem

ROTATE_BYTES = 5_000_000


def log_to_file(home: Home) -> None:
    # Rotated at start-up only: several processes append to it, and none may rename it under another.
    if home.log.exists() and home.log.stat().st_size > ROTATE_BYTES:
        try:
            os.replace(home.log, home.log.with_suffix(".log.1"))
        except OSError:
            logging.getLogger(__name__).debug("The log is in use and was not rotated")
    logging.basicConfig(
        level=logging.WARNING,
        format="%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s",
        handlers=[logging.FileHandler(home.log, encoding="utf-8", errors="replace", delay=True)],
    )
    logging.captureWarnings(True)


def as_problem(error: Exception, home: Home) -> Problem:
    """Anything unforeseen is logged in full and told in one sentence."""
    if isinstance(error, Problem):
        return error
    logging.getLogger("deskhand").error("Unexpected error", exc_info=error)
    cause = type(error).__name__ + (f": {error.strerror}" if isinstance(error, OSError) else "")
    return Problem(
        f"Deskhand hit an unexpected error ({cause}); the details are in {home.log}.",
        f"Deskhand 遇到意外错误（{cause}），详情见 {home.log}。",
    )
