"""Proof, without the network, that pages and PDFs can be read here."""

import asyncio

from deskhand.features.web.engines.catalog import ENGINES
from deskhand.features.web.readers import Readers

PDF = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<<>>>> endobj
4 0 obj <</Length 32>> stream
BT /F 12 Tf 9 9 Td (works) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""


async def _read() -> list[str]:
    readers = Readers()
    try:
        page = await readers.read("<p>网页</p>".encode("gbk"), "text/html; charset=gbk", "http://localhost/")
        return [page.text, (await readers.read(PDF, "application/pdf", "http://localhost/")).text]
    finally:
        await readers.close()


def check() -> str:
    page, pdf = asyncio.run(_read())
    assert (page, pdf[-5:]) == ("网页", "works"), (page, pdf)
    return f"{len(ENGINES)} search engines; reads HTML and PDF"
