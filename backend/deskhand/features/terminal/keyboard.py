"""What the user has typed or pasted, on its way to a shell that may be slow to read it."""

import asyncio

from deskhand.base.problems import Problem
from deskhand.features.terminal.activity import Activity
from deskhand.features.terminal.shell import Shell

INTERRUPT = "\x03"
PIECE = 1024
WAITING_MILLIONS = 8


class Keyboard:
    def __init__(self, shell: Shell, activity: Activity) -> None:
        self._shell = shell
        self._activity = activity
        self._waiting: asyncio.Queue[str] = asyncio.Queue()
        self._unwritten = 0
        self._has_pasted = False
        self._typing = asyncio.create_task(self._type(""))

    def press(self, text: str) -> None:
        if text == INTERRUPT and (self._has_pasted or self._unwritten > PIECE):
            # It would wait behind a paste that nothing is reading.
            self._typing.cancel()
            self._waiting, self._unwritten = asyncio.Queue(), 0
            self._typing = asyncio.create_task(self._type(text))
        elif self._unwritten + len(text) > WAITING_MILLIONS * 10**6:
            raise Problem(
                f"A terminal takes {WAITING_MILLIONS} million characters at once; put the text in a file.",
                f"终端一次最多接收 {WAITING_MILLIONS * 100} 万个字符，请把文本保存为文件。",
            )
        else:
            self._unwritten += len(text)
            self._waiting.put_nowait(text)

    async def _type(self, interrupt: str) -> None:
        if interrupt:
            await self._shell.discard_input()
            await self._shell.write(interrupt)
            self._has_pasted = False
        while True:
            text = await self._waiting.get()
            if "\r" in text or "\n" in text:
                await self._activity.begin()
            for start in range(0, len(text), PIECE):
                await self._shell.write(piece := text[start : start + PIECE])
                self._unwritten -= len(piece)
                await asyncio.sleep(0)
            self._has_pasted |= len(text) > PIECE

    async def close(self) -> None:
        self._typing.cancel()
        await asyncio.wait([self._typing])
