"""Downloads, and the models that Deskhand runs itself."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.safety import Editable
from deskhand.protocol.shape import Shape, Words

Hub = Literal["huggingface", "modelscope"]
DownloadStage = Literal["finding", "downloading", "copying", "checking", "unpacking", "waiting"]


class DownloadSettings(Editable):
    """`[downloads]` in `config.toml`. Each address is a mirror that stands in for that site.

    Without a `hub`, ModelScope is tried when Hugging Face cannot be reached.
    `llama_server` is the path of the program to run in place of any other.
    """

    hub: Hub | None = None
    huggingface: str | None = Field(default=None, max_length=2000)
    modelscope: str | None = Field(default=None, max_length=2000)
    github: str | None = Field(default=None, max_length=2000)
    llama_server: str | None = Field(default=None, max_length=4096)


class PullRequest(Shape):
    """`name` is a model on offer, OWNER/REPO/FILE.gguf or `llama.cpp`; by default the recommended model.

    `file` is a path on the backend's computer, to copy in place of the download.
    `environment` stands in for the backend's own variables, and is never stored.
    """

    name: str = Field(default="", max_length=500)
    file: str = Field(default="", max_length=4096)
    environment: dict[str, str] | None = None


class PullProgress(Shape):
    """`subject` is the model's name or `llama.cpp`. `total` is 0 while it is not known."""

    subject: str
    stage: DownloadStage
    host: str
    done: int
    total: int


class LocalModel(Shape):
    """`size` is in bytes, and for a model on offer approximate. `kept` is what a paused download has.

    `tools` says whether its chat template has a place for them. `problem` is why the last pull failed.
    """

    name: str
    state: Literal["offered", "pulling", "paused", "ready"]
    source: str = ""
    about: Words | None = None
    recommended: bool = False
    size: int = 0
    kept: int = 0
    window: int | None = None
    tools: bool | None = None
    running: bool = False
    progress: PullProgress | None = None
    problem: Words | None = None


class LocalModels(Shape):
    """The `source` of `program`, which is llama.cpp, is the path of its `llama-server`."""

    models: list[LocalModel]
    program: LocalModel
