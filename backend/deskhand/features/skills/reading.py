"""A skill's text: with front matter, or with Description, Trigger and Instructions headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from deskhand.base.problems import Problem
from deskhand.base.text import Text, storable

MOST_KB = 512
HEAD_CHARACTERS = 20_000
DESCRIPTION_LENGTH = 1024
MOST_TRIGGERS = 40
TRIGGER_WORDS = 6
FENCE = re.compile(r"^(?:---+|\.\.\.)[^\S\n]*$", re.MULTILINE)
KEY = re.compile(r"""^["']?([\w-]+)["']?[^\S\n]*[:：]""", re.MULTILINE)
HEADING = re.compile(
    r"^#{1,4}[^\S\n]*\**(description|triggers?(?: words)?|instructions?|描述|触发(?:词|条件)?|指令|步骤)"
    r"[*:：]*[^\S\n]*$",
    re.MULTILINE | re.IGNORECASE,
)
SECTIONS = {"de": "description", "描述": "chinese", "tr": "triggers", "触发": "triggers"}
DESCRIPTIONS = {"description", "chinese"}
TITLED = re.compile(r"# (.+)\n(?:(?:#.*)?\n)*+(.+)")
QUOTED = re.compile(r'["“「`]([^"“”「」`\n]+)["”」`]')


class NoSkill(Problem):
    """The text does not even try to be one."""


@dataclass(frozen=True)
class Header:
    """All of a skill but its instructions. `chinese` is its description, if it has one in that language."""

    name: str
    description: str = ""
    chinese: str = ""
    triggers: list[str] = field(default_factory=list)
    hint: str = ""
    for_model: bool = True
    for_user: bool = True


def slug(name: str) -> str:
    """What can be typed after a slash."""
    return re.sub(r"[^\w:.-]+", "-", storable(name).lower())[:64].strip("-.:")


def decoded(data: bytes) -> str:
    if len(data) > MOST_KB * 1024 or (text := Text.decode(data)) is None:
        raise Problem(
            f"It is not text of at most {MOST_KB} KB; save it as UTF-8, and move long parts to other files.",
            f"它不是 {MOST_KB} KB 以内的文本，请保存为 UTF-8，并将较长的内容移到其他文件。",
        )
    return text.content.replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str, name: str, *, alone: bool = False) -> tuple[Header, str]:
    """The header and the instructions. `name` is the folder's or file's, for a skill that gives none.

    A file that is `alone` may be any document, so it has to keep to one of the two forms.
    """
    fields, body = _front_matter(text.lstrip("\ufeff").strip())
    sections = _sections(body)
    description = _text(fields.get("description", ""))
    if not description:
        description = sections.get("description") or sections.get("chinese", "")
        if "instructions" in sections:
            body = sections["instructions"]
        elif alone:
            description = ""
        elif not (description or fields) and (opening := TITLED.match(body)):
            description = f"{opening[1].strip()}: {opening[2]}"
    if not description:
        raise (Problem if "name" in fields or "instructions" in sections else NoSkill)(
            "It has no description; add `description:` to its front matter, or a Description heading.",
            "它没有描述，请在前置元数据中添加 `description:`，或添加“描述”标题。",
        )
    if not body.strip():
        raise Problem(
            "It has no instructions; write them below its front matter, or under an Instructions heading.",
            "它没有指令，请写在前置元数据之后，或写在“指令”标题之下。",
        )
    metadata = _yaml(fields["metadata"]) if "trigger" in fields.get("metadata", "") else None
    given = _yaml(fields.get("triggers") or fields.get("trigger", ""))
    given = given or (isinstance(metadata, dict) and metadata.get("triggers")) or sections.get("triggers")
    header = Header(
        name=slug(_text(fields.get("name", "").partition(" #")[0])) or slug(name) or "skill",
        description=_line(description, DESCRIPTION_LENGTH),
        chinese=_line(sections.get("chinese", ""), DESCRIPTION_LENGTH) if not fields else "",
        triggers=list(dict.fromkeys(phrases(given)))[:MOST_TRIGGERS],
        hint=_line(_text(fields.get("argument-hint", "")), 60),
        for_model=not _flag(fields.get("disable-model-invocation", "false")),
        for_user=_flag(fields.get("user-invocable", "true")),
    )
    return header, body.strip()


def phrases(given: object) -> Iterator[str]:
    """From a list, or from lines and commas. Of a line that quotes some words, only those count."""
    for item in given if isinstance(given, list) else [given]:
        for line in item.splitlines() if isinstance(item, str) else ():
            parts = re.split(r"[,;|，、；]", line)
            # The pieces of a sentence would fire on ordinary messages.
            is_prose = any(len(part.split()) > TRIGGER_WORDS for part in parts)
            for phrase in QUOTED.findall(line) or (() if is_prose else parts):
                phrase = _line(re.sub(r"^\s*\d+\.\s", "", phrase).strip(" \t-*•'.。").casefold(), 81)
                if (2 if phrase.isascii() else 1) < len(phrase) <= 80:
                    yield phrase


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    """Field by field, since much that is published is not valid YAML as a whole."""
    if not (text.startswith("---") and (opening := FENCE.match(text))):
        return {}, text
    if not (closing := FENCE.search(text, opening.end(), HEAD_CHARACTERS)):
        raise Problem(
            "Its front matter never ends; close it with a line of `---`.",
            "它的前置元数据没有结束，请用一行 `---` 收尾。",
        )
    head = text[opening.end() : closing.start()].strip("\n")
    indent = re.escape(head[: len(head) - len(head.lstrip())])
    parts = KEY.split(re.sub(f"(?m)^(?:#.*|{indent})", "", head))
    keys = (key.lower().replace("_", "-") for key in parts[1::2])
    return dict(zip(keys, parts[2::2], strict=True)), text[closing.end() :]


def _sections(body: str) -> dict[str, str]:
    """The first of each kind. The instructions go on to the end, since they have headings of their own."""
    sections: dict[str, str] = {}
    for heading in HEADING.finditer(body):
        kind = SECTIONS.get(heading[1][:2].lower(), "instructions")
        is_example = kind in DESCRIPTIONS and "instructions" in sections and DESCRIPTIONS & sections.keys()
        if kind not in sections and not is_example:
            rest = body[heading.end() :]
            sections[kind] = (rest if kind == "instructions" else rest.partition("\n#")[0]).strip()
    return sections


def _yaml(value: str) -> object:
    """Every scalar stays a string. What is not YAML is taken as it is written."""
    if not value.strip():
        return ""
    import yaml

    try:
        return yaml.load(f"value: {value.expandtabs(2)}", yaml.BaseLoader)["value"]
    except (yaml.YAMLError, RecursionError, ValueError):
        return value


def _text(value: str) -> str:
    """Unless it is quoted or a block, colons, brackets and `#` in it are meant as text."""
    read = _yaml(value) if value.strip()[:1] in ("'", '"', "|", ">") else value
    return (read if isinstance(read, str) else value).strip()


def _flag(value: str) -> bool:
    return value.strip(" \t\n\"'").lower().startswith(("true", "yes", "on", "1"))


def _line(text: str, most: int) -> str:
    words = " ".join(storable(text[: 4 * most]).split())[:most]
    return words if words.isprintable() else "".join(filter(str.isprintable, words))
