"""A PDF's text, page by page."""

import pypdfium2  # type: ignore[import-untyped]

from deskhand.base.pages.document import MOST_CHARACTERS, Document, Unreadable

# PDFium's marks for a hyphen at which a word was broken.
HYPHENS = dict.fromkeys(map(ord, "\ufffe\x02"))


def read_pdf(data: bytes) -> Document:
    pages: list[str] = []
    length = blank = 0
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            title = pdf.get_metadata_value("Title")
            for number, page in enumerate(pdf, 1):
                text = page.get_textpage().get_text_bounded().replace("\r\n", "\n").translate(HYPHENS).strip()
                page.close()
                pages.append(f"[PDF page {number}]\n{text}")
                blank += not text
                if (length := length + len(text)) > MOST_CHARACTERS:
                    break
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower()
        raise Unreadable("The PDF needs a password." if locked else "The PDF is damaged.") from None
    if blank == len(pages):
        raise Unreadable("The PDF holds no text; it is probably scanned.")
    remarks = [f"{blank} of its {len(pages)} PDF pages hold no text, and may be scans."] * bool(blank)
    return Document("\n\n".join(pages), " ".join(title.split()), remarks=remarks)
