"""The mock model, with the routes by which real servers describe their models."""

import base64
import io
import json
import re

from PIL import Image, ImageColor

from support.mock_model import Handler, MockModel, step


class Describing(MockModel):
    """`routes` maps a path to its JSON, or to a function of the body. `asked` lists those called."""

    def __init__(self, routes):
        super().__init__()
        self.RequestHandlerClass = _Handler
        self.root = self.url.removesuffix("/v1")
        self.routes = routes
        self.asked = []


class _Handler(Handler):
    def describe(self, body=None):
        path = self.path.partition("?")[0]
        self.server.asked.append(path)
        if path not in self.server.routes:
            return self.respond(404, {"error": "No such route"})
        answer = self.server.routes[path]
        return self.respond(200, answer(body) if callable(answer) else answer)

    def do_GET(self):
        if not self.key_is_wrong():
            self.describe()

    def do_POST(self):
        if self.path == "/api/show":
            return self.describe(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        return super().do_POST()


def listed(**entry):
    return {"/v1/models": {"data": [{"id": "other"}, {"id": "m", **entry}]}}


def shown(context, *capabilities, **more):
    info = {"general.architecture": "llama", "llama.context_length": context}
    return {"model_info": info, "capabilities": ["completion", *capabilities], **more}


def ollama(**models):
    return {
        "/api/tags": {"models": [{"name": name} for name in models]},
        "/api/show": lambda body: models.get(body["model"], {}),
    }


def calls_the_tool(body):
    return step("get_weather", city="Paris") if "get_weather" in json.dumps(body) else {"text": "Done."}


def looks(body):
    """Names the colours of the picture in a request."""
    if not (found := re.search(r"iVBOR[\w+/=]+", json.dumps(body))):
        return {"text": "OK"}
    colours = {colour for _, colour in Image.open(io.BytesIO(base64.b64decode(found[0]))).getcolors()}
    return {
        "text": " ".join(name for name in list(ImageColor.colormap) if ImageColor.getrgb(name) in colours)
    }
