"""Telling the user what is being waited for."""

from deskhand.models.failures import ModelFailure, duration
from deskhand.models.providers import Model
from deskhand.protocol.events import ModelDelayed
from deskhand.protocol.shape import Words


def _delay(model: Model, next: Model, seconds: float, en: str, zh: str) -> ModelDelayed:
    return ModelDelayed(model=model.id, next=next.id, seconds=round(seconds, 3), reason=Words(en=en, zh=zh))


def retrying(failure: ModelFailure, seconds: float, retry: int, retries: int) -> ModelDelayed:
    (en, zh), (wait_en, wait_zh) = failure.cause, duration(seconds)
    return _delay(
        failure.model,
        failure.model,
        seconds,
        f"{en}; trying again in {wait_en} ({retry} of {retries}).",
        f"{zh}，{wait_zh}后重试（第 {retry} 次，共 {retries} 次）。",
    )


def falling_back(failure: ModelFailure, next: Model) -> ModelDelayed:
    en, zh = failure.cause
    return _delay(failure.model, next, 0, f"{en}; asking {next.id} instead.", f"{zh}，改用 {next.id}。")


def rate_limited(model: Model, seconds: float) -> ModelDelayed:
    id, (en, zh) = model.provider.id, duration(seconds)
    return _delay(
        model,
        model,
        seconds,
        f"Waiting {en} to stay within the rate limit of {id}.",
        f"为遵守 {id} 的速率限制，等待 {zh}。",
    )


def silent(model: Model, seconds: float, left: float) -> ModelDelayed:
    (en, zh), (left_en, left_zh) = duration(seconds), duration(left)
    return _delay(
        model,
        model,
        left,
        f"{model.id} has sent nothing for {en} and may be reading or thinking; waiting up to {left_en} more.",
        f"{model.id} 已有 {zh}没有输出，可能仍在读取或思考，最多再等 {left_zh}。",
    )
