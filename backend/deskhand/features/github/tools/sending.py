"""What posts to GitHub is drafted once, shown as a letter, and then sent exactly as drafted."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import PrivateAttr

from deskhand.agent.tool import Result, Tool, ToolContext, ToolError
from deskhand.base.problems import Problem
from deskhand.features.github.api import Api, Json
from deskhand.features.github.places import Place
from deskhand.features.github.refusals import Uncertain
from deskhand.features.github.tools.contract import open_api
from deskhand.protocol.effects import Effect, Letter, Line
from deskhand.protocol.shape import Words


@dataclass(frozen=True)
class Post:
    """One request. `en` and `zh` name it for the receipt."""

    method: str
    path: str
    body: Json | None
    en: str
    zh: str


@dataclass(frozen=True)
class Draft:
    """A grant covers one `deed` in one repository. `lines` are by their English and Chinese labels."""

    place: Place
    deed: str
    posts: Sequence[Post]
    lines: Mapping[tuple[str, str], str | None]
    text: str = ""


class Sending(Tool):
    _drafted: tuple[Api, Draft] | None = PrivateAttr(None)

    @abstractmethod
    async def draft(self, api: Api, context: ToolContext) -> Draft: ...

    async def effects(self, context: ToolContext) -> list[Effect]:
        api = await open_api(context)
        if not api.token:
            raise ToolError("This needs a GitHub sign-in; ask the user to type /connect github.")
        draft = await self.draft(api, context)
        repository = f"{api.site.name}/{draft.place}"
        shown = {("Repository", "仓库"): repository, **draft.lines}
        lines = [Line(label=Words(en=en, zh=zh), value=value) for (en, zh), value in shown.items() if value]
        letter = Letter(lines=lines, text=draft.text)
        self._drafted = api, draft
        return [Effect(kind="send", target=f"{repository.lower()} {draft.deed}", preview=letter)]

    async def run(self, context: ToolContext) -> Result:
        assert self._drafted
        api, draft = self._drafted
        sent: list[Words] = []
        fault = ""
        for post in draft.posts:
            try:
                answer = await api.send(post.method, post.path, post.body)
            except Uncertain as problem:
                sent.append(Words(en=f"Not confirmed: {post.en}", zh=f"未确认：{post.zh}"))
                fault = (
                    f"Error: {problem.en} It may have gone through: look on GitHub before sending it again."
                )
                break
            except Problem as problem:
                fault = f"Error: {problem.en}"
                break
            link = f" {answer['html_url']}" if isinstance(answer, dict) and "html_url" in answer else ""
            sent.append(Words(en=post.en + link, zh=post.zh + link))
        text = "\n".join([*(words.en for words in sent), fault]).strip()
        return Result(text, failed=bool(fault), sent=sent)
