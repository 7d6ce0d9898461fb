import pytest


@pytest.fixture
def tree(desk):
    files = {
        "top.md": b"needle on top\n",
        "src/app.py": b"one\nNeedle = 2\nthree\n",
        "src/deep/util.py": b"-needle\r\n",
        ".github/ci.yml": b"needle\n",
        ".git/config": b"needle\n",
        ".gitignore": b"build/\n*.log\n",
        "build/out.py": b"needle\n",
        "debug.log": b"needle\n",
        "gbk.txt": "付款期限 needle\n".encode("gbk"),
        "utf16.txt": "付款期限\r\n".encode("utf-16"),
        "中文.txt": "付款期限\n".encode(),
    }
    for name, data in files.items():
        (desk.work / name).parent.mkdir(parents=True, exist_ok=True)
        (desk.work / name).write_bytes(data)
    return lambda tool, **arguments: desk.call(tool, **arguments)["text"].split("\n")


def test_glob_finds_names_at_any_depth_or_under_a_folder(desk, tree):
    assert tree("glob", pattern="*.py") == ["src/app.py", "src/deep/util.py"]
    assert tree("glob", pattern="src/*.py") == ["src/app.py"]
    assert tree("glob", pattern=f"{desk.work}/src/**/u*") == ["src/deep/util.py"]
    assert tree("glob", pattern="*.py", ignored=True)[0] == "build/out.py"
    assert "ignored=true" in tree("glob", pattern="*.nothing")[0]


@pytest.mark.parametrize("pattern", ["*", "**/*"])
def test_a_wide_glob_still_skips_what_git_ignores(tree, pattern):
    found = tree("glob", pattern=pattern)
    assert ".github/ci.yml" in found
    assert not {"build/out.py", "debug.log", ".git/config"} & set(found)


def test_grep_gives_paths_and_lines(tree):
    assert tree("grep", pattern="needle$") == [
        ".github/ci.yml:1:needle",
        "gbk.txt:1:付款期限 needle",
        "src/deep/util.py:1:-needle",
    ]
    assert tree("grep", pattern="-needle", glob="*.py") == ["src/deep/util.py:1:-needle"]
    assert tree("grep", pattern="needle", path="src/app.py", ignore_case=True, context=1) == [
        "src/app.py-1-one",
        "src/app.py:2:Needle = 2",
        "src/app.py-3-three",
    ]


def test_grep_finds_chinese_however_it_was_saved(tree):
    assert [line.split(":")[0] for line in tree("grep", pattern="期限")] == [
        "gbk.txt",
        "utf16.txt",
        "中文.txt",
    ]


def test_a_bad_pattern_or_path_is_explained(tree):
    assert "unclosed group" in "\n".join(tree("grep", pattern="("))
    assert "not a file or folder" in tree("grep", pattern="x", path="nowhere")[0]
    assert "not a folder" in tree("glob", pattern="nowhere/*")[0]


def test_many_matches_are_bounded(desk):
    (desk.work / "big.txt").write_text("match\n" * 500_000)
    lines = desk.call("grep", pattern="match")["text"].split("\n")
    assert len(lines) == 201
    assert "more matches" in lines[-1]
