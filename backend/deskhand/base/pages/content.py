"""Which part of a page is its content. Every step is linear in the page's size."""

import re

from lxml import etree

Element = etree._Element

NEVER_TEXT = (
    *("script", "style", "template", "svg", "canvas", "iframe", "object", "audio", "video"),
    *("select", "textarea", "datalist", "title", "rp", "annotation", "annotation-xml"),
)
FURNITURE_TAGS = {"nav", "aside", "footer", "dialog", "form", "noscript"}
FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "dialog", "menu"}
FURNITURE = re.compile(
    r"(?<![a-z])(?<!has-)(?<!no-)(?<!with-)(?:nav|navbar|navigation|menu|sidebar|footer|masthead|breadcrumbs?"
    r"|cookies?|consent|share|sharing|sharedaddy|social|related|relatedposts|newsletter|subscribe|promo|ads?"
    r"|advert|advertisement|popup|modal|skip|editsection|headerlink|navbox|respond|tags)(?![a-z])"
)
HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
CONTAINERS = {"div", "section", "main", "article", "form", "td", "center", "table", "tbody", "tr"}
MARKED = etree.XPath(".//main | .//article | .//*[@role='main' or @itemprop='articleBody']")
# Whatever an element is called, it stays if it holds this share of the page's prose.
KEPT_SHARE = 0.4
# The content is the innermost container with this share of it, or a smaller one that is marked as content.
CONTENT_SHARE = 0.85
MARKED_SHARE = 0.6
# A page with less prose than this for all its text is a list of links, which are then the content.
PROSE_SHARE = 0.35


def _length(text: str | None) -> int:
    return len(text.strip()) if text else 0


def _prose(root: Element) -> dict[Element, int]:
    """How much text outside links each element holds."""
    weights = dict.fromkeys(root.iter(), 0)
    for element in reversed(weights):
        weight = weights[element] + _length(element.text)
        weights[element] = weight = 0 if element.tag == "a" and element.get("href") else weight
        if (parent := element.getparent()) in weights:
            weights[parent] += weight + _length(element.tail)
    return weights


def _is_hidden(element: Element) -> bool:
    # A tab that is not the open one is a click away, and a formula is hidden behind its picture.
    return (
        (element.get("hidden") not in (None, "until-found") or bool(HIDING.search(element.get("style", ""))))
        and element.get("role") != "tabpanel"
        and element.find("math") is None
    )


def _is_furniture(element: Element) -> bool:
    if element.tag == "header":
        return next(element.iterancestors("article", "main", "section"), None) is None
    # Ids of sections and headings are made from their words, and classes within code name its tokens.
    names = element.get("class", "") + " " + (element.get("id", "") if element.tag in ("div", "ul") else "")
    return (
        (element.tag in FURNITURE_TAGS and "footnote" not in names)
        or element.get("role") in FURNITURE_ROLES
        or (bool(FURNITURE.search(names.lower())) and next(element.iterancestors("pre"), None) is None)
    )


def _prune(body: Element, *, whole: bool) -> None:
    weights = _prose(body)
    most = KEPT_SHARE * weights[body]
    for element, weight in weights.items():
        if weight > most or element is body or not (element.keys() or len(element) or element.text):
            continue
        if _is_hidden(element) or (not whole and _is_furniture(element)):
            element.clear(keep_tail=True)


def content(body: Element, *, whole: bool) -> Element:
    """Changes the tree. With `whole`, only what a reader would not see is left out."""
    etree.strip_elements(body, *NEVER_TEXT, with_tail=False)
    _prune(body, whole=whole)
    if whole:
        return body
    weights = _prose(body)
    total = weights[body]
    if not total or total < PROSE_SHARE * sum(map(_length, body.itertext())):
        return body
    marked: list[Element] = [element for element in MARKED(body) if weights[element] >= MARKED_SHARE * total]
    if marked:
        return marked[-1]
    holders = [e for e, weight in weights.items() if weight >= CONTENT_SHARE * total and e.tag in CONTAINERS]
    # A table or a row is only a way to the cell that an old page is laid out in.
    return next((e for e in reversed(holders) if e.tag not in ("table", "tbody", "tr")), body)
