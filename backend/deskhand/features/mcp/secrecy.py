"""Telling a definition's secrets from the rest of it."""

import re
from collections.abc import Callable

from deskhand.protocol.mcp import McpDefinition

INPUT = re.compile(r"\$\{input:([^}]+)\}")
SECRET_NAME = re.compile(
    r"(?i)(key|token|secret|password|passwd|pwd|passphrase|credentials?|auth|authorization|cookie|signature"
    r"|(?<![a-z])(pat|pass|sig))s?([-_]?(value|v?\d+))?$"
)
KNOWN_SHAPE = (
    r"(?<![\w-])(?:sk[-_]|gsk_|xai-|hf_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|ntn_|AIza|eyJ)[\w.-]{12,}"
)
# Of each, the group is the secret.
INSIDE = (
    r"://[^\s/:@]*:([^\s/]+)@",
    r"(?i)\b(?:bearer|basic) +([\w.~+/=-]{8,})",
    r"(?i)(?:key|token|secret|password|pwd|signature)(?:=|: *|\" *: *\")([^\s&;\"']+)",
    f"({KNOWN_SHAPE})",
)
# Some services hand out a URL whose path is the key.
IN_PATH = r"(?<!/)/(?=[\w=-]*\d)([\w=-]{32,})(?![^/?#])"
OAUTH_TEXTS = ("client_id", "client_secret", "private_key")
RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[A-Za-z0-9]{24,}={0,2}")
HARMLESS = re.compile(r"(?i)|true|false|none|\d{1,3}")
TOKEN = re.compile(r"(\w+ )?[\w.~+/=-]+")


def rewritten(definition: McpDefinition, change: Callable[[str, str], str]) -> McpDefinition:
    """`change` is given what each text is called, and the text."""
    flags = ["", *(arg.lstrip("-") if re.fullmatch(r"--?[\w-]+", arg) else "" for arg in definition.args)]
    oauth = definition.oauth and definition.oauth.model_copy(
        update={key: change(key, getattr(definition.oauth, key)) for key in OAUTH_TEXTS}
    )
    return definition.model_copy(
        update={
            **{key: change(key, getattr(definition, key)) for key in ("command", "env_file", "cwd", "url")},
            "args": [
                change(flag if flag and not arg.startswith("-") else "argument", arg)
                for flag, arg in zip(flags, definition.args, strict=False)
            ],
            "env": {name: change(name, value) for name, value in definition.env.items()},
            "headers": {name: change(name, value) for name, value in definition.headers.items()},
            "oauth": oauth,
        }
    )


def inputs(definition: McpDefinition) -> list[str]:
    found: list[str] = []

    def note(_: str, text: str) -> str:
        found.extend(INPUT.findall(text))
        return text

    rewritten(definition, note)
    return list(dict.fromkeys(found))


def split(definition: McpDefinition, *, for_review: bool = False) -> tuple[McpDefinition, dict[str, str]]:
    """The definition with inputs in place of its secrets, and their values.

    `for_review` hides only bare tokens outside the command line, so that whoever approves it sees what runs.
    """
    secrets: dict[str, str] = {}
    taken = set(inputs(definition))

    def hide(label: str, secret: str) -> str:
        if "${" in secret or HARMLESS.fullmatch(secret) or (for_review and not TOKEN.fullmatch(secret)):
            return secret
        name = label = re.sub(r"[^\w.-]", "_", label) or "value"
        while name in taken:
            name = f"{label}-{len(taken)}" if name == label else f"{name}_"
        taken.add(name)
        secrets[name] = secret
        return f"${{input:{name}}}"

    def change(label: str, text: str) -> str:
        if SECRET_NAME.search(label) or (RANDOM.fullmatch(text) and label != "client_id"):
            text = hide(label, text)
        for shape in (*INSIDE, IN_PATH) if text.startswith("http") and not for_review else INSIDE:
            for match in reversed(list(re.finditer(shape, text))):
                if text.count("${", 0, match.start(1)) <= text.count("}", 0, match.start(1)):
                    text = text[: match.start(1)] + hide(label, match[1]) + text[match.end(1) :]
        return text

    line = {"command", "args", "cwd", "env_file"} if for_review else set()
    return rewritten(definition, change).model_copy(update=definition.model_dump(include=line)), secrets
