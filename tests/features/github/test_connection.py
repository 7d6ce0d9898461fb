"""Signing in, where the token may go, and throttling."""

import json
import os
import time

import pytest

from deskhand.base.problems import Problem
from deskhand.base.settings import Settings
from deskhand.features.github.site import Site
from deskhand.features.settings.changes import changes
from deskhand.protocol.github import GitHubSettings
from support.mock_github import CLIENT_ID, CODE, TOKEN, example
from support.mock_model import step
from support.programs import DESKHAND, posix_only

LABELS, LIST = "issues/list-labels-for-repo", {"repo": "octo/app", "what": "labels"}


def configure(desk, **settings):
    return desk.local.call("PUT", "/github/settings", settings)


def test_a_token_is_checked_kept_sealed_and_forgotten(cli, github, home):
    for typed, fault in (
        ("wrong-token", "does not accept"),
        ("令牌 x", "not a GitHub token"),
        ("", "No token"),
    ):
        refused = cli("github", "login", input=typed)
        assert (refused.returncode, fault in refused.stderr) == (1, True)
    assert "Not signed in" in cli("github", "status").stdout
    assert "as octocat" in cli("github", "login", input=f" {TOKEN}\n").stdout
    (status,) = cli.json("github", "status")
    assert (status["login"], status["limits"][0]["limit"]) == ("octocat", 5000)
    assert not any(TOKEN.encode() in path.read_bytes() for path in home.path.rglob("*") if path.is_file())
    variables = {"GH_TOKEN": TOKEN, "GITHUB_SERVER_URL": github.url}
    assert "GH_TOKEN still signs you in" in cli("github", "logout", **variables).stderr
    assert "from GH_TOKEN" in cli("github", **variables).stdout
    assert "Not signed in" in cli("github").stdout


def test_device_sign_in_waits_for_the_user(cli, github, home):
    assert "github.client_id" in cli("github", "login", "--device").stderr
    home.settings.write_text(f'{home.settings.read_text()}client_id = "{CLIENT_ID}"\n')
    github.polls += [{"error": "authorization_pending"}, {"error": "slow_down", "interval": 0}]
    done = cli("github", "login", "--device")
    assert f"Open {github.url}/login/device and enter {CODE}" in done.stderr
    assert ("as octocat" in done.stdout, github.polls) == (True, [])


@pytest.mark.parametrize(("error", "told"), [("access_denied", "declined"), ("expired_token", "expired")])
def test_a_device_sign_in_that_fails_says_why(desk, github, error, told):
    configure(desk, url=github.url, client_id="mistyped")
    with pytest.raises(Problem, match="client id"):
        desk.local.call("POST", "/github/device", {})
    configure(desk, url=github.url, client_id=CLIENT_ID)
    github.polls.append({"error": error})
    desk.local.call("POST", "/github/device", {})
    state = desk.local.call("GET", "/github?wait=30")
    assert (told in state["device"]["problem"]["en"], state["saved"]) == (True, False)
    assert "secret-device-code" not in json.dumps(state)


def test_an_apps_token_on_a_server_without_throttling_is_accepted(desk, github):
    github.once("users/get-authenticated", 403, {"message": "Resource not accessible by integration"})
    github.once("rate-limit/get", 404, {"message": "Rate limiting is not enabled."})
    standing = desk.local.call("PUT", "/github/token", {"token": TOKEN})
    assert (standing["saved"], standing["login"], standing["limits"]) == (True, None, [])


@pytest.mark.parametrize(
    ("typed", "api"),
    [
        ("", "https://api.github.com"),
        ("https://api.github.com/", "https://api.github.com"),
        ("Acme.ghe.com", "https://api.acme.ghe.com"),
        ("https://git.acme.example:8443/api/v3/", "https://git.acme.example:8443/api/v3"),
    ],
)
def test_each_kind_of_site_has_its_api(typed, api):
    assert Site(GitHubSettings(url=typed).url).api == api


def test_an_address_that_would_expose_the_token_is_refused(desk, github):
    for url in ("http://git.acme.example", "https://me@git.acme.example", "https://github.com/octo"):
        with pytest.raises(Problem, match="https:// address"):
            configure(desk, url=url)


def test_a_change_of_address_or_app_comes_with_a_caution():
    found = changes(Settings(), Settings(github={"url": "git.acme.example", "client_id": "x"}))
    assert [change.key for change in found if change.caution] == ["github.url", "github.client_id"]


def test_a_token_stays_with_its_site(desk, github, elsewhere, signed_in, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "meant-for-github.com")
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", TOKEN)
    assert Site("https://github.com").variable(os.environ) == "GITHUB_TOKEN"
    configure(desk, url=elsewhere.url)
    desk.call("github_list", **LIST)
    monkeypatch.setenv("GH_HOST", elsewhere.url.removeprefix("http://"))
    desk.call("github_list", **LIST)
    assert [request.token for request in elsewhere.requests] == [None, TOKEN]


def test_redirects_and_links_are_followed_only_within_the_site(desk, github, elsewhere, signed_in):
    path = "/api/v3/repos/new/name/labels"
    github.once(LABELS, 301, location=github.url + path)
    assert "bug" in desk.call("github_list", **LIST)["text"]
    assert github.requests[-1].token == TOKEN
    github.once(LABELS, 302, location=elsewhere.url + path)
    assert "not followed" in desk.call("github_list", **LIST)["text"]
    github.once(LABELS, 200, example(LABELS), link=f'<{elsewhere.url}{path}>; rel="next"')
    assert "bug" in desk.call("github_list", **LIST)["text"]
    assert elsewhere.requests == []


def test_the_token_reaches_neither_the_sandbox_nor_the_model(desk, github, sandboxed, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    monkeypatch.setenv("GITHUB_SERVER_URL", github.url)
    github.once(LABELS, 400, {"message": f"Cannot parse {TOKEN}"})
    transcript = desk.run(step("github_list", **LIST), step("shell", command="env"))
    assert (transcript.outcomes, github.requests[0].token) == (["error", "ok"], TOKEN)
    assert TOKEN not in json.dumps([transcript, desk.model.requests])


def test_a_short_wait_is_obeyed_but_not_for_ever(desk, github):
    github.once(LABELS, 403, {"message": "secondary rate limit"}, retry_after=0)
    assert "bug" in desk.call("github_list", **LIST)["text"]
    for _ in range(3):
        github.once(LABELS, 429, retry_after=0)
    assert "rate limit is reached" in desk.call("github_list", **LIST)["text"]
    assert len(github.requests) == 5


def test_a_wait_of_no_stated_length_is_a_minute_and_can_be_stopped(desk, github):
    github.once(LABELS, 403, {"message": "You have exceeded a secondary rate limit."})
    waiting = desk.run(step("github_list", **LIST), until=lambda frame: "wait 60 s" in str(frame))
    assert (desk.stop(waiting).status, len(github.requests)) == ("stopped", 1)


def test_a_long_wait_is_reported_with_its_end(desk, github):
    reset = (int(time.time()) // 60 + 30) * 60 - 30
    github.once(LABELS, 403, {"message": "API rate limit"}, x_ratelimit_remaining=0, x_ratelimit_reset=reset)
    text = desk.call("github_list", **LIST)["text"]
    assert f"try again at {time.strftime('%H:%M', time.localtime(reset + 30))}" in text
    assert ("higher limit" in text, len(github.requests)) == (True, 1)


def test_other_failures_name_their_fix(desk, github, signed_in, monkeypatch):
    monkeypatch.setattr("deskhand.features.github.wire.LARGEST", 2**20)
    github.once(LABELS, 403, {"message": "Not accessible"}, x_accepted_github_permissions="issues=read")
    github.once(LABELS, 200, b"<html>Sign in to the hotel's network")
    github.once(LABELS, 200, bytes(2**21))
    for fix in ("permission issues=read", "does not answer as GitHub does", "over 1 MB"):
        assert fix in desk.call("github_list", **LIST)["text"]


@posix_only
def test_the_chat_connects_and_disconnects(cli, github):
    import pexpect

    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(
        DESKHAND[0], DESKHAND[1:], cwd=cli.work, env=environment, encoding="utf-8", timeout=60
    )
    cli.callback(child.close, force=True)
    for prompt, typed, told in [
        ("›", "/connect nowhere", "after /connect: github"),
        ("›", "/connect github", "/settings/tokens"),
        ("Token:", TOKEN, "as octocat"),
        ("›", "/disconnect github", "keeps no GitHub token"),
        ("›", "/no-such:command.v2", "There is no command"),
    ]:
        child.expect_exact(prompt)
        child.send(f"{typed}\r")
        child.expect_exact(told)
        assert TOKEN not in child.before
