"""The frozen program serves the SDK to a plugin's frame, and runs a plugin's Python part."""

from support.mock_model import step
from support.plugins import Frame, install, write_counter
from support.programs import Server


def test_a_plugin_has_its_page_its_calls_and_its_python(frozen, model, tmp_path):
    with Server(frozen) as server:
        assert install(server.http, write_counter(tmp_path))["state"] == "on"
        model.script.append({"text": "Hello."})
        server.wait_for(conversation := server.start(), "done")
        frame = Frame(server, conversation)
        sdk = frame.first["url"].replace("index.html", ".deskhand/deskhand.js")
        assert "export function connect" in server.stranger.get(sdk).text
        frame("storage.set", key="a", value=1)
        assert frame("storage.get", key="a") == 1
        server.process.stdin.close()
        server.process.wait()
    model.script += [step("count_words", text="one two"), {"text": "Done"}]
    assert frozen.json("run", "Count").results[0]["text"] == "2 words"
