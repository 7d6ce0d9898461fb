"""Skills on the disk, and a registry that answers as ClawHub's own client expects."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from support.zips import zipped


def skill_text(name, body="Do it well.", more="", description="For trying."):
    return f"---\nname: {name}\ndescription: {description}\n{more}\n---\n\n{body}\n"


def put_skill(root, name, *text, files=None, **parts):
    folder = root / name
    for path, content in {"SKILL.md": skill_text(name, *text, **parts), **(files or {})}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content)
    return folder


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        url = urlsplit(self.path)
        status, answer = self.server.answer(url.path.removeprefix("/api/v1/"), dict(parse_qsl(url.query)))
        body = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class ClawHub(ThreadingHTTPServer):
    """It has one skill, ada's `weather`. With `github`, that is kept in a repository."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.moderation = self.github = self.refusal = None
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, route, query):
        named = {"slug": "weather", "displayName": "Weather", "summary": "Forecasts"}
        if self.refusal:
            return self.refusal
        if route == "search":
            elsewhere = {"source": "skills-sh", "slug": "other", "score": 1}
            hits = [{**named, "ownerHandle": "ada", "version": None, "score": 2}, elsewhere]
            return 200, {"results": hits if "weather" in query["q"] else []}
        if route == "skills/weather" and query.get("ownerHandle", "ada") == "ada":
            latest = None if self.github else {"version": "1.2.0", "createdAt": 1, "changelog": ""}
            listing = {"skill": named, "latestVersion": latest, "owner": {"handle": "ada"}}
            return 200, listing | {"moderation": self.moderation}
        if route == "skills/weather/install" and self.github:
            return 200, {"ok": True, "slug": "weather", "installKind": "github", "github": self.github}
        if (route, query) == ("download", {"slug": "weather", "ownerHandle": "ada", "version": "1.2.0"}):
            return 200, zipped({"SKILL.md": skill_text("weather"), "_meta.json": "{}"})
        return 404, b"Skill not found"
