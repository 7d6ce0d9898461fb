"""Sizes for people, in the decimal units that download sites use."""


def byte_size(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"
