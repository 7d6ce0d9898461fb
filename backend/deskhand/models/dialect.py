"""Whose ways a request must follow: those of the service that takes it, and of the model behind that."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from deskhand.models.providers import Model

DOMAINS = {
    "openai.com": "openai",
    "googleapis.com": "gemini",
    "deepseek.com": "deepseek",
    "aliyuncs.com": "qwen",
    "bigmodel.cn": "glm",
    "z.ai": "glm",
    "moonshot.ai": "kimi",
    "moonshot.cn": "kimi",
    "kimi.com": "kimi",
    "xiaomimimo.com": "mimo",
    "modelscope.cn": "modelscope",
    "openrouter.ai": "openrouter",
}
SELF_HOSTED = ("ollama", "lmstudio", "llamacpp", "vllm", "local")
FAMILIES = {
    "claude": "claude",
    "gpt": r"\bgpt-\d|^o\d\b",
    "gemini": "gemini",
    "deepseek": "deepseek",
    "kimi": "kimi",
    "mimo": r"\bmimo",
    "glm": r"\bglm",
}
# These think unless told not to, and then refuse a history that lacks the thinking.
KEEP_THINKING = ("deepseek", "kimi", "mimo", "glm")


@dataclass(frozen=True)
class Dialect:
    """`service` is a preset's id and `family` a key of FAMILIES; either is empty if unknown."""

    service: str
    family: str
    name: str

    @classmethod
    def of(cls, model: Model) -> "Dialect":
        provider, name = model.provider, model.name.lower().rpartition("/")[2]
        domain = ".".join((urlsplit(provider.base_url).hostname or "").split(".")[-2:])
        # OPENAI_BASE_URL points the provider `openai` at anything, so that id says nothing.
        named = provider.id != "openai" and provider.id in (*DOMAINS.values(), *SELF_HOSTED)
        service = DOMAINS.get(domain, provider.id if named else "")
        family = next((family for family, pattern in FAMILIES.items() if re.search(pattern, name)), "")
        return cls(service, family or (service if service in FAMILIES else ""), name)

    def is_from(self, family: str, major: int, minor: int = 0) -> bool:
        """Whether this is that version of the family or a later one. A name without a number is new."""
        if self.family != family or re.match(r"o\d", self.name):
            return False
        found = re.search(r"(\d+)(?:[.-](\d{1,2})\b)?", self.name[max(self.name.find(family), 0) :])
        return not found or (int(found[1]), int(found[2] or 0)) >= (major, minor)

    @property
    def needs_thinking_back(self) -> bool:
        return self.family in KEEP_THINKING and self.service not in SELF_HOSTED

    @property
    def needs_plain_schemas(self) -> bool:
        return self.family in ("kimi", "gemini") or self.service == "ollama"

    @property
    def writes_calls_as_text(self) -> bool:
        """Open models do, and a server that cannot parse them passes the text on."""
        return self.family not in ("claude", "gpt", "gemini")

    @property
    def is_reasoning_gpt(self) -> bool:
        return bool(re.match(r"o\d\b", self.name)) or (self.is_from("gpt", 5) and "chat" not in self.name)

    def openai_effort(self, effort: str) -> str | None:
        """The nearest `reasoning_effort` that the model takes."""
        if self.family == "gpt" and not self.is_reasoning_gpt:
            return None
        if effort == "max" and not self.is_from("gpt", 5, 6):
            return "xhigh" if self.is_from("gpt", 5, 2) else "high"
        always_thinks = self.is_from("gemini", 3) or (self.family == "gpt" and not self.is_from("gpt", 5, 1))
        return "low" if effort == "none" and always_thinks else effort

    def takes_temperature(self, effort: str | None) -> bool:
        if self.is_reasoning_gpt:
            return effort == "none" and self.is_from("gpt", 5, 1)
        if self.family == "claude":
            return effort in (None, "none") and not self.is_from("claude", 4, 7)
        fixed = self.is_from("kimi", 2, 5) or (self.family == "kimi" and "thinking" in self.name)
        return not fixed or self.service in SELF_HOSTED
