import json

import pytest

from deskhand.base.problems import Conflict, Problem

SECRETIVE = """# mine
mode = "ask"

[providers.mine]
base_url = "https://me:hush/1@llm.test/v1?key=hush2"

[models."mine/big"]
headers = { X-Team = "hush3" }

[downloads]
github = "https://hush4@mirror.test"

[[rules]]
kind = "command"
pattern = "git push https://me:hush5@git.test"
action = "off"
"""
KEY = "provider/mine@llm.test"
PASSPHRASE = "correct horse 电池"


@pytest.fixture
def source(local, home):
    home.settings.write_text(SECRETIVE)
    local.wait(local.account.set_secret(KEY, "hush6"))
    return local


def export(local, **request):
    return local.call("POST", "/settings/export", request)["text"]


def preview(local, text, **request):
    return local.call("POST", "/settings/import", {"text": text, **request})


def take_in(local, text, **request):
    return preview(local, text, confirm=preview(local, text, **request)["digest"], **request)


def settings(local):
    return local.runs.installation.settings.read()


def test_no_secret_is_in_an_export_the_state_a_preview_or_the_audit_log(source, elsewhere):
    shown = [export(source), export(source, passphrase=PASSPHRASE), source.call("GET", "/settings")]
    shown += [take_in(elsewhere, SECRETIVE), take_in(elsewhere, "titles = false", how="replace")]
    shown += [elsewhere.call("GET", "/audit"), elsewhere.call("GET", "/settings/versions")]
    assert "hush" not in json.dumps(shown)
    assert 'base_url = "https://llm.test/v1"' in shown[0]


def test_secrets_travel_only_with_their_passphrase(source, elsewhere):
    text = export(source, passphrase=PASSPHRASE)
    assert take_in(elsewhere, text)["locked"]
    assert elsewhere.wait(elsewhere.account.secret(KEY)) is None
    with pytest.raises(Problem, match="passphrase does not open"):
        preview(elsewhere, text, passphrase="something else")
    assert take_in(elsewhere, text, passphrase=PASSPHRASE, how="replace")["secrets"] == [KEY]
    assert settings(elsewhere) == settings(source)
    assert elsewhere.wait(elsewhere.account.secret(KEY)) == "hush6"
    with pytest.raises(Problem, match="too short"):
        export(source, passphrase="")


@pytest.mark.parametrize("how", ["merge", "replace"])
def test_importing_ones_own_export_blanks_no_secret(source, home, how):
    assert take_in(source, export(source), how=how)["changes"] == []
    assert home.settings.read_text() == SECRETIVE


def test_merging_keeps_what_the_file_leaves_out_and_replacing_does_not(source, home):
    text = 'titles = false\n[[rules]]\nkind = "tool"\npattern = "shell"\naction = "ask"\n'
    preview(source, text)
    assert home.settings.read_text() == SECRETIVE
    take_in(source, text)
    assert (settings(source).mode, settings(source).titles, len(settings(source).rules)) == ("ask", False, 2)
    take_in(source, text, how="replace")
    assert (settings(source).mode, settings(source).providers, len(settings(source).rules)) == (
        "execute",
        {},
        1,
    )
    assert home.settings.read_text().startswith("# mine")


@pytest.mark.parametrize(
    ("before", "after", "caution"),
    [
        ("", 'mode = "auto"', "ask you less"),
        ("", 'mode = "plan"', None),
        ("", "second_opinion = false", "ask you less"),
        ("", 'rules = [{kind = "path", pattern = "/", action = "automatic"}]', "ask you less"),
        ("", 'rules = [{kind = "path", pattern = "/", action = "off"}]', None),
        ('rules = [{kind = "path", pattern = "/", action = "off"}]', "titles = true", "is removed"),
        ("", 'providers.openai.base_url = "https://other.test"', "different address"),
        ("", 'models."openai/a".addresses = ["203.0.113.7"]', "different address"),
        ('model = "openai/a"', 'model = "other/a"', "different provider"),
        ('model = "openai/a"', 'model = "openai/b"', None),
        ("", 'downloads.llama_server = "/tmp/x"', "chooses a program"),
        ("", 'downloads.github = "https://other.test"', "will come from"),
        ("", 'web.searxng_url = "https://other.test"', "searches will be sent"),
        ('sandbox.hidden_toolchains = ["/a"]', "titles = true", "reach more"),
        ('sandbox.container.network = "none"', "titles = true", "reach more"),
        ("", "sandbox.fake_ip_dns = true", "reach more"),
        ("budget.day.money = 5", "titles = true", "raised or removed"),
        ("budget.day.money = 5", "budget.day.money = 4", None),
        ('budget = {currency = "CNY", day.money = 5}', "budget.day.money = 5", "raised or removed"),
        ("", "undo.keep_days = 1", "Less can be undone"),
        ("", '[models."openai/a"]', None),
    ],
)
def test_a_preview_calls_out_what_loosens_safety_or_moves_an_address(local, home, before, after, caution):
    home.settings.write_text(before)
    (change,) = preview(local, after, how="replace")["changes"]
    assert caution in change["caution"]["en"] if caution else change["caution"] is None


def test_an_import_does_only_what_its_preview_showed(local, home):
    digest = preview(local, "titles = false", how="replace")["digest"]
    home.settings.write_text(SECRETIVE)
    with pytest.raises(Conflict, match="since the preview"):
        preview(local, "titles = false", how="replace", confirm=digest)
    assert home.settings.read_text() == SECRETIVE


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n<html>", "line 2"),
        ("\n\nmode = 1", "line 3: mode"),
        ("", "holds no settings"),
        ("a = " + "[" * 5000, "too large"),
        ("#" * 1_000_001, "over 1 MB"),
    ],
    ids=range(5),
)
def test_what_is_no_export_is_refused_with_the_reason(local, text, said):
    with pytest.raises(Problem, match=said):
        preview(local, text)


def test_the_command_line_imports_only_when_told_to(cli, server, work):
    (work / "in.toml").write_text('mode = "auto"', encoding="utf-16")
    shown = cli("config", "import", "in.toml")
    assert (shown.returncode, shown.stdout) == (3, "! mode: execute → auto  (Runs will ask you less.)\n")
    assert "auto" not in cli("config", "export").stdout
    assert cli("config", "import", "in.toml", "--yes").returncode == 0
    exported = cli("config", "export", "--secrets", input=PASSPHRASE).stdout
    assert 'mode = "auto"' in exported
    assert "secrets = " in exported
