"""Filling a whole form in one call."""

import asyncio
import json
from typing import ClassVar

from pydantic import Field, PrivateAttr

from deskhand.agent.deciding import decide
from deskhand.agent.tool import Title, ToolContext, ToolError
from deskhand.features.browser import targets
from deskhand.features.browser.failure import Error
from deskhand.features.browser.outline import FIELDS, words
from deskhand.features.browser.tab import Tab
from deskhand.features.browser.targets import ACTION_MILLISECONDS, Element
from deskhand.features.browser.tools.contract import Action, current, explained
from deskhand.features.browser.window import Window
from deskhand.guard.workspace import Workspace

QUESTION = (
    "Which field of the web form does each value belong in? Map each value's name to a field's reference, "
    "such as e5. For radio buttons choose the one that matches the value. Leave out what fits no field."
)
SURE_ENOUGH = 0.5
UNTICKED = ("false", "no", "off", "0", "", "否")


class BrowserFill(Action):
    """Fill fields of a form in the browser: text, dropdowns, checkboxes, radio buttons and sliders."""

    keywords: ClassVar[str] = "type input select option search 浏览器 网页 填写 表单 输入 选择 下拉框"
    fields: dict[str, str | bool | list[str]] = Field(
        min_length=1,
        max_length=100,
        description='By reference or by meaning, like {"e5": "Ada", "city": "Oslo"}',
    )
    submit: bool = Field(False, description="Then press Enter")
    _found: dict[str, Element] = PrivateAttr(default_factory=dict)
    _spare: dict[str, Element] = PrivateAttr(default_factory=dict)

    def title(self, workspace: Workspace) -> Title:
        names = (self._found[name].label if name in self._found else name for name in self.fields)
        return Title("Fill in", "Filled in", "填写", ", ".join(names))

    async def aim(self, context: ToolContext, window: Window) -> set[str]:
        tab = current(context, window)
        free = {ref for ref, node in tab.nodes.items() if node["role"] in FIELDS}
        meant = {}
        for name in self.fields:
            refs = [ref for ref in targets.named(tab, name) if ref in free or ref == name.strip()]
            if len(refs) == 1:
                meant[name] = refs[0]
                free.discard(refs[0])
        found = await asyncio.gather(*(targets.element(tab, ref) for ref in meant.values()))
        self._found = dict(zip(meant, found, strict=True))
        sites = {site for element in self._found.values() for site in await element.sites()}
        if len(self._found) < len(self.fields):
            sites |= await self._set_aside(tab, [ref for ref in tab.nodes if ref in free], sites)
        if not sites:
            raise ToolError("The page has no fields; look again with browser_read.")
        return sites

    async def _set_aside(self, tab: Tab, refs: list[str], sites: set[str]) -> set[str]:
        """A guess never lands in another site's frame while the page has fields of its own."""
        elements = {ref: await targets.element(tab, ref) for ref in refs}
        where = {ref: await element.sites() for ref, element in elements.items()}
        near = sites | {await targets.site_of(tab.page.main_frame)}
        chosen = [ref for ref in refs if where[ref] <= near] or refs
        self._spare = {ref: elements[ref] for ref in chosen}
        return {site for ref in chosen for site in where[ref]}

    async def step(self, context: ToolContext, window: Window) -> None:
        if self._spare:
            await self._match(context, current(context, window))
        await super().step(context, window)

    async def _match(self, context: ToolContext, tab: Tab) -> None:
        loose = {name: value for name, value in self.fields.items() if name not in self._found}
        fields = {
            ref: f"{node['role']} {words(node)}" for ref, node in tab.nodes.items() if ref in self._spare
        }
        material = json.dumps({"values": loose, "fields": fields}, ensure_ascii=False)
        decision = await decide(context.aside, dict[str, str], QUESTION, material)
        for name, ref in decision.answer.items() if decision and decision.confidence >= SURE_ENOUGH else ():
            if name in loose and ref in self._spare:
                self._found[name] = self._spare.pop(ref)

    async def perform(self, context: ToolContext, window: Window) -> None:
        faults, last = [], None
        for name, value in self.fields.items():
            try:
                if (element := self._found.get(name)) is None:
                    raise ToolError("no field fits; give its reference.")
                with explained(window):
                    self.confine(window, await element.sites())
                    await _put(last := element, value)
            except ToolError as error:
                faults.append(f"{name} was not filled: {error}")
        if faults:
            self._result.text = "\n".join(faults) + "\nThe form was not submitted." * self.submit
            self._result.failed = True
        elif self.submit and last:
            self.confine(window, await last.sites())
            await last.handle.press("Enter", timeout=ACTION_MILLISECONDS, no_wait_after=True)


async def _put(element: Element, value: str | bool | list[str]) -> None:
    handle = element.handle
    kind = element.role
    if kind in ("combobox", "listbox") and await handle.evaluate("e => e.localName === 'select'"):
        kind = "select"
    text = ", ".join(value) if isinstance(value, list) else str(value)
    if kind == "select":
        await handle.select_option(value if isinstance(value, list) else text, timeout=ACTION_MILLISECONDS)
    elif kind in ("checkbox", "radio", "switch"):
        is_choice = kind == "radio" and text.casefold() == element.label.casefold()
        await handle.set_checked(is_choice or text.casefold() not in UNTICKED, timeout=ACTION_MILLISECONDS)
    else:
        try:
            await handle.fill(text, timeout=ACTION_MILLISECONDS)
        except Error as error:
            if "is not an <input>" in error.message:
                raise ToolError("it takes no text; use browser_click.") from error
            raise
