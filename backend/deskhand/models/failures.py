"""Saying in one sentence why a provider gave no answer."""

import ssl
from collections.abc import Mapping
from typing import Literal

from deskhand.base.problems import Problem
from deskhand.models.providers import Model, Provider, missing_key
from deskhand.protocol.messages import Usage

Kind = Literal[
    "transient",  # worth asking again
    "account",  # no credit, or a bad key
    "overflow",  # the request is larger than the model's window
    "images",  # the model takes no images
    "length",  # the reply hit the output limit
    "refused",  # asking this model the same again would fail the same way
]


class ModelFailure(Problem):
    """`said` is the provider's own explanation, and `window` the limit that an overflow error named.

    `usage` is what the failed request was billed, where that was reported.
    """

    def __init__(self, kind: Kind, model: Model, en: str, zh: str) -> None:
        super().__init__(en, zh)
        self.kind = kind
        self.model = model
        self.status: int | None = None
        self.said = ""
        self.window: int | None = None
        self.usage: Usage | None = None


def provider_words(body: object, provider: Provider) -> str:
    """The provider's own explanation, on one line and without the key."""
    if isinstance(body, list) and body:
        return provider_words(body[0], provider)
    if isinstance(body, dict):
        for name in ("error", "message", "detail"):
            if body.get(name):
                return provider_words(body[name], provider)
    text = " ".join(str(body or "").split())
    if text.startswith("<"):
        text = "an HTML page"
    if provider.key and len(provider.key) >= 8:
        text = text.replace(provider.key, "***")
    return text[:300].rstrip(".") or "no reason given"


def refused(model: Model, status: int, body: object, headers: Mapping[str, str]) -> ModelFailure:
    problem = _refusal(model, status, body)
    failure = ModelFailure("refused", model, problem.en, problem.zh)
    failure.status, failure.said = status, provider_words(body, model.provider)
    return failure


def _refusal(model: Model, status: int, body: object) -> Problem:
    provider = model.provider
    host, said = provider.host, provider_words(body, provider)
    if status in (401, 403) and provider.key is None:
        return missing_key(provider)
    if status == 401:
        variable = provider.key_variable
        en, zh = (variable, variable) if variable else ("the key in the app's settings", "应用设置中的密钥")
        return Problem(
            f"{host} refused the key (401); correct {en}.", f"{host} 拒绝了密钥（401），请更正{zh}。"
        )
    if status == 403:
        en, zh = "check what the key may use", "请检查该密钥的权限"
    elif status == 404:
        en, zh = f"check the model name {model.name} and the address", f"请检查模型名 {model.name} 和地址"
    elif status == 402:
        en, zh = "add credit to the account", "请为账户充值"
    elif status == 429:
        en, zh = "check the account's credit and limits, then resume", "请检查账户余额和限额后继续"
    elif status >= 500:
        en, zh = "resume in a moment", "请稍后继续"
    else:
        en, zh = "try another model or a new conversation", "请换一个模型或新建对话"
    return Problem(f"{host} answered {status} ({said}); {en}.", f"{host} 返回 {status}（{said}），{zh}。")


def failed_midway(model: Model, body: object) -> ModelFailure:
    provider = model.provider
    said = provider_words(body, provider)
    return ModelFailure(
        "transient",
        model,
        f"{provider.host} reported an error while answering ({said}); resume to try again.",
        f"{provider.host} 在回答时报错（{said}），可继续以重试。",
    )


def unreachable(model: Model, error: BaseException) -> ModelFailure:
    provider = model.provider
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return ModelFailure(
                "transient",
                model,
                f"The certificate of {provider.host} is not trusted; add its authority to your system.",
                f"{provider.host} 的证书不受信任，请将其颁发机构加入系统信任列表。",
            )
        cause = cause.__cause__ or cause.__context__
    if provider.proxy:
        return ModelFailure(
            "transient",
            model,
            f"Cannot reach {provider.host} through the proxy; check the address and the proxy.",
            f"无法通过代理连接 {provider.host}，请检查地址，并确认代理已启动。",
        )
    return ModelFailure(
        "transient",
        model,
        f"Cannot reach {provider.host}; check the address and your network, and that the server is running.",
        f"无法连接 {provider.host}，请检查地址和网络，并确认服务已启动。",
    )


def bad_proxy() -> Problem:
    return Problem(
        "The proxy's address is not valid; write HTTPS_PROXY or ALL_PROXY as an http:// or socks5:// URL.",
        "代理地址无效，请将 HTTPS_PROXY 或 ALL_PROXY 写成 http://host:port 或 socks5://host:port。",
    )


def ended_early(model: Model) -> ModelFailure:
    provider = model.provider
    return ModelFailure(
        "transient",
        model,
        f"The answer from {provider.host} broke off before its end; resume to try again.",
        f"{provider.host} 的回答中途断开，可继续以重试。",
    )


def not_a_model(model: Model) -> ModelFailure:
    provider = model.provider
    return ModelFailure(
        "transient",
        model,
        f"{provider.host} did not answer in the {provider.format} format; "
        "check the address, which often ends in /v1.",
        f"{provider.host} 的响应不是 {provider.format} 格式，请检查地址（通常以 /v1 结尾）。",
    )


def cut_short(model: Model, reason: str) -> ModelFailure:
    return ModelFailure(
        "length",
        model,
        f"{model.id} stopped before finishing ({reason}); resume, or ask for less at a time.",
        f"{model.id} 未完成回答就停止了（{reason}），请继续，或减少单次请求的内容。",
    )


def empty(model: Model) -> ModelFailure:
    return ModelFailure(
        "transient",
        model,
        f"{model.id} gave an empty answer; resume to try again, or choose another model.",
        f"{model.id} 给出了空回答，可继续以重试，或换一个模型。",
    )
