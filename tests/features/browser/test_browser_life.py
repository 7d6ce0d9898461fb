"""The browser's processes and profile."""

import asyncio
import os

import psutil
import pytest

from deskhand.features.browser import session
from support.browsing import Browsing, Site, browser_processes
from support.mock_model import step
from support.programs import eventually, is_running, posix_only, read_until


@pytest.fixture
def site():
    with Site() as site:
        site.pages["/in"] = (200, {"Set-Cookie": "user=ada"}, b"Signed in")
        site.pages["/"] = lambda request: f"Hello {request.headers['Cookie']}"
        yield site


@pytest.fixture
def browse(desk, site):
    browsing = Browsing(desk)
    browsing.grant(site.name)
    return browsing


@posix_only
def test_a_run_survives_a_crash_of_the_browser_and_of_its_driver(browse, site, desk):
    def killing(name):
        def page(_):
            for process in browser_processes():
                if name in process.exe() and "--type=" not in " ".join(process.cmdline()):
                    process.kill()
            return "Too late"

        return page

    site.pages |= {"/chrom": killing("chrom"), "/node": killing("node")}
    paths = ("/", "/chrom", "/", "/node", "/")
    transcript = desk.run(*(step("browser_open", url=site.url + path) for path in paths), {"text": "Done"})
    assert transcript.status == "done"
    assert ["Hello" in result["text"] for result in transcript.results] == [True, False, True, False, True]
    assert ["crashed" in result["text"] for result in transcript.results] == [False, True, False, True, False]


def test_an_idle_browser_is_closed_and_keeps_its_sign_ins(browse, site, monkeypatch, home):
    monkeypatch.setattr(session, "IDLE_SECONDS", 0.5)
    browse("open", url=f"{site.url}/in")
    browse.desk.local.wait(asyncio.to_thread(eventually, lambda: not browser_processes()))
    assert f"browser_open {site.url}/in again" in browse("read", outcome="error")
    assert "Hello user=ada" in browse("open", url=site.url)
    assert os.name == "nt" or (home.path / "users/owner/browser").stat().st_mode & 0o077 == 0


@posix_only
def test_a_second_process_browses_without_sign_ins_and_killing_it_leaves_no_browser(browse, site, cli, model):
    browse("open", url=f"{site.url}/in")
    model.script += [step("browser_open", url=site.url), {"hang": True, "text": "Thinking"}]
    child = cli.spawn("run", "--json", "Do it")
    told = read_until(child, lambda event: event["type"] == "tool_finished")[-1]["text"]
    assert "no sign-ins" in told
    assert "Hello None" in told
    processes = browser_processes(child.pid)
    assert len(processes) > 2
    assert not [c for p in processes for c in p.net_connections() if c.status == psutil.CONN_LISTEN]
    child.kill()
    eventually(lambda: not any(is_running(process.pid) for process in processes))


def test_tools_wait_while_the_user_has_the_page_and_never_tell_what_was_typed(browse, site, desk):
    site.pages["/form"] = "<input aria-label=Account><input aria-label=Town value=Oslo>"
    browse("open", url=f"{site.url}/form")
    window = session.window_of(desk.local.runs.scope(desk.local.account, None), browse.conversation)

    async def as_the_user():
        while len(desk.model.script) != 1:
            await asyncio.sleep(0.01)
        await window.current.page.get_by_label("Account").fill("ada")
        window.release()

    async def take_over():
        window.hold()
        return asyncio.create_task(as_the_user())

    user = desk.local.wait(take_over())
    told = browse("read")
    assert user.done()
    assert '"Account" = •••' in told
    assert '"Town" = "Oslo"' in told
    assert "handed it back" in told
