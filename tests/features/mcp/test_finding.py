"""After a miss, the result of `find_tools` is enough for the next call to succeed."""

import json

import pytest


@pytest.fixture(autouse=True)
def ledger(servers, small):
    small.offer(*({"name": f"zap_{n}", "description": "Handles a ledger."} for n in range(300)))
    servers.write(small=small.entry())
    servers("POST", "/small/start")


def search(desk, query):
    lines = desk.call("find_tools", query=query)["text"].split("\n")
    found = [json.loads(line)["name"] for line in lines if line.startswith("{")]
    return found, "\n".join(line for line in lines[1:] if not line.startswith("{"))


def test_a_weak_match_names_a_bounded_number_of_the_servers_other_tools(desk):
    found, rest = search(desk, "frobnicate the quuxes in the ledger")
    assert (len(found), "small__zap_20" in found, "small__zap_20," in rest) == (5, False, True)
    assert len(rest) < 1500
    assert search(desk, "small__zap_20")[0][0] == "small__zap_20"
    assert desk.call("small__zap_20")["outcome"] == "ok"


def test_no_match_names_the_servers_and_a_servers_name_lists_its_tools(desk):
    assert search(desk, "frobnicate") == ([], "Search for a server's name to list its tools: small.")
    found, rest = search(desk, "small")
    assert "small__echo" in [*found, *rest.replace(",", " ").split()]
    assert rest.count("small__") > 50


def test_a_sure_match_adds_nothing(desk):
    found, rest = search(desk, "echo")
    assert (found[0], rest) == ("small__echo", "")
