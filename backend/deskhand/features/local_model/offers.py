"""The models on offer, and what a request to pull means."""

import itertools
import os
import re
from dataclasses import dataclass
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.models.local.shelf import NAME, Shelf
from deskhand.protocol.local_models import PullRequest
from deskhand.protocol.shape import Words

PROGRAM = "llama.cpp"
HUB_FILE = re.compile(r"(\w[\w.+-]*/){2,}\w[\w.+-]*\.gguf", re.ASCII | re.IGNORECASE)
HUB_LINK = re.compile(r"https://(?:huggingface\.co|hf\.co)/([^/]+/[^/]+)/(?:blob|resolve)/main/([^?#]+).*")
ONE_PART = re.compile(r"-\d{5}-of-\d{5}\.gguf$")


@dataclass(frozen=True)
class Offer:
    """`size` is shown before a download. What is checked comes from the hub."""

    source: str
    size: int
    about: Words


RECOMMENDED = "qwen3.5-4b"
OFFERS = {
    "qwen3.5-2b": Offer(
        "unsloth/Qwen3.5-2B-GGUF/Qwen3.5-2B-Q4_K_M.gguf",
        1_280_835_840,
        Words(en="Quickest, for 8 GB of memory", zh="速度最快，适合 8 GB 内存"),
    ),
    RECOMMENDED: Offer(
        "unsloth/Qwen3.5-4B-GGUF/Qwen3.5-4B-Q4_K_M.gguf",
        2_740_937_888,
        Words(en="For a laptop with 16 GB of memory", zh="适合 16 GB 内存的笔记本电脑"),
    ),
    "qwen3.5-9b": Offer(
        "unsloth/Qwen3.5-9B-GGUF/Qwen3.5-9B-Q4_K_M.gguf",
        5_680_522_464,
        Words(en="More able, but slow without a GPU", zh="能力更强，但没有 GPU 时较慢"),
    ),
}


def resolve(request: PullRequest, shelf: Shelf) -> tuple[str, str]:
    """The name to keep it under, and its source: an absolute path, or OWNER/REPO/FILE.gguf."""
    name = request.name.strip().removeprefix("local/")
    if request.file.strip():
        file = _existing(request.file.strip())
        if name and not NAME.fullmatch(name):
            raise Problem(
                "A model's name has only lower-case letters, digits, dots and dashes; choose another.",
                "模型名称只能包含小写字母、数字、点和连字符，请换一个。",
            )
        return name or _name_for(file, shelf), file
    name = name or RECOMMENDED
    if name == PROGRAM:
        return name, ""
    if offer := OFFERS.get(name.lower()):
        return name.lower(), offer.source
    if NAME.fullmatch(name) and (record := shelf.record(name)):
        return name, record.source
    source = HUB_LINK.sub(r"\1/\2", name)
    if not HUB_FILE.fullmatch(source):
        offered = ", ".join(OFFERS)
        raise Problem(
            f"'{name}' is no model to download; name one of {offered}, or OWNER/REPO/FILE.gguf.",
            f"“{name}”不是可下载的模型，请使用 {offered} 之一，或写成“作者/仓库/文件.gguf”。",
        )
    if ONE_PART.search(source):
        raise Problem(
            f"{source} is one part of a model; choose a model that is a single file.",
            f"{source} 只是模型的一个分片，请选择单个文件的模型。",
        )
    return _name_for(source, shelf), source


def _existing(file: str) -> str:
    path = os.path.expanduser(file)
    if not (os.path.isabs(path) and os.path.isfile(path)):
        raise Problem(
            f"There is no file at '{file}'; give its full path.", f"找不到文件“{file}”，请填写完整路径。"
        )
    return path


def _name_for(source: str, shelf: Shelf) -> str:
    """Files of one name from different places are kept apart by a number."""
    taken = {PROGRAM: ""} | {name: known.source for name, known in (OFFERS | shelf.records()).items()}
    stem = re.sub(r"[^a-z0-9._]+", "-", Path(source).stem.lower())[:90].strip("-._") or "model"
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    free = next(name for name in itertools.chain([stem], numbered) if name not in taken)
    return next((name for name in taken if taken[name] == source), free)
