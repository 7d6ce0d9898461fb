"""What the browser may reach and act on. Public hosts are played by the test's own system proxy."""

from urllib.parse import urlsplit

import pytest

from deskhand.guard.egress import route
from support.browsing import Browsing, Site, asked
from support.networks import Proxy


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def other():
    with Site() as site:
        yield site


@pytest.fixture
def public(monkeypatch):
    resolve = route.resolve

    async def without_look_ups(host):
        return await resolve(host) if host == "127.0.0.1" else []

    monkeypatch.setattr(route, "resolve", without_look_ups)
    with Site() as proxy:
        for name in ("HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        yield proxy


def test_a_redirect_or_a_part_of_a_page_reaches_no_address_that_is_refused(desk, site, other):
    browse = Browsing(desk)
    browse.grant(site.name)
    site.pages["/away"] = (302, {"Location": f"{other.url}/secret"}, b"")
    site.pages["/"] = f"""<img src={other.url}/i><iframe src={other.url}/f></iframe>
        <a href={other.url}/p target=_blank>Popup</a><script>
        const socket = new Promise(end => new WebSocket('ws://{other.name}').onerror = end)
        Promise.allSettled([socket, fetch('{other.url}/x')])
        .then(() => document.body.append('Tried'))</script>"""
    other.pages["/secret"] = "Inside"
    assert f"{other.name} is not allowed" in browse(
        "open", url=f"{site.url}/away", mode="auto", outcome="error"
    )
    browse("open", url=site.url)
    browse("read", wait_for="Tried")
    assert f"Parts of the page from {other.name} were refused" in browse.page
    assert f"{other.name} is not allowed" in browse("click", target="Popup", mode="auto")
    for url in (f"file://{desk.work}", "chrome://version", f"view-source:{site.url}", "javascript:alert(1)"):
        assert "Cannot open" in browse("open", url=url, outcome="error")
    assert other.connections == 0

    desk.stop(browse.run("open", url=f"{site.url}/away"))
    waiting = browse.run("open", url=f"{site.url}/away")
    assert waiting[-1]["held"]
    assert asked(waiting) == [("connect_private", other.name)]
    assert other.connections == 0
    assert "Inside" in desk.answer(waiting).results[0]["text"]


def test_a_private_address_allowed_in_one_conversation_is_closed_to_anothers_pages(desk, site, other):
    mine, theirs = Browsing(desk), Browsing(desk)
    theirs.grant(site.name)
    tries = f"""<script>fetch('{other.url}/x', {{mode: 'no-cors'}})
        .then(() => 'Reached', () => 'Kept out').then(x => document.body.append(x + ' ' + name))</script>"""
    page = f"""<body><iframe name=frame src=/part></iframe><iframe src={other.url}/f></iframe>
        <script>name = 'page'</script>{tries}"""
    other.pages = {"/start": "Mine"}
    for each in (site, other):
        each.pages |= {"/": page, "/part": f"<body>{tries}"}
    waiting = mine.run("open", url=f"{other.url}/start")
    assert "Mine" in desk.answer(waiting).results[0]["text"]

    theirs("open", url=site.url)
    for where in ("page", "frame"):
        theirs("read", wait_for=f"Kept out {where}")
    assert f"Parts of the page from {other.name} were refused" in theirs.page
    assert not {"/x", "/f"} & set(other.requests)
    mine("open", url=other.url)
    for where in ("page", "frame"):
        mine("read", wait_for=f"Reached {where}")


def test_reading_asks_only_for_composed_addresses_and_acting_once_for_each_site(public, desk):
    browse = Browsing(desk)
    public.pages = {
        "/": """<form><input name=email autocomplete=email><input name=city><input name=zip></form>
            <img src=http://cdn.test/i><a href=http://next.test/page>Next</a>
            <a href=http://echo.test/?secret>Echo</a><button onclick="this.append('ed')">Press</button>
            <div style="position:absolute;left:0;top:200px;cursor:pointer" aria-label=Prize>
            <iframe src=http://bank.test/pay></iframe></div>""",
        "/pay": "<button onclick=\"fetch('/paid')\">Pay</button>",
        "/page": "Second",
    }
    browse("open", url="http://shop.test/", prompt="Look at http://shop.test/.", mode="plan")
    browse("read", wait_for="Pay")
    browse("click", target="Press", mode="plan", outcome="denied")
    browse("click", target="Press", mode="auto", outcome="denied")

    waiting = browse.run("click", target="Press")
    assert asked(waiting) == [("interact", "shop.test")]
    done = desk.answer(waiting)
    assert "Pressed" in done.results[0]["text"]
    assert [words["en"] for words in done.of("receipt")[0]["final"]] == ["What was done on shop.test"]
    browse("fill", fields={"e1": "a@b.test"})

    for target in ("Pay", "25,220", "Prize"):
        assert "(bank.test)" in browse("click", target=target, mode="auto", outcome="denied")
    assert "would now act on bank.test" in browse("press", keys=["Tab"] * 6 + ["Enter"], outcome="error")
    assert "http://bank.test/paid" not in public.requests

    for url in ("http://echo.test/?secret", browse.ref("Echo")):
        waiting = browse.run("open", url=url)
        assert asked(waiting) == [("visit", "echo.test")]
        desk.answer(waiting, accept=False)
    assert "Second" in browse("open", url=browse.ref("Next"))
    assert "(next.test)" in browse("press", keys=["Enter"], mode="auto", outcome="denied")
    hosts = {urlsplit(request if "//" in request else f"//{request}").hostname for request in public.requests}
    assert hosts == {"shop.test", "cdn.test", "bank.test", "next.test"}


def test_the_browser_works_behind_a_socks_proxy(desk, site, monkeypatch):
    async def nothing(host):
        return []

    monkeypatch.setattr(route, "resolve", nothing)
    site.pages["/"] = "Beyond the proxy"
    with Proxy(site.server_port) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy.address}")
        assert "Beyond the proxy" in Browsing(desk)("open", url="http://shop.test/", mode="auto")
    assert set(proxy.asked) == {"shop.test"}
    assert site.requests[0] == "/"
