def test_budgets_are_set_shown_and_removed(cli):
    assert "deskhand budget --run" in cli("budget").stderr
    shown = cli("budget", "--currency", "cny", "--run", "1.5", "--day", "70", "--day-tokens", "5000")
    assert [line.split() for line in shown.stdout.splitlines()[1:]] == [
        ["Per", "run", "¥1.50", "no", "limit"],
        ["Per", "day", "¥70.00", "5,000", "tokens"],
        ["Spent", "today", "¥0.00", "0", "tokens"],
        ["$1", "=", "¥7"],
    ]
    (budgets,) = cli.json("budget", "--day", "off")
    assert (budgets["run"]["money"], budgets["day"]) == (1.5, {"money": None, "tokens": 5000})
    assert cli("budget", "--day", "0").returncode == 2


def test_usage_and_receipts_are_in_the_chosen_currency(cli, server, model, home):
    assert "No model has been used" in cli("usage").stderr
    price = '[budget]\ncurrency = "CNY"\n[models."openai/mock".price]\ninput = 1000\noutput = 2000\n'
    home.settings.write_text(home.settings.read_text() + price)
    model.script += [{"text": "Done"}, {"text": "Done"}]
    assert "¥0.84" in cli("run", "Do it").stderr
    cli("run", "Do it", "--model", "via-chat/other")

    rows = {row["label"]["en"]: row for row in cli.json("usage", "--by", "tool")}
    assert [rows["Answers"][name] for name in ("cost", "currency", "unpriced_tokens")] == [0.84, "CNY", 110]
    _, priced, unpriced, total = cli("usage", "--by", "model").stdout.splitlines()
    assert priced.startswith("openai/mock")
    assert "¥" in priced
    assert total.startswith("Total")
    assert "unpriced" in unpriced
    assert "¥" not in unpriced
    assert "未定价" in cli("usage", "--days", "1", DESKHAND_LANGUAGE="zh").stdout
