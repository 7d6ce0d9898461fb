"""Functions that run inside pages."""

from pathlib import Path


def script(name: str) -> str:
    """Without its opening comment, since Playwright calls only what starts as a function."""
    return "function" + Path(__file__).with_name(f"{name}.js").read_text("utf-8").partition("\nfunction")[2]
