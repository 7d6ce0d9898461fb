"""The user's mouse and keyboard on a page, and the note of what they typed, which the model is never told."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from urllib.parse import quote, quote_plus

from deskhand.features.browser.failure import Error
from deskhand.features.browser.scripts import script
from deskhand.features.browser.tab import Tab
from deskhand.protocol.browser import Gesture, Key, Pointer, Typing

FRAME_SECONDS = 3
FIELDS = script("live_fields")
SELECTION = """() => {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const elsewhere = !document.hasFocus() || field?.tagName === "IFRAME" || field?.type === "password";
  return [elsewhere ? "" : String(getSelection())];
}"""


async def _from_frames(tab: Tab, script: str, argument: object = None) -> list[str]:
    """A frame that is loading, busy or gone gives nothing."""
    asked = (
        asyncio.wait_for(frame.evaluate(script, argument), FRAME_SECONDS)
        for frame in tab.page.frames
        if frame.url
    )
    answers = await asyncio.gather(*asked, return_exceptions=True)
    return [text for each in answers if isinstance(each, list) for text in each if isinstance(text, str)]


@contextlib.asynccontextmanager
async def _holding(tab: Tab, pointer: Pointer) -> AsyncIterator[None]:
    for key in pointer.modifiers:
        await tab.page.keyboard.down(key)
    try:
        yield
    finally:
        for key in pointer.modifiers:
            await tab.page.keyboard.up(key)


class Hands:
    """Both the keys and the fields are noted: a page may reformat a field, or send it off at the last key."""

    def __init__(self, typed: set[str]) -> None:
        self._typed = typed
        self._run = ""
        self._typed_at = ""
        self._is_composing = False
        self._at: tuple[Tab, float, float] | None = None

    async def note(self, tab: Tab, *, held: bool = True) -> None:
        run, self._run, self._at = self._run, "", self._at if held else None
        values = [] if tab.dialog else await _from_frames(tab, FIELDS, held)
        # As a page shows it, and as a form puts it in an address.
        for text in filter(None, map(str.strip, [run, *values])):
            self._typed.update((text, " ".join(text.split()), quote_plus(text, "*"), quote(text, "*")))

    async def perform(self, tab: Tab, gesture: Gesture) -> str:
        """Gives what it copied. Playwright's errors quote the keys, so none is passed on."""
        with contextlib.suppress(Error):
            if isinstance(gesture, Key):
                return await self._press(tab, gesture)
            await (self._type(tab, gesture) if isinstance(gesture, Typing) else self._point(tab, gesture))
        return ""

    async def _point(self, tab: Tab, pointer: Pointer) -> None:
        mouse = tab.page.mouse
        if self._at != (at := (tab, pointer.x, pointer.y)):
            self._at = at
            await mouse.move(pointer.x, pointer.y)
        if pointer.type == "wheel":
            await mouse.wheel(pointer.dx, pointer.dy)
        elif pointer.type != "move":
            if pointer.type == "down":
                await self.note(tab)
            async with _holding(tab, pointer):
                press = mouse.down if pointer.type == "down" else mouse.up
                await press(button=pointer.button, click_count=pointer.clicks)

    async def _press(self, tab: Tab, key: Key) -> str:
        chord, copied = "+".join([*key.modifiers, key.key]), ""
        if chord == "Backspace":
            self._run = self._run[:-1]
        else:
            await self.note(tab)
        if chord in ("ControlOrMeta+c", "ControlOrMeta+x"):
            copied = "".join(await _from_frames(tab, SELECTION))
        await tab.page.keyboard.press(chord)
        return copied

    async def _type(self, tab: Tab, typing: Typing) -> None:
        text = typing.text
        if not self._run or self._typed_at != tab.page.url:
            await self.note(tab)
            self._typed_at = tab.page.url
        if typing.type == "compose" or not text:
            end = len(text.encode("utf-16-le")) // 2
            await tab.cdp.send(
                "Input.imeSetComposition", {"text": text, "selectionStart": end, "selectionEnd": end}
            )
            self._is_composing = bool(text)
            return
        self._run += text
        is_key = len(text) == 1 and not self._is_composing
        self._is_composing = False
        await (tab.page.keyboard.type if is_key else tab.page.keyboard.insert_text)(text)
