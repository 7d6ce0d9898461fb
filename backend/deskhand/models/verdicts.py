"""What a provider's error means, and what to do about it. Statuses alone mislead, so its words come first."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deskhand.models.complaints import Complaint
from deskhand.models.providers import Model

if TYPE_CHECKING:
    from deskhand.models.failures import Kind

# A complaint's codes are in angle brackets.
NO_CREDIT = (
    r"insufficient_quota|insufficient (account )?(balance|credits)|credit balance is too low|<arrearage>"
    r"|exceeded_current_quota|billing_hard_limit|billing_not_active|<1113>|余额不足"
)
BAD_KEY = r"api key not valid|api key expired|valid api key|api_key_invalid|<invalid_api_key>"
THROTTLED = (
    r"rate[ _-]?limit|per (min|sec|hour|day)|\b[tr]p[md]\b|throttl|too many tokens, please wait|#token-limit"
)
OVERFLOW = (
    r"context[_ ]length[_ ]exceeded|context_window_exceeded|exceeds? (the )?(available |model's )?context"
    r"|(prompt|input) (is )?too long|input token count|maximum (context|prompt|model) length"
    r"|exceeded model token limit|range of input length|<1261>|(greater|longer) than the context length"
    r"|context size has been exceeded|context length of only|reduce the length of the messages"
)
MODERATED = (
    r"<1301>|content[_ ](filter|policy|management policy)|data_?inspection_?failed|content exists risk"
    r"|requires moderation|was flagged|considered high risk"
)
NO_IMAGES = (
    r"support (for )?(image|vision|multi-?modal)|(images?|vision|image[_ ](inputs?|url|content))['`\"]? "
    r"(is |are )?(not|only) (supported|enabled)|unknown variant .image_url|not a (multi-?modal|vision|vlm)"
    r"|missing data required for image input|at most 0 image|不支持(图片|图像)"
)
NO_TOOLS = r"not support (tools|tool use|function call)|found that support tool use"


@dataclass(frozen=True)
class Verdict:
    """`en` and `zh` are the fix. `retries` replaces the usual number."""

    kind: "Kind"
    en: str
    zh: str
    retries: int | None = None


TOO_LONG = Verdict(
    "overflow",
    "compact the conversation, or choose a model with a larger context window",
    "请压缩对话，或换用上下文窗口更大的模型",
)
FILTERED = Verdict(
    "refused",
    "its content filter objects, so reword or delete the message, or choose another model",
    "内容未通过审核，请改写或删除该消息，或换一个模型",
)
PASSING = Verdict("transient", "resume in a moment", "请稍后继续")
# Most limits are counted by the minute, which the usual retries would not outlast.
RATE_LIMITED = Verdict(
    "transient",
    "resume in a minute, or lower the provider's requests_per_minute",
    "请一分钟后继续，或调低该服务商的 requests_per_minute",
    retries=8,
)


def judge(model: Model, complaint: Complaint) -> Verdict:
    return _account(model, complaint) or _limit(complaint) or _request(complaint) or _status(model, complaint)


def _account(model: Model, complaint: Complaint) -> Verdict | None:
    text, provider = complaint.text, model.provider
    if complaint.status == 401 or re.search(BAD_KEY, text):
        if variable := provider.key_variable:
            return Verdict("account", f"correct {variable}", f"请更正 {variable}")
        return Verdict("account", "correct the key in the app's settings", "请更正应用设置中的密钥")
    if found := re.search(r"fewer max_tokens.*can only afford (\d+)", text):
        return Verdict(
            "account",
            f"add credit, or set the model's max_output to at most {found[1]}",
            f"请充值，或将该模型的 max_output 设为不超过 {found[1]}",
        )
    if "<1113>" in text and "/api/paas/" in provider.base_url:
        plan = f"https://{provider.host}/api/coding/paas/v4"
        return Verdict(
            "account",
            f"add credit, or for a Coding Plan key set the address to {plan}",
            f"请充值；若使用编程套餐的密钥，请将地址改为 {plan}",
        )
    # DashScope calls its limit on tokens a minute insufficient_quota too, and only its link differs.
    if complaint.status == 402 or (re.search(NO_CREDIT, text) and "#token-limit" not in text):
        return Verdict("account", "add credit to the account", "请为账户充值")
    return None


def _limit(complaint: Complaint) -> Verdict | None:
    text = complaint.text
    if complaint.status != 429 and not re.search(THROTTLED, text):
        return None
    if "request too large" in text:
        return Verdict(
            "refused",
            "compact the conversation, or raise the account's limit on tokens a minute",
            "请压缩对话，或提高账户的每分钟 token 限额",
        )
    if re.search("per-?day", text):
        return Verdict(
            "transient",
            "the day's quota is used up, so resume tomorrow or choose another model",
            "今日额度已用完，请明天继续，或换一个模型",
            retries=0,
        )
    return RATE_LIMITED


def _request(complaint: Complaint) -> Verdict | None:
    text = complaint.text
    if re.search(OVERFLOW, text):
        return TOO_LONG
    if re.search(MODERATED, text):
        return FILTERED
    if re.search(NO_IMAGES, text):
        return Verdict(
            "images",
            "choose a model that takes images, or set a vision model",
            "请换用支持图片的模型，或设置视觉模型",
        )
    if "--enable-auto-tool-choice" in text or "--tool-call-parser" in text:
        return Verdict(
            "refused",
            "start vLLM with --enable-auto-tool-choice and the model's --tool-call-parser",
            "请在启动 vLLM 时加上 --enable-auto-tool-choice 和该模型对应的 --tool-call-parser",
        )
    if "--jinja" in text:
        return Verdict("refused", "start llama-server with --jinja", "请在启动 llama-server 时加上 --jinja")
    if re.search(NO_TOOLS, text):
        return Verdict("refused", "choose a model that can call tools", "请换用支持工具调用的模型")
    return None


def _status(model: Model, complaint: Complaint) -> Verdict:
    match complaint.status:
        case 413:  # too many bytes rather than tokens, but dropping old images and outputs cures both
            return Verdict("overflow", "compact the conversation, or attach less", "请压缩对话，或减少附件")
        case 403:
            return Verdict("refused", "check what the key may use", "请检查该密钥的权限")
        case 404 | 405:
            return Verdict(
                "refused",
                f"check the model name {model.name} and the address",
                f"请检查模型名 {model.name} 和地址",
            )
        case 407:
            return Verdict("refused", "check the proxy's user name and password", "请检查代理的用户名和密码")
        case int(status) if status < 400:
            return Verdict("refused", "check the address, which has moved", "该地址已被重定向，请检查地址")
        case int(status) if status < 500 and status not in (408, 409, 425, 499):
            return Verdict("refused", "try another model or a new conversation", "请换一个模型或新建对话")
        case _:
            return PASSING
