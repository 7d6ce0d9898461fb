"""What a GGUF file's header says of its model, and the context that fits in memory beside it."""

import os
import struct
from pathlib import Path
from typing import Any, BinaryIO

from deskhand.base.problems import Problem
from deskhand.models.local.shelf import Record

SCALARS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
STRING, ARRAY = 8, 9
LONGEST_TEXT = 2**24
MOST_KEYS = 10_000
MOST_ITEMS = 2**22

# Beyond this, reading a conversation takes a laptop many minutes.
WIDEST = 32_768
# Below this, the system prompt and the tools leave no room to work.
NARROWEST = 8192
MEMORY_SHARE = 0.6


def examine(path: Path, source: str, memory: int) -> Record:
    """`memory` is the computer's, in bytes."""
    try:
        with path.open("rb") as file:
            header, size = _header(file), os.fstat(file.fileno()).st_size
        family = f"{header['general.architecture']}."
        facts = {key.removeprefix(family): value for key, value in header.items()}
        trained, token_bytes = int(facts["context_length"]), _token_bytes(facts)
        if trained < 1:
            raise ValueError
    except OSError as error:
        raise Problem(
            f"Cannot read {path} ({error.strerror}); check the path.",
            f"无法读取 {path}（{error.strerror}），请检查路径。",
        ) from error
    except (ValueError, KeyError, TypeError, OverflowError, struct.error) as error:
        raise Problem(
            f"{source} is not a language model in the GGUF format; choose another file.",
            f"{source} 不是 GGUF 格式的语言模型，请选择其他文件。",
        ) from error
    if header.get("split.count", 1) not in (0, 1):
        raise Problem(
            f"{source} is one part of a model; join the parts with `llama-gguf-split --merge` first.",
            f"{source} 只是模型的一个分片，请先用 `llama-gguf-split --merge` 合并。",
        )
    fitting = int((memory * MEMORY_SHARE - size) / token_bytes) // 1024 * 1024
    window = min(trained, WIDEST, max(fitting, NARROWEST))
    templates = [str(value) for key, value in header.items() if key.startswith("tokenizer.chat_template")]
    return Record(source, size, window, trained, any("tools" in template for template in templates))


def _token_bytes(facts: dict[str, Any]) -> float:
    """Each token keeps a key and a value, at two bytes a number, for each head of each attention layer."""
    heads = facts.get("attention.head_count", 0)
    widest = max(heads) if isinstance(heads, list) else heads
    usual = facts.get("embedding_length", 0) / max(widest, 1)
    width = facts.get("attention.key_length", usual) + facts.get("attention.value_length", usual)
    kept = facts.get("attention.head_count_kv", heads)
    layers = float(facts.get("block_count", 0)) / max(facts.get("full_attention_interval", 1), 1)
    return max(1.0, 2 * float(width) * float(sum(kept) if isinstance(kept, list) else kept * layers))


def _header(file: BinaryIO) -> dict[str, Any]:
    magic, version, _, keys = struct.unpack("<4sIQQ", file.read(24))
    if magic != b"GGUF" or version < 2 or keys > MOST_KEYS:
        raise ValueError
    return {_value(file, STRING): _value(file, _number(file, "I")) for _ in range(keys)}


def _number(file: BinaryIO, code: str, most: float | None = None) -> Any:
    (number,) = struct.unpack(f"<{code}", file.read(struct.calcsize(f"<{code}")))
    if most is not None and number > most:
        raise ValueError
    return number


def _value(file: BinaryIO, kind: int) -> Any:
    if kind == STRING:
        return file.read(_number(file, "Q", LONGEST_TEXT)).decode(errors="replace")
    if kind != ARRAY:
        return _number(file, SCALARS[kind])
    kind, count = _number(file, "I"), _number(file, "Q", MOST_ITEMS)
    if kind != STRING:
        layout = struct.Struct(f"<{count}{SCALARS[kind]}")
        return list(layout.unpack(file.read(layout.size)))
    for _ in range(count):  # the vocabulary, which is of no use here
        file.seek(_number(file, "Q", LONGEST_TEXT), os.SEEK_CUR)
    return None
