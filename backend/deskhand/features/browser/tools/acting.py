"""Acting on a site as the user would, which asks once for each site."""

import json
from typing import ClassVar, Literal

from pydantic import Field, PrivateAttr

from deskhand.agent.tool import Title, ToolContext, ToolError
from deskhand.features.browser import looking, targets
from deskhand.features.browser.outline import walk
from deskhand.features.browser.targets import ACTION_MILLISECONDS, Element, Point
from deskhand.features.browser.tools.contract import Action, Target, current
from deskhand.features.browser.window import Window
from deskhand.guard.workspace import Workspace

DRAG_STEPS = 10


class BrowserClick(Action):
    """Click in the browser, or drag. Like every action, it answers with what changed."""

    keywords: ClassVar[str] = (
        "button link tick drag drop slider canvas coordinates 浏览器 网页 点击 按钮 拖动 坐标"
    )
    target: Target
    how: Literal["left", "right", "double"] = "left"
    drag_to: str = Field("", description="Another target")
    _aimed: list[Element | Point] = PrivateAttr(default_factory=list)

    def title(self, workspace: Workspace) -> Title:
        subject = " → ".join(each.label for each in self._aimed) or self.target
        return (
            Title("Drag", "Dragged", "拖动", subject)
            if self.drag_to
            else Title("Click", "Clicked", "点击", subject)
        )

    async def aim(self, context: ToolContext, window: Window) -> set[str]:
        tab = current(context, window)
        self._aimed = [await targets.target(tab, given) for given in (self.target, self.drag_to) if given]
        if not self.target:
            raise ToolError("Give a target.")
        return await self._sites_now()

    async def _sites_now(self) -> set[str]:
        return {site for each in self._aimed for site in await each.sites()}

    async def perform(self, context: ToolContext, window: Window) -> None:
        self.confine(window, await self._sites_now())
        first, count = self._aimed[0], 1 + (self.how == "double")
        button: Literal["left", "right"] = "right" if self.how == "right" else "left"
        if self.drag_to:
            await self._drag(window)
        elif isinstance(first, Point):
            await first.top.page.mouse.click(first.x, first.y, button=button, click_count=count)
        else:
            await first.handle.click(
                button=button, click_count=count, timeout=ACTION_MILLISECONDS, no_wait_after=True
            )

    async def _drag(self, window: Window) -> None:
        start = await self._reached(window, self._aimed[0])
        mouse = start.top.page.mouse
        await mouse.move(start.x, start.y)
        await mouse.down()
        try:
            end = await self._reached(window, self._aimed[1])
            await mouse.move(end.x, end.y, steps=DRAG_STEPS)
        finally:
            await mouse.up()

    async def _reached(self, window: Window, target: Element | Point) -> Point:
        point = await target.point()
        self.confine(window, await point.sites() - {await targets.site_of(point.top)})
        return point


class BrowserPress(Action):
    """Type text in the browser, then press keys, where the focus is or on a target."""

    keywords: ClassVar[str] = "keyboard shortcut enter escape 浏览器 按键 键盘 回车 输入"
    keys: list[str] = Field(default_factory=list, max_length=200, description='Like ["Control+a", "Enter"]')
    text: str = ""
    target: str = Field("", description="A reference")
    _element: Element | None = PrivateAttr(None)

    def title(self, workspace: Workspace) -> Title:
        named = " ".join(key for key in self.keys if len(key) > 1)
        return Title("Press", "Pressed", "按下", named) if named else Title("Type", "Typed", "输入")

    async def aim(self, context: ToolContext, window: Window) -> set[str]:
        tab = current(context, window)
        self._element = await targets.element(tab, self.target) if self.target else None
        return await (self._element.sites() if self._element else targets.focused_sites(tab))

    async def perform(self, context: ToolContext, window: Window) -> None:
        tab = current(context, window)
        if self._element:
            await self._element.handle.focus()
        if self.text:
            self.confine(window, await targets.focused_sites(tab))
            await tab.page.keyboard.insert_text(self.text)
        for key in self.keys:
            self.confine(window, await targets.focused_sites(tab))
            await tab.page.keyboard.press(key.replace("Ctrl+", "Control+"))


class BrowserScript(Action):
    """Run JavaScript in the browser's page, and get the value as JSON."""

    keywords: ClassVar[str] = "evaluate js execute dom 浏览器 脚本 执行"
    code: str = Field(description="An expression, or a function that is given the target element")
    target: str = Field("", description="A reference; the code runs in its frame")
    _element: Element = PrivateAttr()

    def title(self, workspace: Workspace) -> Title:
        return Title("Run in the page", "Ran in the page", "在网页中运行", self.code)

    async def aim(self, context: ToolContext, window: Window) -> set[str]:
        tab, self._known = current(context, window), False
        if self.target:
            self._element = await targets.element(tab, self.target)
        else:
            self._element = Element("The page", await tab.page.locator(":root").first.element_handle())
        return {await targets.site_of(await self._element.frame())}

    async def perform(self, context: ToolContext, window: Window) -> None:
        self.confine(window, {await targets.site_of(await self._element.frame())})
        if any(node.get("secret") for node in walk(await looking.tree(window, current(context, window)))):
            raise ToolError("No script runs while a field holds a password, a card or what the user typed.")
        value = await self._element.handle.evaluate(self.code)
        self._result.text = f"Value: {json.dumps(value, ensure_ascii=False, default=str)}"


class BrowserDialog(Action):
    """Answer the browser's confirm or prompt dialog."""

    keywords: ClassVar[str] = "alert dismiss 浏览器 对话框 弹窗 确认"
    accept: bool
    text: str = ""

    def title(self, workspace: Workspace) -> Title:
        if self.accept:
            return Title("Accept the dialog", "Accepted the dialog", "确认对话框")
        return Title("Dismiss the dialog", "Dismissed the dialog", "取消对话框")

    async def aim(self, context: ToolContext, window: Window) -> set[str]:
        tab = current(context, window, despite_dialog=True)
        if tab.dialog is None:
            raise ToolError("No dialog is open.")
        return (
            {targets.site_at(tab.dialog_at) or await targets.site_of(tab.page.main_frame)}
            if self.accept
            else set()
        )

    async def step(self, context: ToolContext, window: Window) -> None:
        self.confine(window, await self.aim(context, window))
        tab = current(context, window, despite_dialog=True)
        dialog, tab.dialog = tab.dialog, None
        assert dialog
        window.changed()
        await (dialog.accept(self.text or dialog.default_value) if self.accept else dialog.dismiss())
