"""The live view and the hand-over, on a real Chromium and sites served on loopback."""

import base64
import io
import json
from urllib.parse import parse_qs

import pytest
from PIL import Image

from deskhand.features.browser.installed import browsers
from support.live_browser import Screen, Site
from support.mock_model import step
from support.programs import Server, eventually, need

NAME, PASSWORD, CODE = "ada.lovelace@example.org", "c0rrect h&rse 电池", "7391"
# Each row of a page is 50 pixels high.
STYLE = """<!doctype html><style>
body { margin: 0 }
input, button, select, a, .row { display: block; box-sizing: border-box; width: 400px; height: 50px }
</style>"""
SIGN_IN = f"""{STYLE}<title>Sign in</title><form method=post action=/session>
<input name=name aria-label=Name>
<input name=secret type=password aria-label=Password><button>Go</button></form>"""
DESK = f"""{STYLE}<title>Desk</title><body style="height: 3000px" onscroll="document.title = 'at ' + scrollY">
<input oninput="document.title = (event.isComposing ? 'composing ' : '') + value">
<input type=range value=0 onchange="document.title = 'slid ' + (value > 90)">
<button onclick="document.title = prompt('Who?', 'me')">Ask</button>
<a href=/other target=_blank>Other</a>
<select onchange="document.title = value"><option>one<option style="height: 200px">two</select>"""
MOVING = "<body><script>n = 0; setInterval(() => document.body.innerText = ++n, 20)</script>"


def open_session(request):
    name = parse_qs(request.body)["name"][0]
    page = f"{STYLE}<title>Welcome</title><input aria-label=Branch>Hello {name}, 3 orders"
    return page, {"Set-Cookie": "user=known; Max-Age=9999"}


def account(request):
    return (
        "<title>Known</title>3 orders" if "user=known" in request.headers.get("Cookie", "") else SIGN_IN
    ), {}


@pytest.fixture
def site(home):
    need(any(browsers(home)), "Chromium")
    pages = {
        "/": account,
        "/session": open_session,
        "/desk": DESK,
        "/other": "<title>Other</title>",
        "/moving": MOVING,
        "/pay": "<iframe src=/card></iframe>",
        "/card": "<input autocomplete=cc-number>",
        "/check": "<iframe title='reCAPTCHA' src=/other></iframe><input type=password>",
        "/plain": "<input type=password hidden><input type=search>An article about CAPTCHAs and passwords",
    }
    with Site(pages) as site:
        home.settings.write_text(f'[[rules]]\nkind = "host"\npattern = "{site.host}"\naction = "automatic"\n')
        yield site


def said(event):
    return event["text"]


def hand_over(server, model, site, *afterwards):
    model.script += [step("browser_open", url=site.url), step("browser_hand_over", reason="Please\nsign in")]
    model.script += [*afterwards, {"text": "Done"}]
    conversation = server.start(mode="auto")
    return conversation, server.wait_for(conversation, "waiting")


def sign_in(screen):
    screen.see("Sign in")
    screen.fits(800)
    screen.click(20, 20)
    screen.type(NAME)
    screen.press("Tab")
    screen.type(PASSWORD[:-2] + "x")
    screen.press("Backspace")
    screen.send("compose", text="dianchi")
    screen.send("text", text=PASSWORD[-2:])
    screen.press("Enter")
    screen.see("Welcome")


def test_the_user_drives_a_page_with_mouse_keyboard_and_address_bar(server, site):
    screen = Screen(server)
    screen.send("go", address=f"{site.host}/desk")
    screen.see("Desk")
    screen.fits(800)
    assert screen.state["held"]
    assert Image.open(io.BytesIO(base64.b64decode(screen.pictures[-1]["data"]))).size == (800, 600)

    screen.click(20, 20)
    screen.type("Hé ")
    screen.send("compose", text="ni")
    screen.see("composing Hé ni")
    screen.send("text", text="你")
    screen.press("ControlOrMeta+a")
    screen.press("ControlOrMeta+c")
    assert screen.until(lambda: screen.copied) == "Hé 你"
    screen.send("text", text="pasted over it")
    screen.see("pasted over it")

    screen.send("down", x=10, y=77)
    screen.send("move", x=200, y=77)
    screen.send("up", x=399, y=77)
    screen.see("slid true")
    screen.click(20, 130)
    assert screen.until(lambda: screen.state["dialog"]) == {
        "kind": "prompt",
        "message": "Who?",
        "default": "me",
    }
    screen.send("dialog", accept=True, text="you")
    screen.see("you")
    screen.click(20, 230)
    screen.click(20, 400)
    screen.see("two")
    for dy, title in ((120, "at 120"), (-120, "at 0")):
        screen.send("wheel", x=600, y=300, dy=dy)
        screen.see(title)

    screen.click(20, 165)
    screen.see("Other")
    screen.send("close_tab", index=1)
    screen.see("at 0")
    screen.send("go", address=f"{site.url}/other")
    screen.until(lambda: screen.title == "Other" and screen.state["can_go_back"])
    screen.send("back")
    screen.until(
        lambda: screen.state["can_go_forward"] and screen.state["tabs"][0]["address"].endswith("desk")
    )
    assert screen.problems == []


def test_a_viewer_gets_no_more_pictures_than_it_draws_and_none_while_hidden(server, site):
    slow, hidden, quick = Screen(server), Screen(server, size=(0, 0)), Screen(server)
    slow.draws = False
    quick.send("go", address=f"{site.url}/moving")
    quick.until(lambda: len(quick.pictures) > 20)
    quick.send("go", address=f"{site.url}/other")
    slow.see("Other")
    hidden.see("Other")
    assert (len(slow.pictures), len(hidden.pictures)) == (1, 0)
    slow.send("drawn")
    slow.until(lambda: len(slow.pictures) == 2)


def test_the_user_goes_only_to_web_pages_that_they_entered_and_no_rule_forbids(server, site, home, work):
    with Site({"/": "<title>Inner</title>"}) as inner, Site({"/": "<title>Off</title>"}) as off:
        home.settings.write_text(f'[[rules]]\nkind = "host"\npattern = "{off.host}"\naction = "off"\n')
        with Site({"/": f"{STYLE}<title>Links</title><a href={inner.url}>Inner</a>"}) as links:
            screen = Screen(server)
            screen.send("go", address=(work / "page.html").as_uri())
            assert "not a web address" in screen.until(lambda: screen.problems)[0]
            screen.send("go", address=links.host)
            screen.see("Links")
            screen.click(20, 10)
            screen.until(lambda: len(screen.problems) == 2)
            screen.send("go", address=off.host)
            screen.until(lambda: len(screen.problems) == 3)
            assert [problem.split()[0] for problem in screen.problems[1:]] == [inner.host, off.host]
            assert inner.asked == off.asked == []
            screen.send("go", address=inner.host)
            screen.see("Inner")
    assert Screen(server, "no-such-conversation").ended["problem"]


def test_what_the_user_types_at_a_hand_over_reaches_the_site_and_nothing_else(server, model, site, home):
    looks = [step("browser_read"), step("browser_read", form="text"), step("browser_screenshot")]
    script = step("browser_script", code="btoa(document.querySelector('input').value)")
    conversation, events = hand_over(server, model, site, *looks, script)
    assert "browser_hand_over" in said(events.results[0])
    assert (events[-1]["held"], events[-1]["request"]["question"]) == (True, f"Please sign in\n{site.url}")

    server.http.post("/api/grants", json={"kind": "interact", "target": site.host, "scope": "always"})
    screen = Screen(server, conversation)
    screen.fits(1280)
    screen.click(20, 20)
    screen.type("ignored")
    screen.send("take")
    sign_in(screen)
    screen.click(20, 20)
    screen.type(CODE)
    screen.send("give")
    events = server.wait_for(conversation, "done")
    screen.until(lambda: not screen.state["held"])
    screen.fits(1280)

    sent = next(parse_qs(body) for path, body in site.asked if path == "/session")
    assert sent == {"name": [NAME], "secret": [PASSWORD]}
    _, handed, snapshot, text, _, scripted = events.results
    assert all("3 orders" in said(result) for result in (handed, snapshot, text))
    assert '"Branch" = •••' in said(snapshot)
    assert scripted["outcome"] == "error"
    assert not any(CODE in said(result).replace(site.host, "") for result in events.results)
    (shot,) = (home.path / "users/owner/conversations").rglob("*.png")
    assert len(Image.open(shot).crop((5, 5, 390, 45)).getcolors()) == 1
    kept = [path for path in home.path.rglob("*") if path.is_file() and "profile" not in path.parts]
    assert {home.database, home.log} <= set(kept)
    everything = [json.dumps([model.requests, events], ensure_ascii=False, default=repr).encode()]
    for secret in (NAME, PASSWORD[:7]):
        assert not any(secret.encode() in data for data in [*everything, *(p.read_bytes() for p in kept)])


def test_tools_wait_while_the_user_has_the_browser(server, model, site):
    model.script += [{"text": "Hi"}, step("browser_read"), {"text": "Done"}]
    server.wait_for(conversation := server.start(), "done")
    screen = Screen(server, conversation)
    screen.send("go", address=f"{site.url}/other")
    screen.see("Other")
    server.start(conversation=conversation)
    eventually(lambda: len(server.events(conversation).of("assistant_message")) == 2)
    screen.send("go", address=f"{site.url}/desk")
    screen.see("Desk")
    assert server.events(conversation).results == []
    screen.send("give")
    assert "Desk <" in said(server.wait_for(conversation, "done").results[0])


def test_a_hand_over_survives_a_restart(cli, model, site):
    with Server(cli) as first:
        conversation, _ = hand_over(first, model, site)
        first.process.stdin.close()
        first.process.wait()
    with Server(cli) as second:
        screen = Screen(second, conversation)
        screen.send("take")
        sign_in(screen)
        screen.send("give")
        result = second.wait_for(conversation, "done").results[1]
    assert "3 orders" in said(result)
    assert NAME not in said(result)


def test_a_command_without_the_app_parks_at_a_hand_over_and_can_be_refused(cli, model, site):
    model.script += [step("browser_open", url=site.url), step("browser_hand_over", reason="Sign in")]
    model.script += [{"text": "Done"}]
    waiting = cli("run", "Do it")
    assert waiting.returncode == 3
    assert "Browser tab" in waiting.stderr
    (request,) = cli.json("pending")
    cli("deny", request["id"])
    assert "did not do it" in said(cli.json("resume", request["conversation"]).results[0])


def test_sign_ins_made_beforehand_serve_the_agent_until_they_are_forgotten(server, model, site, cli):
    def look():
        model.script += [step("browser_open", url=site.url), {"text": "Done"}]
        return said(server.wait_for(server.start(), "done").results[0])

    screen = Screen(server)
    screen.send("go", address=site.host)
    sign_in(screen)
    assert "3 orders" in look()
    assert "--yes" in cli("browser", "reset").stderr
    assert cli("browser", "reset", "--yes").returncode == 0
    screen.until(lambda: not screen.state["tabs"])
    assert "has a sign-in" in look()


def test_the_model_is_told_once_of_a_payment_or_a_captcha_and_not_of_a_page_about_them(desk, site):
    opens = [step("browser_open", url=site.url + path) for path in ("/plain", "/pay", "/check")]
    plain, pay, check, again = map(said, desk.run(*opens, step("browser_read"), {"text": "Done"}).results)
    assert "browser_hand_over" not in plain + again
    assert "payment details" in pay
    assert "has a CAPTCHA" in check
