"""Work that needs no network asks for no host."""

import shutil

from support.programs import need


def test_npm_does_not_look_for_its_own_update(box):
    need(shutil.which("npm"), "npm, in the system's folders")
    (box.work / "package.json").write_text('{"scripts": {"test": "sleep 1; echo passed"}}')
    result = box.run("npm config get update-notifier; npm test")
    assert (result.text.split()[0], result.text.split()[-1], result.hints) == ("false", "passed", "")


def test_pip_does_not_look_for_its_own_update(box):
    assert box.run("echo $PIP_DISABLE_PIP_VERSION_CHECK").text == "1\n"
