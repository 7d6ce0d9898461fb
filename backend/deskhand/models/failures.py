"""Saying in one sentence why a provider gave no answer, and whether asking again can help."""

import socket
import ssl
from collections.abc import Iterator, Mapping
from typing import Literal

from deskhand.base.problems import Problem
from deskhand.models import complaints
from deskhand.models.providers import Model, missing_key
from deskhand.models.verdicts import FILTERED, PASSING, TOO_LONG, Verdict, judge
from deskhand.protocol.messages import Usage

Kind = Literal[
    "transient",  # worth asking again
    "account",  # no credit, or a bad key
    "overflow",  # the request is larger than the model's window
    "images",  # the model takes no images
    "length",  # the reply hit the output limit
    "refused",  # asking this model the same again would fail the same way
]

# A provider that asks for a longer wait is not waited for.
LONGEST_RETRY_AFTER = 120
# For failures that are slow or billed each time, or that seldom pass.
FEW_RETRIES = 2


class ModelFailure(Problem):
    """`said` is the provider's own explanation, and `window` the limit that an overflow error named.

    `usage` is what the failed request was billed, where that was reported. `cause` is the sentence
    without its fix, in both languages. `retries` replaces the usual number.
    """

    def __init__(self, kind: Kind, model: Model, en: str, zh: str) -> None:
        super().__init__(en, zh)
        self.kind = kind
        self.model = model
        self.status: int | None = None
        self.said = ""
        self.window: int | None = None
        self.usage: Usage | None = None
        # The arguments of calls that were being written, which are billed although never shown.
        self.unshown = ""
        self.cause = (en.rstrip("."), zh.rstrip("。"))
        self.retries: int | None = None
        self.retry_after: float | None = None


def _failure(model: Model, en: str, zh: str, verdict: Verdict) -> ModelFailure:
    failure = ModelFailure(verdict.kind, model, f"{en}; {verdict.en}.", f"{zh}，{verdict.zh}。")
    failure.cause, failure.retries = (en, zh), verdict.retries
    return failure


def _host(model: Model) -> str:
    return model.id if model.provider.managed else model.provider.host


def duration(seconds: float) -> tuple[str, str]:
    for size, en, zh in ((86400, "days", "天"), (3600, "hours", "小时"), (60, "minutes", "分钟")):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {en}", f"{seconds / size:.0f} {zh}"
    number = f"{round(seconds, 1 if seconds < 2 else 0):g}"
    return f"{number} s", f"{number} 秒"


def refused(model: Model, status: int | None, body: object, headers: Mapping[str, str]) -> ModelFailure:
    complaint = complaints.read(model, status, body, headers)
    verdict, host, said = judge(model, complaint), _host(model), complaint.said
    if verdict.kind == "transient" and (complaint.retry_after or 0) > LONGEST_RETRY_AFTER:
        en, zh = duration(complaint.retry_after or 0)
        verdict = Verdict(
            "transient", f"resume in {en}, or choose another model", f"请 {zh}后继续，或换一个模型"
        )
    if status in (401, 403) and model.provider.key is None and not model.options.headers:
        problem = missing_key(model.provider)
        failure = ModelFailure("account", model, problem.en, problem.zh)
    elif status == 401:  # its explanation often quotes a part of the key
        failure = _failure(model, f"{host} refused the key (401)", f"{host} 拒绝了密钥（401）", verdict)
    elif status is None:
        en, zh = f"{host} reported an error while answering ({said})", f"{host} 在回答时报错（{said}）"
        failure = _failure(model, en, zh, verdict)
    else:
        failure = _failure(
            model, f"{host} answered {status} ({said})", f"{host} 返回 {status}（{said}）", verdict
        )
    failure.status, failure.said, failure.retry_after = complaint.status, said, complaint.retry_after
    failure.window = complaint.window if failure.kind == "overflow" else None
    return failure


def failed_midway(model: Model, body: object) -> ModelFailure:
    """For an error inside a successful response."""
    return refused(model, None, body, {})


def causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def unreachable(model: Model, error: BaseException) -> ModelFailure:
    import httpx2

    host, provider = _host(model), model.provider

    def came_from(*kinds: type[BaseException]) -> bool:
        return any(isinstance(cause, kinds) for cause in causes(error))

    if distrust := next((c for c in causes(error) if isinstance(c, ssl.SSLCertVerificationError)), None):
        said = str(getattr(distrust, "verify_message", distrust)).rstrip(".")  # the OS's verdicts have none
        verdict = Verdict(
            "refused",
            "check the address, or add its authority to your system or to SSL_CERT_FILE",
            "请检查地址，或将其颁发机构加入系统信任列表或 SSL_CERT_FILE",
        )
        en, zh = f"The certificate of {host} is not trusted", f"{host} 的证书不受信任"
        return _failure(model, f"{en} ({said})", f"{zh}（{said}）", verdict)
    if came_from(httpx2.ReadError, httpx2.WriteError, httpx2.RemoteProtocolError):
        return _failure(
            model, f"{host} closed the connection without answering", f"{host} 未作回答就断开了连接", PASSING
        )
    if any(isinstance(cause, httpx2.ProxyError) and str(cause).startswith("407") for cause in causes(error)):
        return refused(model, 407, "the proxy wants a sign-in", {})
    if provider.proxy:
        verdict = Verdict("transient", "check the address and the proxy", "请检查地址，并确认代理已启动")
        return _failure(model, f"Cannot reach {host} through the proxy", f"无法通过代理连接 {host}", verdict)
    if came_from(socket.gaierror):
        verdict = Verdict(
            "transient",
            "check the address and your network, or give the model fallback IP addresses",
            "请检查地址和网络，或为该模型填写备用 IP 地址",
        )
        return _failure(
            model, f"Cannot reach {host}, whose name does not resolve", f"无法解析 {host} 的域名", verdict
        )
    verdict = Verdict(
        "transient",
        "check the address and your network, and that the server is running",
        "请检查地址和网络，并确认服务已启动",
        FEW_RETRIES if provider.is_loopback else None,
    )
    return _failure(model, f"Cannot reach {host}", f"无法连接 {host}", verdict)


def stalled(model: Model, seconds: float) -> ModelFailure:
    verdict = Verdict(
        "transient",
        "resume, or raise the model's timeout",
        "请继续以重试，或调高该模型的超时时间",
        FEW_RETRIES,
    )
    en, zh = duration(seconds)
    return _failure(model, f"{model.id} was silent for {en}", f"{model.id} 已有 {zh}没有响应", verdict)


def held_back(model: Model) -> ModelFailure:
    id = model.provider.id
    return _failure(model, f"The rate limit of {id} is reached", f"已达到 {id} 的速率上限", PASSING)


def ended_early(model: Model) -> ModelFailure:
    host, verdict = _host(model), Verdict("transient", "resume to try again", "可继续以重试")
    return _failure(
        model, f"The answer from {host} broke off before its end", f"{host} 的回答中途断开", verdict
    )


def not_a_model(model: Model) -> ModelFailure:
    """Usually a wrong address, but a stream that is cut inside an event looks the same."""
    host, format = _host(model), model.provider.format
    verdict = Verdict(
        "transient",
        "check the address, which often ends in /v1",
        "请检查地址（通常以 /v1 结尾）",
        FEW_RETRIES,
    )
    return _failure(
        model, f"{host} did not answer in the {format} format", f"{host} 的响应不是 {format} 格式", verdict
    )


def cut_short(model: Model, reason: str) -> ModelFailure:
    if reason in ("length", "max_tokens", "max_output_tokens"):
        verdict = Verdict(
            "length",
            "resume, ask for less at a time, or raise the model's max_output",
            "请继续、减少单次请求的内容，或调高该模型的 max_output",
        )
    elif reason == "model_context_window_exceeded":
        verdict = TOO_LONG
    elif reason in ("content_filter", "refusal", "sensitive"):
        verdict = FILTERED
    else:
        verdict = Verdict("transient", "resume to try again", "可继续以重试", FEW_RETRIES)
    en, zh = f"{model.id} stopped before finishing ({reason})", f"{model.id} 未完成回答就停止了（{reason}）"
    return _failure(model, en, zh, verdict)


def empty(model: Model) -> ModelFailure:
    verdict = Verdict(
        "transient", "resume to try again, or choose another model", "可继续以重试，或换一个模型", FEW_RETRIES
    )
    return _failure(model, f"{model.id} gave an empty answer", f"{model.id} 给出了空回答", verdict)
