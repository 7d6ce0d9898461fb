"""Which reader a response needs."""

import re
from email.message import Message

from deskhand.base.pages.decoding import decode
from deskhand.base.pages.document import MOST_CHARACTERS, Document, Unreadable
from deskhand.base.pages.html import read_html

HTML = ("text/html", "application/xhtml+xml")
UNSAID = ("", "application/octet-stream")
MEDIA = ("image/", "audio/", "video/", "font/", "application/zip", "application/vnd.openxml")
MARKUP = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|!--)", re.I)
JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
# An escaped backslash, or a run of escapes of characters beyond ASCII.
ESCAPES = re.compile(r"\\\\|\\/|(?:\\u(?!00[0-7])[0-9a-fA-F]{4})+")


def _unescaped(found: re.Match[str]) -> str:
    if found[0][1] != "u":
        return found[0].replace("\\/", "/")
    return bytes.fromhex(found[0].replace("\\u", "")).decode("utf-16-be", "replace")


def _read(data: bytes, content_type: str, url: str, whole: bool) -> Document:
    if data[:1024].lstrip().startswith(b"%PDF-"):
        from deskhand.base.pages.pdf import read_pdf

        return read_pdf(data)
    header = Message()
    header["Content-Type"] = content_type
    kind = content_type.partition(";")[0].strip().lower()
    is_media = kind.startswith(MEDIA) and not kind.endswith("+xml")
    markup = kind in UNSAID or "ml" in kind
    text = None if is_media else decode(data, header.get_content_charset(""), markup=markup)
    if text is None:
        raise Unreadable(
            f"It is not a page, a PDF or text, but {len(data):,} bytes of {kind[:80] or 'data'}."
        )
    if "json" in kind or JSON.match(text):
        # Parsing and writing it again would round its numbers and drop repeated keys.
        return Document(ESCAPES.sub(_unescaped, text))
    if kind in HTML or (kind in (*UNSAID, "application/pdf") and MARKUP.match(text)):
        return read_html(text, url, whole=whole)
    return Document(text.replace("\r\n", "\n"))


def read(data: bytes, content_type: str, url: str, whole: bool = False) -> Document:
    document = _read(data, content_type, url, whole)
    if len(document.text) > MOST_CHARACTERS:
        document.text = document.text[:MOST_CHARACTERS]
        document.remarks.append(f"Only its first {MOST_CHARACTERS:,} characters are kept.")
    return document
