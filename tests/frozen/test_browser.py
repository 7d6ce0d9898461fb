"""The frozen program drives the installed browser."""

from support.browsing import Site
from support.mock_model import step


def test_a_page_is_opened_clicked_and_pictured(frozen, model):
    with Site() as site:
        site.pages["/"] = "<button onclick=\"this.append('ed')\">Press</button>"
        for kind in ("connect_private", "interact"):
            assert frozen("grant", kind, site.name).returncode == 0
        model.script += [
            step("browser_open", url=site.url),
            step("browser_click", target="e1"),
            step("browser_screenshot", grid=True),
            {"text": "Done"},
        ]
        events = frozen.json("run", "Do it")
    assert events.outcomes == ["ok"] * 3
    assert '"Pressed"' in events.results[1]["text"]
