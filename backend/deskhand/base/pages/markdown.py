"""An element as Markdown for a model to read: nothing is escaped or padded that it does not need."""

import re
from urllib.parse import urljoin

from deskhand.base.pages.content import Element

BLOCKS = {
    *("p", "div", "section", "article", "main", "header", "footer", "aside", "nav", "figure", "figcaption"),
    *("details", "summary", "address", "dl", "dt", "dd", "form", "fieldset", "center", "li", "caption"),
    *("table", "tr", "td", "th", "hr"),
}
HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "del": "~~", "s": "~~"}
# Stand for the line ends and spaces of code and lists until the rest has been tidied.
LINE, SPACE = "\x01", "\x02"
SPACES = re.compile(r"[ \t\r\n\f\xa0]{2,}|[\t\r\n\f\xa0]")
UNWANTED = re.compile("[\x00-\x08\x0b\x0e-\x1f\xad\u200b\ufeff\U000e0000-\U000e007f]")
BREAKS = re.compile(r"\n[ \n]*")
LANGUAGE = re.compile(r"\b(?:language|lang|highlight-source|highlight)-([\w+#]+)")
IN_LINK = str.maketrans({" ": "%20", "<": "%3C", ">": "%3E", '"': "%22"})
LONGEST_LINK = 2000
WIDEST_SPAN = 20


def _plain(text: str | None) -> str:
    return SPACES.sub(" ", UNWANTED.sub("", text)) if text else ""


def _tidy(text: str) -> str:
    text = BREAKS.sub(lambda run: "\n\n" if run[0].count("\n") > 1 else "\n", text.strip())
    return text.replace("  ", " ").replace(" \n", "\n")


def _line(text: str) -> str:
    return " ".join(text.replace(LINE, " ").replace(SPACE, " ").split())


def _under(first: str, rest: str, text: str) -> str:
    return first + text.replace("\n", LINE).replace(LINE, LINE + rest)


def _around(text: str, before: str, after: str) -> str:
    """Marks hug the words, and the space that was inside them goes outside."""
    words = text.strip()
    start = text.find(words)
    return f"{text[:start]}{before}{words}{after}{text[start + len(words) :]}" if words else text


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else 1


class Writer:
    def __init__(self, base: str) -> None:
        self._base = base

    def write(self, root: Element) -> str:
        text = _tidy(self._inside(root)).replace(LINE, "\n").replace(SPACE, " ")
        return re.sub(r"\n +(?=\n)", "\n", text)

    def _inside(self, element: Element) -> str:
        parts = [_plain(element.text)]
        for child in element:
            parts += self._element(child), _plain(child.tail)
        return "".join(parts)

    def _element(self, element: Element) -> str:
        match tag := str(element.tag):
            case "a":
                return self._link(element)
            case "br":
                return "\n"
            case "img":
                return f"[image: {alt}]" if (alt := _line(_plain(element.get("alt")))) else ""
            case "pre":
                return self._code(element)
            case "code" | "kbd" | "samp" if element.find(".//pre") is None and element.find("a") is None:
                text = _plain("".join(element.itertext()))
                return _around(text, "`` ", " ``") if "`" in text else _around(text, "`", "`")
            case "ul" | "ol":
                return self._list(element)
            case "table" if element.find(".//table") is None and element.find(".//pre") is None:
                return self._table(element)
            case "math" if formula := element.get("alttext"):
                return f"${_plain(formula)}$"
        text = self._inside(element)
        if tag in BLOCKS:
            return f"\n\n{text}\n\n"
        if not text.strip():
            return text
        if tag in HEADINGS:
            return f"\n\n{HEADINGS[tag]} {_line(text)}\n\n"
        if tag == "blockquote":
            return f"\n\n{_under('> ', '> ', _tidy(text))}\n\n"
        if tag in EMPHASIS and "\n" not in text:
            return _around(text, EMPHASIS[tag], EMPHASIS[tag])
        # Or 10² would read as 102.
        return f"^{text}" if tag == "sup" and not text.startswith("[") else text

    def _link(self, element: Element) -> str:
        text, href = self._inside(element), element.get("href", "").strip()
        if not href or href.startswith("#") or not text.strip():
            return text
        try:
            url = UNWANTED.sub("", urljoin(self._base, href)).translate(IN_LINK)
        except ValueError:
            return text
        if not url.startswith(("http://", "https://", "mailto:")) or len(url) > LONGEST_LINK:
            return text
        if url.count("(") != url.count(")"):
            url = url.replace("(", "%28").replace(")", "%29")
        if "\n" in text:
            return f"\n\n[{_line(text).lstrip('# ')}]({url})\n\n"
        return _around(text, "[", f"]({url})")

    def _code(self, element: Element) -> str:
        for br in element.iter("br"):
            br.text = "\n"
        for line in element.iter("div"):
            if line.find("div") is None and not ("".join(line.itertext()) + (line.tail or "")).endswith("\n"):
                line.tail = "\n" + (line.tail or "")
        code = UNWANTED.sub("", "".join(element.itertext())).replace("\r\n", "\n").strip("\n").rstrip()
        if not code:
            return ""
        near = (*element[:1], element, *list(element.iterancestors())[:2])
        language = LANGUAGE.search(" ".join(e.get("class", "") for e in near))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", code))])
        block = f"{fence}{language[1] if language else ''}\n{code}\n{fence}"
        return "\n\n" + block.replace("\n", LINE).replace(" ", SPACE) + "\n\n"

    def _list(self, element: Element) -> str:
        items, number = [_tidy(_plain(element.text))], _number(element.get("start"))
        for child in element:
            is_item = child.tag == "li"
            text = _tidy(self._inside(child) if is_item else self._element(child)).replace("\n\n", "\n")
            mark = f"{number}. " if element.tag == "ol" else "- "
            indent = SPACE * len(mark)
            items += _under(mark if is_item else indent, indent, text) * bool(text), _tidy(_plain(child.tail))
            number += is_item
        return "\n\n" + LINE.join(filter(None, items)) + "\n\n"

    def _table(self, element: Element) -> str:
        grid = [list(row.iterchildren("td", "th")) for row in element.iter("tr")]
        if len(grid) < 2 or max(map(len, grid)) < 2 or element.get("role") == "presentation":
            return f"\n\n{self._inside(element)}\n\n"
        rows: list[list[str]] = []
        # By column: the last row that a cell from above reaches down to.
        covered: dict[int, int] = {}
        for number, cells in enumerate(grid):
            row: list[str] = []
            for cell in cells:
                while covered.get(len(row), -1) >= number:
                    row.append("")
                text = _line(self._inside(cell)).replace("|", "\\|")
                for _ in range(min(_number(cell.get("colspan")) or 1, WIDEST_SPAN)):
                    covered[len(row)] = number + _number(cell.get("rowspan")) - 1
                    row.append(text)
                    text = ""
            rows += [row] * any(row)
        if rows:
            width = max(map(len, rows))
            rows[:1] = rows[0] + [""] * (width - len(rows[0])), ["---"] * width
        caption = "".join(map(self._element, element.iterchildren("caption")))
        return f"\n\n{caption}" + "\n".join(f"| {' | '.join(row)} |" for row in rows) + "\n\n"
