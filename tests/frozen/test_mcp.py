"""The frozen program speaks MCP."""

import json
import shutil
import sys

from support.mock_model import step
from support.programs import ROOT, Server, need

NODE = shutil.which("node")
EVERYTHING = ROOT / "node_modules/@modelcontextprotocol/server-everything/dist/index.js"
SMALL = ROOT / "tests/features/mcp/small_server.py"


def test_a_run_uses_the_reference_server_and_children_get_none_of_our_libraries(
    frozen, model, home, tmp_path
):
    need(NODE and EVERYTHING.exists(), "Node and `npm ci`")
    servers = {
        "all": {"command": NODE, "args": [str(EVERYTHING)]},
        "small": {"command": sys.executable, "args": [str(SMALL), str(tmp_path)]},
    }
    (home.path / "users/owner").mkdir(parents=True)
    (home.path / "users/owner/mcp.json").write_text(json.dumps({"mcpServers": servers}))
    calls = step("all__echo", message="你好"), step("all__get-tiny-image"), step("small__variables")
    model.script += [*calls, {"text": "Done"}]
    echo, image, variables = frozen.json("run", "Go", "--mode", "auto").results
    assert echo["text"] == "Echo: 你好"
    assert len(image["images"]) == 1
    assert "LD_LIBRARY_PATH" not in json.loads(variables["text"])


def test_a_remote_server_is_tried_with_the_http_and_sign_in_code(frozen, model):
    with Server(frozen) as server:
        definition = {"url": f"{server.url}/no-mcp-here"}
        server.http.post("/api/mcp/servers", json={"name": "self", "definition": definition})
        assert server.http.post("/api/mcp/servers/self/start").json()["state"] == "needs_sign_in"
