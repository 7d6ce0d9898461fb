"""Playwright's accessibility tree as few lines of text, with a reference to whatever can be acted on."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

Node = dict[str, Any]
TYPED = ("textbox", "searchbox", "combobox", "spinbutton", "slider")
FIELDS = (*TYPED, "checkbox", "radio", "switch", "listbox")
CONTROLS = (*FIELDS, "button", "tab", "option", "treeitem", "menuitem", "menuitemcheckbox", "menuitemradio")
REGIONS = ("dialog", "alertdialog", "alert", "form", "navigation", "iframe", "menu", "radiogroup", "group")
INLINE = ("text", "strong", "emphasis", "code", "superscript", "subscript", "mark", "time", "img")
STATES = ("checked", "selected", "pressed", "expanded", "disabled", "required", "invalid")
OPTIONS_AT_MOST = 15
HIDDEN = "•••"


def children(node: Node) -> list[Node]:
    return [{"role": "text", "text": c} if isinstance(c, str) else c for c in node.get("children", ())]


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from walk(children(node))


def value(node: Node) -> str:
    """What a field holds."""
    if node["role"] not in TYPED:
        return ""
    chosen = (c.get("name", "") for c in children(node) if c.get("selected"))
    loose = (c.get("text", "") for c in children(node) if c["role"] == "text")
    return str(node.get("text") or ", ".join(chosen) or " ".join(loose))


def words(node: Node) -> str:
    if name := node.get("name") or (node["role"] not in TYPED and node.get("text")):
        return str(name)
    if node["role"] in TYPED:
        return str(node.get("placeholder", ""))
    return " ".join(filter(None, map(words, children(node))))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _is_actionable(node: Node) -> bool:
    named_by_text = node["role"] == "generic" and "name" in node  # a summary, for one
    return node["role"] in (*CONTROLS, "link") or node.get("cursor") == "pointer" or named_by_text


class Outline:
    """`refer` gives a node its short reference. A field marked `secret` shows no value."""

    def __init__(self, nodes: Sequence[Node], refer: Callable[[Node], str]) -> None:
        self.lines: list[str] = []
        self._refer = refer
        self._line: list[str] = []
        self._depth = 0
        self._all(nodes)
        self._end_line()

    def _end_line(self) -> None:
        if self._line and self._line != ["-"]:
            self.lines.append(" " * self._depth + " ".join(self._line))
        self._line = []

    def _all(self, nodes: Sequence[Node], *, in_row: bool = False) -> None:
        labels = {node.get("name") for node in nodes if node["role"] in FIELDS}
        for node in nodes:
            if node["role"] not in ("text", "generic") or "children" in node or words(node) not in labels:
                self._add(node, in_row)

    def _inside(self, node: Node, in_row: bool) -> None:
        if text := node.get("text") or ("children" not in node and node.get("name")):
            self._line.append(text)
        self._all(children(node), in_row=in_row)

    def _add(self, node: Node, in_row: bool) -> None:
        role = node["role"]
        if _is_actionable(node) and role not in ("row", "heading", "iframe"):
            self._control(node, in_row)
        elif role == "img":
            self._line += [f"[img {_quoted(node['name'])}]"] if node.get("name") else []
        elif role in INLINE or (in_row and role not in ("row", "iframe")):
            self._inside(node, in_row)
        elif role in REGIONS:
            self._end_line()
            self._line = [f"{role} {_quoted(node['name'])}:" if node.get("name") else f"{role}:"]
            self._end_line()
            self._depth += 1
            count = len(self.lines)
            self._inside({**node, "name": ""}, False)
            self._end_line()
            self._depth -= 1
            if len(self.lines) == count and not node.get("name"):
                self.lines.pop()
        else:
            self._block(node)

    def _block(self, node: Node) -> None:
        if self._line != ["-"]:
            self._end_line()
        if node["role"] == "row":
            for number, cell in enumerate(children(node)):
                self._line += ["|"] * bool(number)
                self._add(cell, True)
        else:
            marks = {"heading": ["#" * node.get("level", 1)], "listitem": ["-"]}
            self._line = marks.get(node["role"], self._line)
            self._inside(node, node["role"] == "heading")
        self._end_line()

    def _control(self, node: Node, in_row: bool) -> None:
        role, inner = node["role"], children(node)
        ref = self._refer(node) if "ref" in node else ""
        nested = role not in TYPED and any(n["role"] in (*CONTROLS, "link", "iframe") for n in walk(inner))
        name = node.get("name", "") if nested else words(node)
        if role == "link":
            self._line.append(f"[{name or node.get('url', '')[:60]}]({ref})")
        else:
            parts = [role if role in CONTROLS else "clickable", ref, name and _quoted(name)]
            if held := value(node):
                parts.append(f"= {HIDDEN if node.get('secret') else _quoted(held)}")
            parts += (s if node[s] is True else f"{s}={node[s]}" for s in STATES if node.get(s))
            if role in TYPED and (options := [words(n) for n in walk(inner) if n["role"] == "option"]):
                more = len(options) - OPTIONS_AT_MOST
                parts.append("of " + "|".join(options[:OPTIONS_AT_MOST]) + f"|… {more} more" * (more > 0))
            self._line.append(f"[{' '.join(filter(None, parts))}]")
        if nested:
            self._all(inner, in_row=in_row)
        if role in FIELDS and not in_row:
            self._end_line()
