"""Sites on loopback, and search engines' answers.

The engines' markup follows what SearXNG and ddgs read from the real ones; none was recorded from them.
"""

import base64
import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit


@dataclass
class Page:
    """`body` may be an iterable of bytes, which is sent without a length."""

    body: object = ""
    type: str = "text/html"
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Asked:
    host: str
    target: str
    headers: object
    body: bytes

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


def moved(location, **headers):
    return Page(status=302, headers={"Location": location, **headers})


def as_json(value, status=200):
    return Page(json.dumps(value), "application/json", status)


class Site(ThreadingHTTPServer):
    """`pages` are by host and path, or by path alone. Each is HTML, a Page, or a function of the request."""

    daemon_threads = True

    def __init__(self, pages=None, asked=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages = {} if pages is None else pages
        self.asked = [] if asked is None else asked
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def hang(self, asked):
        self.closing.wait()
        return Page()

    @property
    def hosts(self):
        return [asked.host for asked in self.asked]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        asked = Asked(self.headers["Host"], self.path, self.headers, body)
        self.server.asked.append(asked)
        pages, path = self.server.pages, urlsplit(self.path).path
        page = pages.get(asked.host + path, pages.get(path, Page("Nothing here", status=404)))
        page = page(asked) if callable(page) else page
        page = page if isinstance(page, Page) else Page(page)
        data = page.body.encode() if isinstance(page.body, str) else page.body
        length = {"Content-Length": len(data)} if isinstance(data, bytes) else {}
        with contextlib.suppress(OSError):
            self.send_response(page.status)
            for name, value in {"Content-Type": page.type, **length, **page.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.writelines([data] if length else data)

    do_POST = do_GET

    def log_message(self, *_): ...


def duckduckgo(url):
    def result(kind, link):
        link = f"//duckduckgo.com/l/?uddg={quote(link, safe='')}&amp;rut=5f"
        return f"""<div class="result results_links {kind}"><div class="links_main result__body">
            <h2 class="result__title"><a class="result__a" href="{link}">River <b>otters</b></a></h2>
            <a class="result__snippet" href="{link}">They <b>swim</b> &amp; play.</a></div></div>"""

    advertisement = result("web-result result--ad", "https://duckduckgo.com/y.js?ad_domain=shop.example")
    return f'<div id="links" class="results">{advertisement}{result("web-result", url)}</div>'


def bing(url):
    packed = base64.urlsafe_b64encode(url.encode()).decode().rstrip("=")
    return f"""<ol id="b_results"><li class="b_ad"><h2><a href="https://shop.example/">Buy</a></h2></li>
        <li class="b_algo"><h2><a href="https://www.bing.com/ck/a?!&amp;&amp;p=9c&amp;u=a1{packed}&amp;ntb=1">
        River <strong>otters</strong></a></h2><div class="b_caption"><p class="b_lineclamp2">
        <span class="algoSlug_icon">WEB</span>They swim &amp; play.</p></div></li></ol>"""


def yahoo(url):
    link = f"https://r.search.yahoo.com/_ylt=Aw;_ylu=Y2/RV=2/RE=17/RO=10/RU={quote(url, safe='')}/RK=2/RS=x-"
    return f"""<ol><li><div class="dd algo algo-sr relsrch"><div class="compTitle options-toggle">
        <a href="{link}"><div>zoo.example</div><h3 class="title"><span>River otters</span></h3></a></div>
        <div class="compText aAbs"><p>They swim &amp; play.</p></div></div></li></ol>"""


def baidu(url):
    entry = {"title": "River otters", "url": url, "abs": "They swim\n&amp; play.", "time": 1767225600}
    return json.dumps({"feed": {"entry": [entry, {}]}}).replace("\\n", "\n")


def so(url):
    return f"""<ul class="result"><li class="res-list"><h3 class="res-title">
        <a href="https://www.so.com/link?m=bz" data-mdurl="{url}">River <em>otters</em></a></h3>
        <p class="res-desc">They swim &amp; play.</p></li></ul>"""


def listed(url):
    """As Tavily and SearXNG both answer."""
    return as_json({"results": [{"title": "River otters", "url": url, "content": "They swim & play."}]})


def brave(url):
    result = {"title": "River otters", "url": url, "description": "They <strong>swim</strong> &amp; play."}
    return as_json({"type": "search", "web": {"results": [result]}})


ENGINES = {
    "duckduckgo": ("html.duckduckgo.com/html/", duckduckgo),
    "bing": ("www.bing.com/search", bing),
    "yahoo": ("search.yahoo.com/search", yahoo),
    "baidu": ("www.baidu.com/s", baidu),
    "360": ("www.so.com/s", so),
    "tavily": ("api.tavily.com/search", listed),
    "brave": ("api.search.brave.com/res/v1/web/search", brave),
}
