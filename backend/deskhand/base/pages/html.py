"""A web page as a document."""

import contextlib
import re
from urllib.parse import urljoin

from lxml import etree

from deskhand.base.pages.content import Element, content
from deskhand.base.pages.document import Document
from deskhand.base.pages.markdown import Writer

# A page with scripts and less text than this is taken for a shell that they fill.
SHELL_CHARACTERS = 200
PLEA_CHARACTERS = 1500
PLEA = re.compile(
    r"(enable|requires?|turn on|启用|开启)\s*javascript|javascript is (required|disabled)", re.I
)
REFRESH = re.compile(r"""\s*[0-5](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.I)
SCRIPTS = etree.XPath("boolean(//script[not(contains(@type, 'json'))])")
TOO_DEEP = "The page is nested too deeply to be read to its end."


def _parser() -> etree.HTMLParser:
    return etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)


def parse(markup: str, parser: etree.HTMLParser | None = None) -> Element:
    # Browsers read on after these tags, and libxml2 does not.
    markup = re.sub(r"</(?:body|html)\s*>", "", markup, flags=re.I)
    root = etree.fromstring(markup.encode(errors="replace"), parser or _parser()) if markup.strip() else None
    return etree.Element("html") if root is None else root


def _resolved(base: str, link: str) -> str:
    with contextlib.suppress(ValueError):
        return urljoin(base, link.strip())
    return base


def _refresh(root: Element, base: str) -> str:
    for meta in root.xpath("//meta[@http-equiv and not(ancestor::noscript)]"):
        if meta.get("http-equiv").lower() == "refresh" and (found := REFRESH.match(meta.get("content", ""))):
            return _resolved(base, found[1])
    return ""


def read_html(markup: str, url: str, *, whole: bool) -> Document:
    parser = _parser()
    root = parse(markup, parser)
    base = _resolved(url, root.xpath("string(//base/@href)"))
    title = " ".join(root.xpath("string(//title[not(ancestor::svg)])").split())
    has_scripts, refresh = SCRIPTS(root), _refresh(root, base)
    for frame in root.iter("frame", "iframe"):
        if frame.tag == "frame" or whole:
            frame.tag, frame.text = "a", "Frame"
            frame.set("href", frame.get("src", ""))
    text = Writer(base).write(content(root, whole=whole))
    is_short = len(text) < PLEA_CHARACTERS
    words = re.sub(r"\]\(\S+\)", "", text) if is_short else text
    is_empty = len(words.encode()) < SHELL_CHARACTERS
    return Document(
        text,
        title,
        needs_scripts=has_scripts and (is_empty or (is_short and bool(PLEA.search(text)))),
        refresh=refresh if is_short else "",
        remarks=[TOO_DEEP] * any("depth" in error.message for error in parser.error_log),
    )
