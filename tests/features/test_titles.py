import pytest

from support.programs import eventually

LONG = "Please go through last quarter's invoices and list the ones that were paid late"


def title(server, conversation):
    return server.http.get(f"/api/conversations/{conversation}").json()["title"]


def test_a_long_first_message_gets_a_title_once(server, model):
    model.asides = [{"text": "“迟付的发票”\nI hope this helps."}]
    conversation = server.start(prompt=LONG)
    eventually(lambda: title(server, conversation) == "迟付的发票")
    server.start(prompt=LONG, conversation=conversation)
    events = server.wait_for(conversation, "done")
    assert [used["purpose"] for used in events.of("model_used")] == ["title"]


@pytest.mark.parametrize("reply", [{"status": 500}, {"text": "Of course! " * 20}])
def test_without_a_usable_title_the_first_words_stay(server, model, reply):
    model.asides = [reply]
    conversation = server.start(prompt=LONG)
    eventually(lambda: not model.asides)
    server.start(prompt="Thanks", conversation=conversation)
    eventually(lambda: title(server, conversation) == "A short note")
    assert len(server.events(conversation).of("titled")) == 1
