"""What real providers demand of a request's history, taken together at their strictest."""

import json
import re

from support.provider_streams import sign


class Refused(Exception):
    pass


def require(condition, reason):
    if not condition:
        raise Refused(reason)


class Calls:
    """Every call needs exactly one result, before anything else is said."""

    def __init__(self):
        self.seen = set()
        self.open = []

    def add(self, id, name, arguments):
        require(re.fullmatch(r"[A-Za-z0-9_-]{1,40}", id), f"invalid call id {id!r}")
        require(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name), f"invalid tool name {name!r}")
        require(id not in self.seen, f"repeated call id {id}")
        try:
            require(isinstance(json.loads(arguments), dict), "arguments must be an object")
        except ValueError:
            raise Refused("arguments must be JSON") from None
        self.seen.add(id)
        self.open.append(id)

    def answer(self, id, content):
        require(self.open[:1] == [id], f"result {id} does not match the next open call")
        require(content, "empty tool result")
        self.open.pop(0)

    def settled(self):
        require(not self.open, f"calls without a result: {self.open}")


def chat(body):
    calls, messages = Calls(), body["messages"]
    for index, message in enumerate(messages):
        if message["role"] == "tool":
            content = message["content"]
            only_text = isinstance(content, str) or all(part["type"] == "text" for part in content)
            require(only_text, "a tool message holds only text")
            calls.answer(message["tool_call_id"], content)
            continue
        calls.settled()
        require(message["role"] != "system" or index == 0, "the system message comes first")
        require(message["content"] is not None, "null content")
        require(message["content"] or message.get("tool_calls"), "empty message")
        require(message.get("tool_calls") != [], "empty tool_calls")
        repeated = index and message["role"] == messages[index - 1]["role"] == "assistant"
        require(not repeated, "two assistant messages in a row")
        for call in message.get("tool_calls", []):
            calls.add(call["id"], call["function"]["name"], call["function"]["arguments"])
    calls.settled()
    require(messages[-1]["role"] in ("user", "tool"), "the last message is the assistant's")


def responses(body):
    calls, items = Calls(), body["input"]
    for item, following in zip(items, [*items[1:], {}], strict=True):
        if item["type"] == "function_call":
            require("id" not in item, "an item id without stored state")
            calls.add(item["call_id"], item["name"], item["arguments"])
        elif item["type"] == "function_call_output":
            calls.answer(item["call_id"], item["output"])
        elif item["type"] == "reasoning":
            require(item["encrypted_content"] == sign(item["summary"][0]["text"]), "altered reasoning")
            followed = following.get("type") == "function_call" or following.get("role") == "assistant"
            require(followed, "reasoning without its following item")
        else:
            calls.settled()
            kind = "output_text" if item["role"] == "assistant" else "input_text"
            require(item["content"][0]["type"] == kind, f"a message of the {item['role']} holds {kind}")
    calls.settled()
    require(items[-1].get("role") != "assistant", "the last message is the assistant's")


def anthropic(body):
    calls, messages = Calls(), body["messages"]
    require(body.get("max_tokens"), "max_tokens is required")
    require(messages[0]["role"] == messages[-1]["role"] == "user", "the user speaks first and last")
    for message in messages:
        require(message["content"], "empty message")
        if message["role"] == "assistant":
            calls.settled()
        for block in message["content"]:
            if block["type"] == "tool_use":
                calls.add(block["id"], block["name"], json.dumps(block["input"]))
            elif block["type"] == "tool_result":
                calls.answer(block["tool_use_id"], block["content"])
            elif block["type"] == "thinking":
                unchecked = re.search("deepseek|kimi|k3|mimo|glm", body["model"].lower())
                require(unchecked or block["signature"] == sign(block["thinking"]), "altered thinking")
            elif block["type"] == "text":
                require(block["text"].strip(), "blank text block")
                if message["role"] == "user":
                    calls.settled()
        if message["role"] == "user":
            calls.settled()


def ollama(body):
    require(body.get("truncate") is False, "old messages would be dropped silently")
    require(body.get("options", {}).get("num_ctx"), "the context would hold only 4,096 tokens")
    calls = Calls()
    for message in body["messages"]:
        require(isinstance(message["content"], str), "content is only text")
        if message["role"] == "tool":
            require(message["tool_name"], "a result names its tool")
            calls.answer(message["tool_call_id"], message["content"])
            continue
        calls.settled()
        for call in message.get("tool_calls", []):
            calls.add(call["id"], call["function"]["name"], json.dumps(call["function"]["arguments"]))
    calls.settled()
    require(body["messages"][-1]["role"] in ("user", "tool"), "the last message is the assistant's")


RULES = {"chat": chat, "responses": responses, "anthropic": anthropic, "ollama": ollama}
