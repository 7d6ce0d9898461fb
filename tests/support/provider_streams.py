"""A scripted reply as each wire format streams it: the events, and the events that end the stream."""

import hashlib
import json


def sign(thinking):
    return hashlib.sha256(thinking.encode()).hexdigest()


def pieces(text):
    return [text[start : start + 12] for start in range(0, len(text), 12)]


def text_pieces(reply):
    return [reply["text"]] * reply["repeat"] if "repeat" in reply else pieces(reply.get("text", ""))


def calls(reply, number):
    for index, call in enumerate(reply.get("calls", [])):
        arguments = call["arguments"]
        raw = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        yield call.get("id", f"call_{number}_{index}"), call["name"], raw


def chat(reply, number):
    def chunk(delta, finish=None):
        return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}

    events = [chunk({"role": "assistant", "content": ""})]
    events += [chunk({"reasoning_content": piece}) for piece in pieces(reply.get("thinking", ""))]
    events += [chunk({"content": piece}) for piece in text_pieces(reply)]
    for index, (id, name, arguments) in enumerate(calls(reply, number)):
        opening = {"index": index, "id": id, "type": "function", "function": {"name": name, "arguments": ""}}
        rest = [{"index": index, "function": {"arguments": piece}} for piece in pieces(arguments)]
        events += [chunk({"tool_calls": [call]}) for call in [opening, *rest]]
    usage = {
        "prompt_tokens": reply.get("prompt_tokens", 100),
        "completion_tokens": 10,
        "prompt_tokens_details": {"cached_tokens": 40},
    }
    finish = reply.get("finish", "tool_calls" if reply.get("calls") else "stop")
    return events, [chunk({}, finish), {"choices": [], "usage": usage}, "[DONE]"]


def responses(reply, number):
    def done(**item):
        return {"type": "response.output_item.done", "item": item}

    events = [{"type": "response.created", "response": {}}]
    if thinking := reply.get("thinking"):
        events += [{"type": "response.reasoning_summary_text.delta", "delta": p} for p in pieces(thinking)]
        summary = [{"type": "summary_text", "text": thinking}]
        events.append(
            done(type="reasoning", id=f"rs_{number}", summary=summary, encrypted_content=sign(thinking))
        )
    events += [{"type": "response.output_text.delta", "delta": piece} for piece in text_pieces(reply)]
    for id, name, arguments in calls(reply, number):
        events.append(done(type="function_call", id=f"fc_{id}", call_id=id, name=name, arguments=arguments))
    usage = {
        "input_tokens": reply.get("prompt_tokens", 100),
        "output_tokens": 10,
        "input_tokens_details": {"cached_tokens": 40},
    }
    status = "incomplete" if "finish" in reply else "completed"
    response = {"status": status, "usage": usage, "incomplete_details": {"reason": reply.get("finish")}}
    return events, [{"type": f"response.{status}", "response": response}]


def anthropic(reply, number):
    blocks = []
    if thinking := reply.get("thinking"):
        deltas = [{"type": "thinking_delta", "thinking": piece} for piece in pieces(thinking)]
        signature = {"type": "signature_delta", "signature": sign(thinking)}
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, [*deltas, signature]))
    if reply.get("text"):
        deltas = [{"type": "text_delta", "text": piece} for piece in text_pieces(reply)]
        blocks.append(({"type": "text", "text": ""}, deltas))
    for id, name, arguments in calls(reply, number):
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces(arguments)]
        blocks.append(({"type": "tool_use", "id": id, "name": name, "input": {}}, deltas))
    usage = {
        "input_tokens": reply.get("prompt_tokens", 100) - 50,
        "cache_creation_input_tokens": 10,
        "cache_read_input_tokens": 40,
    }
    events = [{"type": "message_start", "message": {"usage": usage}}, {"type": "ping"}]
    for index, (block, deltas) in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    reason = reply.get("finish", "tool_use" if reply.get("calls") else "end_turn")
    closing = {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 10}}
    return events, [closing, {"type": "message_stop"}]


def ollama(reply, number):
    def line(**message):
        return {"message": {"role": "assistant", "content": "", **message}, "done": False}

    events = [line(thinking=piece) for piece in pieces(reply.get("thinking", ""))]
    events += [line(content=piece) for piece in text_pieces(reply)]
    for index, call in enumerate(reply.get("calls", [])):
        function = {"index": index, "name": call["name"], "arguments": call["arguments"]}
        events.append(
            line(tool_calls=[{"id": call.get("id", f"call_{number}_{index}"), "function": function}])
        )
    counts = {"prompt_eval_count": reply.get("prompt_tokens", 100), "eval_count": 10}
    return events, [line() | {"done": True, "done_reason": reply.get("finish", "stop"), **counts}]


STREAMS = {"chat": chat, "responses": responses, "anthropic": anthropic, "ollama": ollama}
