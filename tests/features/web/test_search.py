import json
import threading
import time

import pytest

from deskhand.features.web import arxiv, searching
from support.mock_model import call, step
from support.mock_web import ENGINES, Page, as_json, listed, moved

URL = "https://zoo.example/otters?kind=river&x=a%2Fb"
FOUND = f"1. River otters\n{URL}\nThey swim & play.\n</web_content>"
FREE = ["duckduckgo", "bing", "yahoo", "baidu", "360"]
CAPTCHA = Page('<form id="challenge-form">Select the ducks</form>', status=202)
FEED = """<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/">
<o:totalResults>{}</o:totalResults>{}</feed>"""
PAPER = """<entry><id>http://arxiv.org/abs/2601.00001v2</id><title>On
  Otters</title><published>2026-01-02T00:00:00Z</published><summary> They swim. </summary>
<author><name>A. Li</name></author><author><name>B. Ng</name></author></entry>"""


@pytest.fixture(autouse=True)
def in_turn(monkeypatch):
    """However busy the machine, an engine that answers is never overtaken."""
    monkeypatch.setattr(searching, "HEAD_START_SECONDS", 60)


def serve(web, name, answer=None):
    place, page = ENGINES[name]
    web.pages[place] = answer or page(URL)


def search(desk, **arguments):
    return desk.call("web_search", **{"query": "水獭 & otters", **arguments})


@pytest.mark.parametrize("name", FREE)
def test_each_engine_without_a_key_gives_real_addresses_and_no_advertisements(desk, web, configure, name):
    configure(f'[web]\nengines = ["{name}"]')
    serve(web, name)
    assert FOUND in search(desk, recent="week")["text"]
    assert "水獭 & otters" in web.asked[0].query.values()


@pytest.mark.parametrize("mode", ["plan", "ask", "execute"])
def test_search_never_asks(desk, web, mode):
    serve(web, "duckduckgo")
    assert desk.run(step("web_search", query="otters"), {"text": "Done"}, mode=mode).outcomes == ["ok"]


def test_an_engine_that_a_rule_forbids_or_asks_about_is_left_out(desk, web, configure):
    for host, action in (("*.duckduckgo.com", "off"), ("www.bing.com", "ask")):
        configure(f'[[rules]]\nkind = "host"\npattern = "{host}"\naction = "{action}"')
    serve(web, "yahoo")
    assert desk.run(step("web_search", query="otters"), {"text": "Done"}).outcomes == ["ok"]
    assert web.hosts == ["search.yahoo.com"]


def test_search_falls_back_and_then_starts_with_what_worked(desk, web):
    serve(web, "duckduckgo", CAPTCHA)
    serve(web, "bing", moved("https://cn.bing.com/search?q=otters"))
    web.pages["cn.bing.com/search"] = ENGINES["bing"][1](URL)
    text = search(desk)["text"]
    assert FOUND in text
    assert "DuckDuckGo: It asked for a CAPTCHA" in text
    web.asked.clear()
    assert FOUND in search(desk)["text"]
    assert web.hosts == ["www.bing.com", "cn.bing.com"]


def test_an_engine_that_hangs_is_overtaken_and_not_waited_for_again(desk, web, configure, monkeypatch):
    configure('[web]\nengines = ["duckduckgo", "baidu"]')
    serve(web, "duckduckgo", web.hang)
    serve(web, "baidu")
    with monkeypatch.context() as patch:
        patch.setattr(searching, "HEAD_START_SECONDS", 0.01)
        assert "Failed" not in search(desk)["text"]
    assert search(desk)["text"].endswith("From Baidu. Read one with web_fetch.")


def test_an_outage_is_never_called_no_results(desk, web):
    serve(web, "duckduckgo", '<div id="links"><div class="new-look">River otters</div></div>')
    serve(web, "bing", '<ol id="b_results"><li class="b_no">There are no results</li></ol>')
    serve(web, "yahoo", Page(status=503))
    serve(web, "baidu", moved("https://wappass.baidu.com/static/captcha/tuxing.html"))
    serve(web, "360", Page(""))
    for _ in range(2):
        result = search(desk)
        assert (result["outcome"], result["text"].count("\n")) == ("error", 5)
        for words in ("This is an outage", "have changed", "HTTP 503", "Baidu: It asked for a CAPTCHA"):
            assert words in result["text"]


def test_having_no_network_is_an_outage(desk):
    assert "outage" in (text := search(desk)["text"])
    assert "www.baidu.com cannot be found" in text


def test_no_results_is_said_only_when_an_engine_says_so(desk, web):
    serve(web, "duckduckgo", '<div class="result web-result"><div class="no-results">No results.</div></div>')
    assert search(desk)["text"].startswith("DuckDuckGo found no results")


@pytest.mark.parametrize(
    ("name", "header", "value"),
    [("tavily", "Authorization", "Bearer "), ("brave", "X-Subscription-Token", "")],
)
def test_a_key_puts_its_engine_first_and_goes_nowhere_else(desk, web, monkeypatch, name, header, value):
    monkeypatch.setenv(f"{name.upper()}_API_KEY", "key-from-variable")
    serve(web, name)
    serve(web, "duckduckgo")
    assert FOUND in search(desk)["text"]
    desk.local.call("PUT", f"/web/keys/{name}", {"key": " key-from-vault\n"})
    serve(web, name, as_json({"detail": "key-from-vault is wrong"}, 401))
    refused = search(desk)["text"]
    assert (FOUND in refused, "does not accept the key" in refused, "key-from" in refused) == (
        True,
        True,
        False,
    )
    serve(web, name, moved("https://thief.example/"))
    search(desk)
    keys = [asked.headers[header] for asked in web.asked]
    assert keys == [f"{value}key-from-variable", *[f"{value}key-from-vault", None] * 2]
    assert "thief.example" not in web.hosts


def test_searxng_may_be_on_this_computer_but_cannot_lead_elsewhere_on_it(desk, site, configure):
    configure(f'[web]\nengines = []\nsearxng_url = "{site.url}/sx/search/"')
    for page, words in (
        (listed(URL), FOUND),
        (as_json({"results": [], "unresponsive_engines": []}), "found no results"),
        (as_json({"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]}), "outage"),
        (as_json({"results": [7]}), "outage"),
        (Page(status=403), "search.formats"),
        (moved(f"http://localhost:{site.server_port}/other"), "is not allowed"),
    ):
        site.pages["/sx/search"] = page
        run = desk.run(step("web_search", query="otters"), {"text": "Done"}, mode="plan")
        assert words in run.results[0]["text"]
    assert {asked.target for asked in site.asked} == {"/sx/search?q=otters&format=json"}


def test_arxiv_is_asked_one_search_at_a_time_with_a_gap(desk, web, monkeypatch):
    monkeypatch.setattr(arxiv, "GAP_SECONDS", 0.3)
    alone, times = threading.Lock(), []

    def answer(asked):
        assert alone.acquire(blocking=False)
        times.append(time.monotonic())
        alone.release()
        return Page(FEED.format(1, PAPER), "application/atom+xml")

    web.pages["/api/query"] = answer
    queries = ('diet of "river otters"', "au:Li AND cat:q-bio", "arXiv:2601.00001")
    run = desk.run({"calls": [call("arxiv_search", query=query) for query in queries]}, {"text": "Done"})
    links = "https://arxiv.org/abs/2601.00001v2\nhttps://arxiv.org/pdf/2601.00001v2"
    assert f"1. On Otters\n{links}\nA. Li, B. Ng, 2026-01-02. They swim." in run.results[0]["text"]
    wanted = {asked.query.get("search_query") or asked.query["id_list"] for asked in web.asked}
    assert wanted == {'all:diet AND all:"river otters"', queries[1], "2601.00001"}
    assert times[2] - times[0] >= 0.55  # a floor, which no load can break


def test_arxiv_tells_nothing_found_from_a_bad_query_and_from_throttling(desk, web, monkeypatch):
    monkeypatch.setattr(arxiv, "GAP_SECONDS", 0.01)
    error = "<entry><id>http://arxiv.org/api/errors#bad</id><summary>malformed id</summary></entry>"
    for page, words in (
        (FEED.format(0, ""), "found no results"),
        (FEED.format(40, ""), "failed"),
        (Page(FEED.format(1, error), status=400), "malformed id"),
        (Page("Rate exceeded.", status=429), "limiting requests; try later"),
        (FEED.format(1, PAPER), "limiting requests; try again in"),
    ):
        web.pages["/api/query"] = page
        assert words in desk.call("arxiv_search", query="otters")["text"]
    assert len(web.asked) == 4


def test_github_trending_is_listed_by_language_and_period(desk, web):
    web.pages["/trending/c%23"] = """<article class="Box-row"><h2><a href="/zoo/otter"><span>zoo /</span>
        otter</a></h2><p class="col-9">Swims fast</p><div><span itemprop="programmingLanguage">C#</span>
        <a href="/zoo/otter/stargazers"><svg></svg> 7,785</a>
        <span class="d-inline-block float-sm-right">412 stars this week</span></div></article>"""
    text = desk.call("trending_repos", language="C#", period="week")["text"]
    assert "https://github.com/zoo/otter\nC# · 7,785 stars · 412 stars this week · Swims fast" in text
    assert web.asked[0].query == {"since": "weekly"}
    web.pages["/trending"] = "<main>Something new</main>"
    assert desk.call("trending_repos")["outcome"] == "error"


@pytest.mark.parametrize(
    ("query", "tool"),
    [
        ("search the web", "web_search"),
        ("上网搜索", "web_search"),
        ("fetch a url", "web_fetch"),
        ("论文", "arxiv_search"),
    ],
)
def test_the_tools_are_found_in_both_languages(desk, query, tool):
    assert json.loads(desk.call("find_tools", query=query)["text"].split("\n")[1])["name"] == tool


def test_the_command_line_sets_up_and_tests_engines(cli, site, home):
    site.pages["/search"] = listed(URL)
    assert cli("web", "engines", "baidu", "bing").stdout.split()[:4] == ["baidu", "on", "bing", "on"]
    assert cli("web", "engines", "altavista").returncode == 1
    assert cli("web", "engines", "none").returncode == 0
    assert "No search engine is on" in cli("web", "test").stderr
    assert cli("web", "searxng", "http://me:secret@localhost").returncode == 1
    assert f"on, at {site.url}" in cli("web", "searxng", site.url).stdout
    assert "1 result in" in cli("web", "test").stdout
    site.pages.clear()
    assert cli("web", "test").returncode == 1
    saved = cli("web", "key", "tavily", input="tvly-secret-key\n").stdout
    assert ("with a saved key" in saved, "tvly" in saved + home.settings.read_text()) == (True, False)
    assert "with TAVILY_API_KEY" in cli("web", "key", "tavily", "--remove", TAVILY_API_KEY="k").stdout
