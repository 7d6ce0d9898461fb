"""Every failure leaves the server in one shape: a problem, in both languages."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from deskhand.base.logs import as_problem
from deskhand.base.problems import Conflict, NotFound, Problem
from deskhand.base.text import storable
from deskhand.server.gate import refusal

STATUSES: dict[type[Problem], int] = {NotFound: 404, Conflict: 409}


def invalid(errors: Sequence[Mapping[str, Any]]) -> Problem:
    """Never quotes the input, which may be a key."""
    fault = storable(f"{'.'.join(map(str, errors[0]['loc'])) or 'body'}: {errors[0]['msg']}")
    return Problem(
        f"The request is not valid ({fault}); see /openapi.json.",
        f"请求无效（{fault}），请参阅 /openapi.json。",
    )


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return refusal(422, invalid(error.errors()))
    if isinstance(error, HTTPException):
        problem = Problem(f"{error.detail}; see /openapi.json.", f"{error.detail}，请参阅 /openapi.json。")
        response = refusal(error.status_code, problem)
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, Problem):
        return refusal(STATUSES.get(type(error), 400), error)
    return refusal(500, as_problem(error, request.app.state.runs.installation.home))


def add_refusals(api: FastAPI) -> None:
    for kind in (Problem, RequestValidationError, HTTPException, Exception):
        api.add_exception_handler(kind, _refuse)
