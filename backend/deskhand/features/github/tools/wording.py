"""GitHub's objects as a few plain words. Whatever GitHub may leave null is left out."""

import textwrap
from collections.abc import Iterable

from deskhand.features.github.api import Json

BODY_CHARACTERS = 12_000
PATCH_CHARACTERS = 8000


def line(*parts: object) -> str:
    """Always one line, so that nobody's text can pass for the next row."""
    return " · ".join(" ".join(str(part).split()) for part in parts if part)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}\n[… {len(text) - length:,} more characters]"


def quoted(text: str | None, length: int = BODY_CHARACTERS) -> str:
    """Set off, so that it cannot pass for the heading of someone else's comment."""
    text = clipped((text or "").replace("\r\n", "\n").strip(), length)
    return textwrap.indent(text, "> ", lambda _: True)


def who(user: Json | None) -> str:
    return f"@{(user or {}).get('login', 'ghost')}"


def day(moment: str | None) -> str:
    return (moment or "")[:10]


def labels(found: Iterable[Json | str] | None) -> str:
    names = [label if isinstance(label, str) else label.get("name", "") for label in found or ()]
    return f"[{', '.join(names)}]" if names else ""


def issue(item: Json) -> str:
    """A pull request too."""
    merged = item.get("merged_at") or (item.get("pull_request") or {}).get("merged_at")
    state = (
        "merged" if merged else "draft" if item.get("draft") and item["state"] == "open" else item["state"]
    )
    assigned = " ".join(map(who, item.get("assignees") or ()))
    return line(
        f"#{item['number']} {item['title']}",
        "pull request" * ("pull_request" in item),
        state,
        who(item.get("user")),
        day(item.get("created_at")),
        labels(item.get("labels")),
        assigned and f"assigned to {assigned}",
        item.get("comments") and f"{item['comments']} comments",
    )


def comment(item: Json) -> str:
    return lines(line(who(item.get("user")), day(item.get("created_at"))), quoted(item.get("body")))


def repository(item: Json) -> str:
    return line(
        item["full_name"],
        (item.get("description") or "")[:300],
        *(flag for flag in ("private", "fork", "archived") if item.get(flag)),
        item.get("language"),
        f"{item.get('stargazers_count', 0):,} stars",
        item.get("pushed_at") and f"pushed {day(item['pushed_at'])}",
    )


def commit(item: Json) -> str:
    author = item["commit"].get("author") or {}
    subject = item["commit"]["message"].partition("\n")[0][:200]
    return line(item["sha"][:10], subject, author.get("name"), day(author.get("date")))


def changed_file(item: Json) -> str:
    status = f"renamed from {item['previous_filename']}" if item.get("previous_filename") else item["status"]
    heading = line(f"--- {item['filename']}", status, f"+{item['additions']} -{item['deletions']}")
    return lines(heading, clipped(item.get("patch") or "[No patch: binary or too large]", PATCH_CHARACTERS))


def outcome(item: Json) -> str:
    return str(item.get("conclusion") or item.get("status"))
