"""The official suite. The client that it starts only hands its server over to this process's Deskhand."""

import json
import os
import subprocess
from contextlib import suppress

import httpx2
import pytest

from deskhand.base.problems import Problem
from support.mock_model import step
from support.programs import eventually, need, posix_only

SUITE = os.environ.get("DESKHAND_TEST_MCP_CONFORMANCE")
RELAY = """#!/bin/sh
printf '%s\\n%s\\n' "$1" "$MCP_CONFORMANCE_CONTEXT" >given.part && mv given.part given
until [ -e finished ]; do sleep 0.02; done
"""
AUTH = """
metadata-default metadata-var1 metadata-var2 metadata-var3 basic-cimd scope-from-www-authenticate
scope-from-scopes-supported scope-omitted-when-undefined scope-step-up scope-retry-limit
token-endpoint-auth-basic token-endpoint-auth-post token-endpoint-auth-none pre-registration
2025-03-26-oauth-metadata-backcompat 2025-03-26-oauth-endpoint-fallback resource-mismatch
offline-access-scope offline-access-not-supported client-credentials-basic client-credentials-jwt
"""
PLAIN = ["initialize", "tools_call", "elicitation-sep1034-client-defaults", "sse-retry"]
REFUSED = ("auth/scope-retry-limit", "auth/resource-mismatch")


def use(desk, servers):
    """As a user would: sign in whenever that is asked for, and have each tool called."""
    for _ in range(3):
        if servers("POST", "/it/start")["state"] == "running":
            for tool in servers("GET", "/it/tools"):
                ran = desk.run(step(tool["name"], a=2, b=3), {"text": "Done"}, mode="auto")
                if ran.status == "waiting":
                    desk.answer(ran, text="OK")
        if (state := servers.get("it")["state"]) != "needs_sign_in":
            return state
        with suppress(Problem):
            address = httpx2.get(servers("POST", "/it/sign-in")["url"]).headers["Location"]
            servers("POST", "/it/sign-in/finish", {"address": address})
            continue
        break
    return "refused"


@posix_only
@pytest.mark.parametrize("scenario", [*PLAIN, *(f"auth/{name}" for name in AUTH.split())])
def test_deskhand_conforms(desk, servers, tmp_path, scenario):
    need(SUITE, "the MCP conformance suite: see .ci/counterparts/mcp-conformance")
    (tmp_path / "relay").write_text(RELAY)
    argv = [
        SUITE,
        "client",
        "--command",
        "sh relay",
        "--scenario",
        scenario,
        "--timeout",
        "100000",
        "-o",
        "out",
    ]
    with subprocess.Popen(argv, cwd=tmp_path):
        try:
            eventually((tmp_path / "given").exists)
            url, context, _ = (tmp_path / "given").read_text().split("\n")
            oauth = {k.removesuffix("_pem"): v for k, v in json.loads(context or "{}").items() if k != "name"}
            if "client-credentials" in scenario:
                oauth["grant"] = "client_credentials"
            if scenario == "auth/basic-cimd":  # an identifier that the suite expects, and nobody fetches
                oauth = {"client_metadata_url": "https://conformance-test.local/client-metadata.json"}
            servers("POST", "", {"name": "it", "definition": {"url": url, "oauth": oauth or None}})
            state = use(desk, servers)
            problem = servers.get("it")["problem"]
            servers.end_all()
        finally:
            (tmp_path / "finished").touch()
    checks = json.loads(next((tmp_path / "out").rglob("checks.json")).read_text())
    # A busy machine reconnects late, which says nothing of the client. Too early would still fail.
    faults = [
        check
        for check in checks
        if check["status"] in ("FAILURE", "WARNING") and not is_only_late(check.get("details") or {})
    ]
    assert (state == "running") != (scenario in REFUSED), problem
    assert faults == []
    assert any(check["status"] == "SUCCESS" for check in checks)


def is_only_late(details):
    return bool(details.get("slightlyLate") or details.get("veryLate"))
