"""The tools that search. They declare no effect, since a query goes only to engines that the user chose."""

import asyncio
from typing import Annotated, ClassVar, Literal

from pydantic import Field, StringConstraints

from deskhand.agent.tool import Result, Title, Tool, ToolContext
from deskhand.guard.workspace import Workspace

Wanted = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]


def _load() -> None:
    """Slow, so it is done on a thread, after which the tools' own imports cost nothing."""
    import deskhand.features.web.results  # noqa: F401


class WebSearch(Tool):
    """Search the web. Gives titles, addresses and snippets."""

    keywords: ClassVar[str] = (
        "internet online google bing baidu lookup news latest current research weather price "
        "搜索 网页 网上 上网 联网 互联网 百度 谷歌 新闻 最新 资料 查询 天气"
    )
    query: Wanted
    count: int = Field(default=8, ge=1, le=20)
    recent: Literal["day", "week", "month", "year"] | None = None

    def title(self, workspace: Workspace) -> Title:
        return Title("Search the web for", "Searched the web for", "搜索网页", self.query)

    async def run(self, context: ToolContext) -> Result:
        await asyncio.to_thread(_load)
        from deskhand.features.web.results import web

        return await web(context, self.query, self.count, self.recent)


class ArxivSearch(Tool):
    """Find papers on arXiv by words, an id, or its syntax, such as au:Hinton AND cat:cs.LG."""

    keywords: ClassVar[str] = "paper preprint academic scientific literature 论文 文献 学术 预印本 科研"
    query: Wanted
    count: int = Field(default=8, ge=1, le=20)
    newest: bool = False

    def title(self, workspace: Workspace) -> Title:
        return Title("Search arXiv for", "Searched arXiv for", "搜索 arXiv", self.query)

    async def run(self, context: ToolContext) -> Result:
        await asyncio.to_thread(_load)
        from deskhand.features.web.results import papers

        return await papers(context, self.query, self.count, self.newest)


class TrendingRepos(Tool):
    """List what is on GitHub Trending, perhaps for one programming language."""

    keywords: ClassVar[str] = "popular hot rising 热门 趋势 热榜 榜单 开源项目"
    language: str = Field(default="", pattern=r"^(\w[\w +#.'-]{0,40})?$")
    period: Literal["day", "week", "month"] = "day"

    def title(self, workspace: Workspace) -> Title:
        return Title(
            "Look at GitHub Trending", "Looked at GitHub Trending", "查看 GitHub 趋势榜", self.language
        )

    async def run(self, context: ToolContext) -> Result:
        await asyncio.to_thread(_load)
        from deskhand.features.web.results import trending

        return await trending(context, self.language, self.period)
