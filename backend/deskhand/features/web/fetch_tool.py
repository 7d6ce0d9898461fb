"""Reading one address."""

import asyncio
import re
from typing import TYPE_CHECKING, ClassVar

from pydantic import Field, field_validator

from deskhand.agent.addresses import addresses_in
from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError, visits
from deskhand.features.web.paging import Fetched, Shelf
from deskhand.features.web.quoting import as_data
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.receipts import SourceRead
from deskhand.protocol.shape import Words

if TYPE_CHECKING:
    from deskhand.features.web.fetching import Fetch
    from deskhand.guard.reach import Destination

NAMED_PAGES = 30


def _fetch() -> "type[Fetch]":
    from deskhand.features.web.fetching import Fetch

    return Fetch


def _destination(url: str) -> "Destination":
    from deskhand.guard.egress.client import locate

    return locate(url)[1]


class WebFetch(Tool):
    """Read a web page's main content as Markdown, or a PDF, JSON or text at a URL.
    Copy addresses exactly from the user, search results or pages: any other needs approval."""

    keywords: ClassVar[str] = (
        "fetch get open read url link website webpage article online internet http https "
        "网页 网址 链接 网站 抓取 读取 打开 文章 正文 联网"
    )
    overlaps: ClassVar[bool] = True
    url: str = Field(max_length=8000)
    page: int = Field(default=1, ge=1, description="Of a long text")
    find: str = Field(default="", max_length=200, description="Skip to the page that has this phrase")
    whole: bool = Field(default=False, description="Keep menus, sidebars and footers")
    render: bool = Field(default=False, description="Run its scripts first, if content is missing")

    @field_validator("url")
    @classmethod
    def _as_sent(cls, url: str) -> str:
        """Without its fragment, which the page's scripts could read. An app's route is kept for them."""
        url = url.strip()
        if not re.match(r"[a-zA-Z][\w+.-]*:(?!\d)", url):
            is_local = re.match(r"(localhost|[\d.]+|\[.*\]|[^/]+:\d+)(/|$)", url)
            url = f"{'http' if is_local else 'https'}://{url.removeprefix('//')}"
        return url if re.search("#[!/]", url) else url.partition("#")[0]

    def title(self, workspace: Workspace) -> Title:
        return Title("Read", "Read", "读取网页", self.url)

    async def effects(self, context: ToolContext) -> list[Effect]:
        destination = await asyncio.to_thread(_destination, self.url)
        effect = visits(destination, known=context.addresses.is_known(self.url))
        # The title is cut short, and the user must see all that would be sent.
        is_cut = not self.title(context.workspace).words().en.endswith(self.url)
        return [effect.model_copy(update={"why": Words(en=self.url, zh=self.url)}) if is_cut else effect]

    async def run(self, context: ToolContext) -> Result:
        shelf, key = context.services.get(Shelf), (context.conversation, self.url, self.whole)
        fetched = shelf.get(key) if self.page > 1 or (self.find and not self.render) else None
        is_again = fetched is None and self.page > 1
        if fetched is None:
            fetch = (await asyncio.to_thread(_fetch))(
                context, self.url, known=context.addresses.is_known(self.url), whole=self.whole
            )
            shelf.put(key, fetched := await fetch.text(render=self.render))
        number, remarks = self._choose(fetched)
        text, count = fetched.pages[number - 1].strip("\n"), len(fetched.pages)
        remarks += fetched.remarks + ["It was downloaded afresh, so pages may have shifted."] * is_again
        if not text.strip():
            remarks.append("It has no text.")
        if count > 1:
            onward = f" For more, call again with page={number + 1}, or with find." * (number < count)
            remarks.append(f"Page {number} of {count}.{onward}")
        heading = f"URL: {fetched.url[:2000]}" + f"\nTitle: {fetched.title}" * bool(fetched.title)
        links = [fetched.url, *addresses_in(text)]
        return Result(
            "\n".join([as_data(f"{heading}\n\n{text}"), *remarks]),
            facts=context.addresses.found(links, fetched.url),
            events=[SourceRead(call=context.call, url=fetched.url, title=fetched.title)],
        )

    def _choose(self, fetched: Fetched) -> tuple[int, list[str]]:
        if self.page > len(fetched.pages):
            raise ToolError(f"There is no page {self.page}: the last is {len(fetched.pages)}.")
        if not self.find.strip():
            return self.page, []
        phrase = re.compile(r"\s+".join(map(re.escape, self.find.split())), re.I)
        hits = [number for number, text in enumerate(fetched.pages, 1) if phrase.search(text)]
        if not hits:
            raise ToolError(f"None of its {len(fetched.pages)} pages has that phrase; try a shorter one.")
        named = ", ".join(map(str, hits[:NAMED_PAGES])) + " …" * (len(hits) > NAMED_PAGES)
        return next((n for n in hits if n >= self.page), hits[0]), [f"Pages with the phrase: {named}."]
