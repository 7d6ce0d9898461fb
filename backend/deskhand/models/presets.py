"""The providers that Deskhand knows without being told."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from deskhand.protocol.shape import WireFormat


@dataclass(frozen=True)
class Address:
    """A key works at only one of a provider's addresses. A `plan` is not paid for by the token."""

    url: str
    region: Literal["china", "international"] | None = None
    plan: bool = False


@dataclass(frozen=True)
class Preset:
    """`main` is the model to begin with, and `fast` a cheap one. The first address is the default.

    `tells` says that its list of models gives their limits.
    """

    name: str
    addresses: tuple[Address, ...]
    key_variables: tuple[str, ...]
    address_variable: str
    format: WireFormat = "chat"
    main: str | None = None
    fast: str | None = None
    tells: bool = False
    local: bool = False


def _server(name: str, port: int, prefix: str, key: str) -> Preset:
    return Preset(name, (Address(f"http://127.0.0.1:{port}/v1"),), (key,), f"{prefix}_BASE_URL", local=True)


PRESETS = {
    "openai": Preset(
        "OpenAI",
        (Address("https://api.openai.com/v1"),),
        ("OPENAI_API_KEY",),
        "OPENAI_BASE_URL",
        main="gpt-6.1-sol",
        fast="gpt-6-luna",
    ),
    "anthropic": Preset(
        "Anthropic",
        (Address("https://api.anthropic.com"),),
        ("ANTHROPIC_API_KEY",),
        "ANTHROPIC_BASE_URL",
        format="anthropic",
        main="claude-sonnet-5-5",
        fast="claude-haiku-5-5",
        tells=True,
    ),
    "gemini": Preset(
        "Gemini",
        (Address("https://generativelanguage.googleapis.com/v1beta/openai"),),
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        "GEMINI_BASE_URL",
        main="gemini-3.8-flash",
        fast="gemini-3.5-flash-lite",
    ),
    "deepseek": Preset(
        "DeepSeek",
        (Address("https://api.deepseek.com"),),
        ("DEEPSEEK_API_KEY",),
        "DEEPSEEK_BASE_URL",
        main="deepseek-flash",
        fast="deepseek-flash",
    ),
    "qwen": Preset(
        "Qwen",
        (
            Address("https://dashscope.aliyuncs.com/compatible-mode/v1", "china"),
            Address("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "international"),
            Address("https://coding.dashscope.aliyuncs.com/v1", "china", plan=True),
            Address("https://coding-intl.dashscope.aliyuncs.com/v1", "international", plan=True),
        ),
        ("DASHSCOPE_API_KEY", "QWEN_API_KEY"),
        "DASHSCOPE_BASE_URL",
        main="qwen3.7-plus",
        fast="qwen-flash",
    ),
    "glm": Preset(
        "GLM",
        (
            Address("https://open.bigmodel.cn/api/paas/v4", "china"),
            Address("https://api.z.ai/api/paas/v4", "international"),
            Address("https://open.bigmodel.cn/api/coding/paas/v4", "china", plan=True),
            Address("https://api.z.ai/api/coding/paas/v4", "international", plan=True),
        ),
        ("ZHIPUAI_API_KEY", "ZAI_API_KEY", "GLM_API_KEY"),
        "ZHIPUAI_BASE_URL",
        main="glm-5.3",
        fast="glm-5.3-flash",
    ),
    "kimi": Preset(
        "Kimi",
        (
            Address("https://api.moonshot.ai/v1", "international"),
            Address("https://api.moonshot.cn/v1", "china"),
        ),
        ("MOONSHOT_API_KEY", "KIMI_API_KEY"),
        "MOONSHOT_BASE_URL",
        main="kimi-k3",
        fast="kimi-k3.2-flash",
        tells=True,
    ),
    "mimo": Preset(
        "MiMo",
        (
            Address("https://api.xiaomimimo.com/v1"),
            Address("https://token-plan-cn.xiaomimimo.com/v1", "china", plan=True),
        ),
        ("MIMO_API_KEY", "XIAOMI_API_KEY"),
        "MIMO_BASE_URL",
        main="mimo-v2.6-pro",
        fast="mimo-v2.6-flash",
    ),
    "modelscope": Preset(
        "ModelScope",
        (Address("https://api-inference.modelscope.cn/v1"),),
        ("MODELSCOPE_API_KEY", "MODELSCOPE_SDK_TOKEN"),
        "MODELSCOPE_BASE_URL",
        main="Qwen/Qwen3.5-397B-A17B",
    ),
    "openrouter": Preset(
        "OpenRouter",
        (Address("https://openrouter.ai/api/v1"),),
        ("OPENROUTER_API_KEY",),
        "OPENROUTER_BASE_URL",
        main="anthropic/claude-sonnet-5.5",
        tells=True,
    ),
    "ollama": Preset(
        "Ollama",
        (Address("http://127.0.0.1:11434"),),
        ("OLLAMA_API_KEY",),
        "OLLAMA_HOST",
        format="ollama",
        local=True,
    ),
    "lmstudio": _server("LM Studio", 1234, "LMSTUDIO", "LM_API_TOKEN"),
    "llamacpp": _server("llama.cpp", 8080, "LLAMACPP", "LLAMA_API_KEY"),
    "vllm": _server("vLLM", 8000, "VLLM", "VLLM_API_KEY"),
}
_HOSTED = {
    address.url.removesuffix("/v1"): (preset, address)
    for preset in PRESETS.values()
    for address in preset.addresses
    if not preset.local
}


def hosted_at(base_url: str) -> tuple[Preset, Address] | None:
    """Whose own address this is, whatever the provider has been named."""
    return _HOSTED.get(base_url.removesuffix("/v1"))


def ollama_address(host: str) -> str:
    """OLLAMA_HOST also tells the server where to listen, so it may lack a scheme, a host or a port."""
    if "://" not in host:
        try:
            host = f"http://{host}" if urlsplit(f"//{host}").port else f"http://{host}:11434"
        except ValueError:
            return host
    return host.replace("://0.0.0.0", "://127.0.0.1").replace("://:", "://127.0.0.1:")
