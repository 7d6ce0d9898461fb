"""The user's package indexes and git identity, copied to a workspace's own HOME without their tokens."""

import configparser
import contextlib
import io
import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from deskhand.base.beneath import beneath
from deskhand.guard.sandbox.environment import without_tokens

PIP_KEYS = ("index-url", "extra-index-url", "find-links", "trusted-host", "no-index", "cert")
NPM_LINE = re.compile(r"\s*(registry|@[\w.-]+:registry|cafile|strict-ssl|disturl|nodedir)\s*=")
GO_LINE = re.compile(r"GO(PROXY|SUMDB|NOSUMDB|PRIVATE|NOPROXY)=")
TOML_TABLES = ("source", "registries", "index", "index-url", "extra-index-url", "native-tls")
TOML_KEYS = (*TOML_TABLES, "registry", "replace-with", "url", "name", "default", "explicit")
CERTIFICATE = re.compile(r"^\s*(?:cert|cafile)\s*=\s*(.+?)\s*$", re.MULTILINE)


def _pip(text: str) -> str:
    settings, kept = configparser.RawConfigParser(strict=False), io.StringIO()
    settings.read_string(text)
    for section in settings.sections():
        for key in settings.options(section):
            if key.replace("_", "-") not in PIP_KEYS:
                settings.remove_option(section, key)
    settings.write(kept)
    return kept.getvalue()


def _lines(wanted: re.Pattern[str]) -> Callable[[str], str]:
    return lambda text: "".join(f"{line}\n" for line in text.splitlines() if wanted.match(line))


def _toml(text: str) -> str:
    def keep(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: keep(v) for key, v in value.items() if key in TOML_KEYS or isinstance(v, dict)}
        return list(map(keep, value)) if isinstance(value, list) else value

    if not (kept := {key: keep(value) for key, value in tomllib.loads(text).items() if key in TOML_TABLES}):
        return ""
    import tomlkit

    return tomlkit.dumps(kept)


def _git(text: str) -> str:
    sections = re.findall(r"^\s*\[user\]([^\[]*)", text, re.MULTILINE | re.IGNORECASE)
    identity = _lines(re.compile(r"\s*(name|email)\s*=", re.IGNORECASE))("\n".join(sections))
    return identity and f"[user]\n{identity}"


FILES: dict[str, Callable[[str], str]] = {
    ".config/pip/pip.conf": _pip,
    ".pip/pip.conf": _pip,
    "Library/Application Support/pip/pip.conf": _pip,
    "AppData/Roaming/pip/pip.ini": _pip,
    ".config/uv/uv.toml": _toml,
    ".cargo/config.toml": _toml,
    ".npmrc": _lines(NPM_LINE),
    ".config/go/env": _lines(GO_LINE),
    ".gitconfig": _git,
    ".config/git/config": _git,
}


def carry_in(user_home: Path, home: Path) -> list[Path]:
    """Returns the certificates that the settings name."""
    named: list[Path] = []
    for place, reduce in FILES.items():
        with contextlib.suppress(OSError, ValueError, configparser.Error):
            if text := without_tokens(reduce((user_home / place).read_text(encoding="utf-8"))):
                named += map(Path, CERTIFICATE.findall(text))
                # Commands write to this HOME, so any part of the path may be a link by now.
                with beneath(home / place, create=True) as (name, folder):
                    with contextlib.suppress(FileNotFoundError):
                        os.unlink(name, dir_fd=folder)
                    made = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600, dir_fd=folder)
                    with open(made, "w", encoding="utf-8") as file:
                        file.write(text)
    return named
