"""Files between the browser and the workspace."""

import asyncio
from pathlib import Path
from typing import ClassVar

from pydantic import Field, PrivateAttr

from deskhand.agent import attachments
from deskhand.agent.tool import Title, ToolContext, ToolError, reads, writes
from deskhand.base.files import write_resolved
from deskhand.features.browser import looking, pictures, targets
from deskhand.features.browser.outline import walk
from deskhand.features.browser.patience import within
from deskhand.features.browser.tab import Tab
from deskhand.features.browser.targets import ACTION_MILLISECONDS, Element
from deskhand.features.browser.tools.contract import Action, BrowserTool, current
from deskhand.features.browser.window import Window
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.shape import Words

DOWNLOAD_SECONDS = 600
DOWNLOAD_MB = 500
TALLEST = 16_000


class BrowserUpload(Action):
    """Give files to a web page's file field, or to the button that asks for them."""

    keywords: ClassVar[str] = "attach choose 浏览器 上传 文件 附件"
    target: str = Field(description="A reference")
    paths: list[str] = Field(min_length=1, max_length=100)
    _element: Element = PrivateAttr()

    def title(self, workspace: Workspace) -> Title:
        return Title("Upload", "Uploaded", "上传", ", ".join(map(workspace.name, self.paths)))

    async def aim(self, context: ToolContext, window: Window) -> set[str]:
        self._element = await targets.element(current(context, window), self.target)
        return await self._element.sites()

    async def declare(self, context: ToolContext, window: Window) -> list[Effect]:
        return [
            *(reads(context.resolve(path)) for path in self.paths),
            *await super().declare(context, window),
        ]

    async def perform(self, context: ToolContext, window: Window) -> None:
        paths, field = [context.resolve(path) for path in self.paths], self._element
        if missing := [path for path in paths if not path.is_file()]:
            raise ToolError(f"{missing[0]} is not a file.")
        self.confine(window, await field.sites())
        if not await field.handle.evaluate("e => e.type === 'file'"):
            async with (await field.frame()).page.expect_file_chooser(timeout=ACTION_MILLISECONDS) as asked:
                await field.handle.click(timeout=ACTION_MILLISECONDS)
            field = Element(field.label, (await asked.value).element)
            self.confine(window, await field.sites())
        await field.handle.set_input_files(paths, timeout=ACTION_MILLISECONDS)
        names, site = ", ".join(path.name for path in paths), ", ".join(self._sites)
        self._result.text = f"Attached {names}."
        self._result.sent = [Words(en=f"{names} to {site}", zh=f"{names} 发送到 {site}")]


class BrowserDownload(BrowserTool):
    """Save the download that the browser began last, after a click or browser_open."""

    keywords: ClassVar[str] = "file export 浏览器 下载 保存 文件"
    stirs: ClassVar[bool] = False
    path: str = Field(description="The file to write")

    def title(self, workspace: Workspace) -> Title:
        return Title(
            "Save the download as", "Saved the download as", "保存下载文件", workspace.name(self.path)
        )

    async def declare(self, context: ToolContext, window: Window) -> list[Effect]:
        if context.resolve(self.path).is_dir():
            raise ToolError(f"{self.path} is a folder; give the file's name too.")
        return [writes(context.resolve(self.path))]

    async def step(self, context: ToolContext, window: Window) -> None:
        try:
            await within(ACTION_MILLISECONDS / 1000, window.visitor, window.until(lambda: window.downloads))
        except TimeoutError:
            raise ToolError("No download has begun; click its link, or browser_open it.") from None
        download = window.downloads[-1]
        try:
            fault = await within(DOWNLOAD_SECONDS, window.visitor, download.failure())
        except TimeoutError:
            raise ToolError("The download is still under way; call this again.") from None
        window.downloads.remove(download)
        if fault:
            raise ToolError(f"The download failed: {fault}.")
        size = await asyncio.to_thread(_keep, await download.path(), context.resolve(self.path))
        await download.delete()
        self._result.text = f"Saved {download.suggested_filename!r} as {self.path}, {size:,} bytes."

    async def observe(self, context: ToolContext, window: Window, tab: Tab) -> str:
        return ""


def _keep(source: Path, target: Path) -> int:
    if (size := source.stat().st_size) > DOWNLOAD_MB * 10**6:
        raise ToolError(f"The download is over {DOWNLOAD_MB} MB; fetch it with a command instead.")
    write_resolved(target, source.read_bytes())
    return size


class BrowserScreenshot(BrowserTool):
    """See the browser's page. Points in the picture are targets "x,y", unless it is of the whole page."""

    keywords: ClassVar[str] = "image picture capture canvas grid coordinates 浏览器 网页 截图 截屏 网格"
    stirs: ClassVar[bool] = False
    grid: bool = Field(False, description="Draw coordinates on it")
    whole_page: bool = False
    path: str = Field("", description="Also save it as this PNG file")

    def title(self, workspace: Workspace) -> Title:
        return Title(
            "Take a screenshot", "Took a screenshot", "截取网页", self.path and workspace.name(self.path)
        )

    async def declare(self, context: ToolContext, window: Window) -> list[Effect]:
        current(context, window)
        return [writes(context.resolve(self.path))] if self.path else []

    async def observe(self, context: ToolContext, window: Window, tab: Tab) -> str:
        holds, nodes = window.holds, walk(await looking.tree(window, tab))
        png = await tab.page.screenshot(
            full_page=self.whole_page,
            clip={"x": 0, "y": 0, "width": TALLEST / 4, "height": TALLEST} if self.whole_page else None,
            scale="css",
            mask=[tab.locate(node) for node in nodes if node.get("secret") and "ref" in node],
            mask_color="gray",
        )
        if window.holds != holds:
            return ""
        shown, size = await asyncio.to_thread(pictures.finished, png, pictures.scale(tab), grid=self.grid)
        image = await asyncio.to_thread(attachments.keep, context.workspace.files, "page.png", shown)
        self._result.images = [image]
        if self.path:
            await asyncio.to_thread(write_resolved, context.resolve(self.path), png)
        return f"{await looking.heading(window, tab)}\nScreenshot, {size[0]}x{size[1]}."
