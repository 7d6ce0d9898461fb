"""The built web app."""

from pathlib import Path

from starlette.responses import PlainTextResponse
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

FOLDER = Path(__file__).with_name("web")


def is_built() -> bool:
    return (FOLDER / "index.html").is_file()


class WebApp:
    """Tells the gate which paths are its own, since those are open to everyone."""

    def __init__(self) -> None:
        self._files = StaticFiles(directory=FOLDER, html=True, check_dir=False)
        self._top = {"/", *(f"/{path.name}" for path in FOLDER.glob("*.*"))}

    def __contains__(self, path: object) -> bool:
        return path in self._top or str(path).startswith("/assets/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        elif is_built():
            await self._files(scope, receive, send)
        else:
            await PlainTextResponse("The web app is not built; run `npm run setup`.", 404)(
                scope, receive, send
            )
