from support.mock_model import step
from support.programs import posix_only


@posix_only
def test_grants_trust_and_the_audit_log_from_the_command_line(cli, model, tmp_path):
    (tmp_path / "a.txt").write_text("outside")
    model.script += [
        step("read_file", path=str(tmp_path / "a.txt")),
        step("shell", command="echo hi", unconfined=True),
    ]
    granted = cli("grant", "read", tmp_path / "a.txt").stdout.strip()
    assert "outside the sandbox" in cli("trust").stderr
    done = cli("run", "Do it", "--mode", "auto")
    assert model.results() == ["outside", "hi\n"]
    assert "Cannot be undone: What commands outside the sandbox" in done.stderr

    assert cli("revoke", granted).returncode == 0
    assert [(grant["kind"], grant["target"]) for grant in cli.json("grants")] == [("unconfined", "*")]
    assert [entry["by"] for entry in cli.json("audit", "--decision", "allowed")] == ["grant", "grant"]
    assert cli("audit", "--export", "csv", "--decision", "revoked").stdout.count("\n") == 2
