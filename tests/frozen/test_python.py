"""The Python inside the frozen program does what the real one does."""

import os
import subprocess
import sys
import tarfile
import zipapp

import pytest

from support.frozen import SUFFIX
from support.mock_model import step
from support.programs import posix_only
from support.wheels import write_wheel

FILES = {
    "tools/main.py": "import sys, beside; print(beside.NAME, sys.argv, __name__, __file__, sys.path[0])",
    "tools/beside.py": "NAME = '旁边'",
    "app/__main__.py": "import sys; print(sys.argv[1:], __name__)",
    "extra/far.py": "print('far')",
    "colorsys.py": "print('the workspace comes first')",
    "fails.py": "def inner():\n    raise ValueError('坏了')\n\ninner()\n",
    "broken.py": "print(1\n",
    "latin.py": "# coding: ascii\nprint('declared')",
    "pool.py": (
        "import multiprocessing, sys\n"
        "def square(n):\n    return n * n\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:\n"
        "        print(pool.map(square, range(4)))\n"
    ),
}
CHILD = "import subprocess, sys; sys.exit(subprocess.call([sys.executable, '-c', 'print(1); exit(4)']))"
AT_EXIT = "import atexit, threading; atexit.register(print, 2); threading.Timer(0.05, print, [1]).start()"
STANDARD = """
import importlib, sys, warnings
warnings.simplefilter("ignore")
for name in sys.argv[1:]:
    importlib.import_module(name)
"""
COMMANDS = [
    ["-c", "import sys; print(sys.argv, repr(sys.path[0]), sorted(globals()))", "-x", "中 文"],
    ["-uBc", "import sys; sys.exit('why')"],
    ["-c", "raise SystemExit(7)"],
    ["-c", "1 / 0"],
    ["-c", "import colorsys"],
    ["-I", "-c", "import colorsys"],
    ["-c", "import far"],
    ["-W", "error", "-c", "import warnings; warnings.warn('no')"],
    ["-c", "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))"],
    ["-c", CHILD],
    ["-c", AT_EXIT],
    ["tools/main.py", "-c", "b"],
    ["fails.py"],
    ["broken.py"],
    ["latin.py"],
    ["app", "one"],
    ["app.pyz", "two"],
    ["-m", "app", "three"],
    ["-m", "json.tool"],
    ["-", "four"],
    [],
    ["pool.py", "spawn"],
    *([["pool.py", "fork"], ["pool.py", "forkserver"]] if sys.platform == "linux" else []),
    ["--version"],
]


@pytest.fixture
def python(frozen, frozen_program):
    return frozen_program.with_name(f"deskhand-python{SUFFIX}")


def outcome(python, arguments, folder):
    given = '{"a": 1}' if "json.tool" in arguments else "import sys; print(sys.argv)"
    variables = os.environ | {"PYTHONPATH": "extra", "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [python, *arguments], cwd=folder, env=variables, input=given, capture_output=True, encoding="utf-8"
    )
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: " ".join(arguments)[:40])
def test_it_prints_and_exits_as_python_does(python, work, arguments):
    for name, text in FILES.items():
        (work / name).parent.mkdir(exist_ok=True)
        (work / name).write_text(text, encoding="utf-8")
    zipapp.create_archive(work / "app")
    assert outcome(python, arguments, work) == outcome(sys.executable, arguments, work)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["absent.py"], 2, "can't open file"),
        (["-m", "absent"], 1, "No module named absent"),
        (["-Z"], 2, "Unknown option"),
        (["-c"], 2, "Argument expected"),
        (["-m", "venv", ".venv"], 2, "cannot make an environment"),
        (["-m", "pip", "install", "abacus"], 2, "DESKHAND_PYTHON_PACKAGES"),
    ],
)
def test_what_it_cannot_do_is_refused_in_a_sentence(python, work, arguments, code, said):
    status, _, complaint = outcome(python, arguments, work)
    assert (status, said in complaint, "Traceback" in complaint) == (code, True, False)


def test_it_has_the_standard_library_and_the_document_libraries(python, work):
    names = (
        "asyncio bz2 csv ctypes decimal doctest email.mime.text encodings.gb18030 http.server lzma sqlite3 "
        "statistics tomllib unittest.mock uuid wave xml.dom.minidom xmlrpc.client zoneinfo lxml.objectify "
        "openpyxl.chart PIL.ImageDraw PIL.ImageFont PIL.WebPImagePlugin pptx.chart.data pypdf"
    )
    assert outcome(python, ["-c", STANDARD, *names.split()], work) == (0, "", "")


def test_it_trusts_the_systems_roots(python, work, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    code = "import ssl; print(ssl.create_default_context().cert_store_stats()['x509_ca'] > 0)"
    assert outcome(python, ["-c", code], work)[1].strip() == "True"


@posix_only
def test_packages_are_installed_for_the_tool_and_the_shell_and_undone(frozen, model, work):
    (wheels := work / "wheels").mkdir()
    write_wheel(wheels)
    with tarfile.open(wheels / "slate-1.0.tar.gz", "w:gz") as archive:
        (source := work.parent / "slate-1.0").mkdir()
        (source / "pyproject.toml").write_text(
            '[build-system]\nrequires = ["abacus"]\nbuild-backend = "making"\nbackend-path = ["."]\n'
        )
        (source / "making.py").write_text(
            "import abacus, os, shutil\n"
            "def build_wheel(folder, *_):\n"
            "    return os.path.basename(shutil.copy('slate-1.0-py3-none-any.whl', folder))\n"
        )
        write_wheel(source, "slate")
        archive.add(source, source.name)
    model.script += [
        step("python", code="import abacus"),
        step("use_tool", name="install_packages", arguments={"packages": ["abacus", "slate"]}),
        step("python", code="import abacus, docx, slate; print(abacus.BEADS)"),
        step("shell", command="python3 -c 'import abacus; print(abacus.BEADS)'; python -m pip freeze"),
        {"text": "Done"},
    ]
    done = frozen.json("run", "Do it", PIP_NO_INDEX="1", PIP_FIND_LINKS=wheels.as_uri())
    assert done.outcomes == ["error", "ok", "ok", "ok"], done.results[1]["text"]
    assert [result["text"] for result in done.results[2:]] == ["91\n", "91\nabacus==1.0\nslate==1.0\n"]
    frozen("undo", done.conversation, "--yes")
    assert list(work.iterdir()) == [wheels]


@posix_only
def test_the_workspaces_own_environment_comes_first(frozen, model, work):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", work / ".venv"], check=True)
    model.script += [step("python", code="import sys; print(sys.prefix)"), {"text": "Done"}]
    assert frozen.json("run", "Do it").results[0]["text"] == f"{work / '.venv'}\n"
