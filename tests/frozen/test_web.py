"""The frozen program searches, and reads pages and PDFs in its worker."""

from deskhand.features.web.checking import PDF
from support.mock_model import step
from support.mock_web import Page, Site, listed


def test_search_and_fetch_work_when_frozen(frozen, model, home):
    gbk = Page("<p>水獭很可爱</p>".encode("gbk"), "text/html; charset=gbk")
    with Site({"/search": listed("https://zoo.example/"), "/gbk": gbk, "/pdf": Page(PDF)}) as site:
        rule = f'[[rules]]\nkind = "host"\npattern = "{site.url[7:]}"\naction = "automatic"'
        home.settings.write_text(f'[web]\nengines = []\nsearxng_url = "{site.url}"\n{rule}')
        fetches = (step("web_fetch", url=f"{site.url}/{path}") for path in ("gbk", "pdf"))
        model.script += [step("web_search", query="otters"), *fetches, {"text": "Done"}]
        found, page, pdf = (result["text"] for result in frozen.json("run", "Do it").results)
    assert ("River otters" in found, "水獭很可爱" in page, "works" in pdf) == (True, True, True)
