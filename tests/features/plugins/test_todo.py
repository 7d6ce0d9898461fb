"""A plugin and the model changing the todo list at once."""

import json
import threading

from support.mock_model import step


def test_a_todo_edit_made_while_the_model_writes_is_not_overwritten(server, model, conversation, frame_of):
    frame = frame_of("todo.read", "todo.write")
    writing, edited = threading.Event(), threading.Event()
    replies = [step("todo", items=["Theirs"]), step("todo", items=["Mine", "Theirs"]), {"text": "Done"}]

    def reply(body):
        writing.set()
        edited.wait(60)
        return replies.pop(0)

    model.script = reply
    server.start(conversation=conversation)
    assert writing.wait(60)
    watching = frame.begin("todo.watch")
    assert frame.result(watching) == []
    frame("todo.set", items=["Mine"])
    frame.result(watching)
    edited.set()
    server.wait_for(conversation, "done")
    lists = [[item["text"] for item in e["items"]] for e in server.events(conversation).of("todo_list")]
    assert lists == [["Mine"], ["Mine", "Theirs"]]
    assert "[pending] Mine" in json.dumps(model.requests)


def test_a_todo_edit_keeps_what_was_changed_since_its_base(frame_of):
    frame = frame_of("todo.read", "todo.write")
    frame("todo.set", items=[{"text": "A", "status": "done"}, "B", "D", "Theirs"])
    frame("todo.set", base=["A", "B", "C", "D"], items=["A", {"text": "B", "status": "active"}, "C", "Mine"])
    assert [(item["text"], item["status"]) for item in frame("todo.get")] == [
        ("A", "done"),
        ("B", "active"),
        ("Mine", "pending"),
        ("Theirs", "pending"),
    ]
