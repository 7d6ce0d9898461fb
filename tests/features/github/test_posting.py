"""Nothing is posted unless it was shown, and nothing is posted twice."""

import pytest

from deskhand.features.github import FEATURE
from deskhand.features.github.tools.sending import Sending
from support.mock_github import TOKEN, example
from support.mock_model import step
from support.programs import eventually

ON = {"number": "octo/app#7"}
BODY = 'It **breaks** on "中文" & <b>\n\n$(so) does this'
SHA = "6dcb09b5b57875f334f61aebed695e2e4193db5e"
ISSUE = {"title": "Crash", "body": BODY, "labels": ["bug"], "assignees": ["mona"]}
PULL = {"title": "Fix", "head": "fix/it", "body": BODY, "draft": True}
MERGE = {"sha": SHA, "merge_method": "squash", "commit_title": "Land it", "commit_message": BODY}
POSTS = [
    ("create_issue", {"repo": "octo/app", **ISSUE}, "issues", ISSUE),
    ("create_pull", {"repo": "octo/app", **PULL}, "pulls", PULL | {"base": "master"}),
    ("comment", ON | {"body": BODY}, "issues/7/comments", {"body": BODY}),
    ("label", ON | {"add": ["needs review"]}, "issues/7/labels", {"labels": ["needs review"]}),
    ("label", ON | {"remove": ["a/b?"]}, "issues/7/labels/a%2Fb%3F", None),
    ("close", ON | {"reason": "not_planned"}, "issues/7", {"state": "closed", "state_reason": "not_planned"}),
    ("close", ON | {"reopen": True}, "issues/7", {"state": "open"}),
    ("merge", ON | {"method": "squash", "title": "Land it", "message": BODY}, "pulls/7/merge", MERGE),
]
COMMENT = step("github_comment", **ON, body="Thanks")


def shown(transcript):
    (item,) = transcript[-1]["request"]["items"]
    (effect,) = item["effects"]
    assert (effect["kind"], item["undoable"]) == ("send", False)
    return "\n".join([*(line["value"] for line in effect["preview"]["lines"]), effect["preview"]["text"]])


def sent(transcript):
    return [words["en"] for result in transcript.results for words in result["sent"]]


@pytest.mark.parametrize(("name", "arguments", "path", "body"), POSTS)
def test_a_post_is_shown_whole_then_sent_once(desk, github, signed_in, name, arguments, path, body):
    asked = desk.run(step(f"github_{name}", **arguments))
    assert github.posts == []
    for key, value in (body or {"": "a/b?"}).items():
        assert (key if value is True else value[0] if isinstance(value, list) else value) in shown(asked)
    done = desk.answer(asked)
    assert [(post.path, post.body) for post in github.posts] == [(f"/repos/octo/app/{path}", body)]
    assert done.outcomes == ["ok"]
    assert "octo/app" in done.of("receipt")[0]["sent"][0]["en"]


def test_denial_plan_mode_and_auto_mode_post_nothing(desk, github, signed_in):
    posting = {tool.tool_name() for tool in FEATURE.toolset.load() if issubclass(tool, Sending)}
    assert posting == {f"github_{name}" for name, *_ in POSTS}
    assert desk.answer(desk.run(COMMENT), accept=False).outcomes == ["denied"]
    for mode in ("plan", "auto"):
        assert desk.run(COMMENT, {"text": "Done"}, mode=mode).outcomes == ["denied"]
    assert github.posts == []


def test_without_a_token_the_user_is_not_asked_in_vain(desk, github):
    assert "/connect github" in desk.run(COMMENT).results[0]["text"]


def test_a_grant_covers_one_deed_in_one_repository(desk, github, signed_in):
    desk.answer(desk.run(COMMENT), scope="always")
    assert desk.run(COMMENT, {"text": "Done"}).outcomes == ["ok"]
    assert desk.run(step("github_close", **ON)).status == "waiting"
    assert desk.run(step("github_comment", number="octo/other#7", body="Hi")).status == "waiting"


def test_a_merge_asks_again_when_the_head_has_moved(desk, github, signed_in):
    asked, pull = desk.run(step("github_merge", **ON)), example("pulls/get")
    pull["head"]["sha"] = "b" * 40
    github.answer("pulls/get", pull)
    again = desk.answer(asked, scope="always")
    assert (SHA in shown(asked), "b" * 40 in shown(again), github.posts) == (True, True, [])
    github.once("pulls/merge", 409, {"message": "Head branch was modified. Review and try the merge again."})
    refused = desk.answer(again)
    assert [post.body["sha"] for post in github.posts] == ["b" * 40]
    assert ("Head branch was modified" in refused.results[0]["text"], sent(refused)) == (True, [])
    assert "review what has changed" in desk.call("github_merge", **ON, sha=SHA)["text"]


@pytest.mark.parametrize("failure", ["drop", 502])
def test_a_post_of_unknown_fate_is_not_repeated_and_is_in_the_receipt(desk, github, signed_in, failure):
    github.once("issues/create-comment", failure)
    done = desk.answer(desk.run(COMMENT))
    assert "may have gone through" in done.results[0]["text"]
    assert (done.outcomes, sent(done), len(github.posts)) == (
        ["error"],
        ["Not confirmed: Comment on octo/app#7"],
        1,
    )


def test_a_post_is_not_carried_to_where_the_repository_has_moved(desk, github, signed_in):
    github.once(
        "issues/create-comment", 307, location=f"{github.url}/api/v3/repos/new/name/issues/7/comments"
    )
    done = desk.answer(desk.run(COMMENT))
    assert ("has moved" in done.results[0]["text"], sent(done), len(github.posts)) == (True, [], 1)


def test_a_change_that_half_succeeds_reports_that_half(desk, github, signed_in):
    github.once("issues/remove-label", 404, {"message": "Label does not exist"})
    done = desk.answer(desk.run(step("github_label", **ON, add=["bug"], remove=["new"])))
    assert (done.outcomes, sent(done)) == (["error"], ["Labelled octo/app#7: bug"])


def test_a_crash_in_mid_post_does_not_post_again(cli, model, github):
    cli("github", "login", input=TOKEN)
    cli("grant", "send", f"{github.url.removeprefix('http://')}/octo/app comment")
    github.once("issues/create-comment", "hang")
    model.script.append(COMMENT)
    process = cli.spawn("run", "Thank them")
    eventually(lambda: github.posts)
    process.kill()
    process.wait()
    assert cli.json("resume", cli.json("list")[0]["id"]).outcomes == ["unknown"]
    assert len(github.posts) == 1
