"""Health and sign-in."""

from fastapi import APIRouter, Request, Response

from deskhand.base.backend_file import proof
from deskhand.base.problems import Problem
from deskhand.protocol.shape import Shape
from deskhand.runtime.caller import Caller
from deskhand.server.gate import refusal
from deskhand.server.signin import SESSION_SECONDS, SignIn

router = APIRouter()

SPENT = Problem(
    "This sign-in link was used or has expired; run `deskhand link` for a new one.",
    "此登录链接已使用或已过期，请运行 `deskhand link` 获取新链接。",
)


class SignInCode(Shape):
    code: str


class SignInLink(Shape):
    link: str


@router.get("/health")
async def health(request: Request, challenge: str = "") -> dict[str, str]:
    sign_in: SignIn = request.app.state.sign_in
    return {"status": "ok"} | ({"proof": proof(sign_in.url, sign_in.token, challenge)} if challenge else {})


@router.post("/api/sign-in", status_code=204)
async def redeem_link(request: Request, body: SignInCode) -> Response:
    sign_in: SignIn = request.app.state.sign_in
    session = await sign_in.redeem(body.code)
    if session is None:
        return refusal(401, SPENT)
    response = Response(status_code=204)
    response.set_cookie(sign_in.cookie, session, max_age=SESSION_SECONDS, httponly=True, samesite="strict")
    return response


@router.post("/api/sign-in-links")
async def make_link(request: Request, caller: Caller) -> SignInLink:
    return SignInLink(link=request.app.state.sign_in.link(caller.account.id))
