import re
import shlex
import shutil

import pytest

from tests.support.harness import gdsmoke
from tests.support.platforms import WINDOWS
from tests.support.projects import PYTHON, fake, write, write_manifest, write_project

GOOD = "print('PASS a')"
NO_ENGINE = {"GODOT": None, "GODOT_BIN": None, "PATH": "/nowhere"}


@pytest.fixture
def two_targets(tmp_path):
    write_project(tmp_path / "game", {})
    targets = PYTHON | {"godot": {"project": "game", "script": "res://smoke.gd", "optional": True}}
    return write_manifest(tmp_path, targets, [fake("a", GOOD)])


def test_absent_optional_target_is_loud_but_green(two_targets):
    run = gdsmoke("run", two_targets, env=NO_ENGINE)
    assert (run.code, run.items["a[godot]"].outcome) == (0, "not run")
    assert "NOT RUN, 1 item" in run.out
    assert "set GODOT" in run.out


@pytest.mark.parametrize(
    ("flags", "env", "message"),
    [
        (["--require-all"], {}, 'target "godot" is absent'),
        (["--target", "godot"], {}, "NO VERDICT"),
        ([], {"GODOT": "/no/godot"}, 'GODOT is "/no/godot"'),
        (["-k", "nothing"], {}, "nothing is selected"),
        (["-k", "a and"], {}, "not an expression"),
        (["--target", "godt"], {}, 'did you mean "godot"'),
        (["--shard", "3/2"], {}, "is not I/N"),
    ],
)
def test_run_that_cannot_be_made_exits_2(two_targets, flags, env, message):
    run = gdsmoke("run", two_targets, *flags, env=NO_ENGINE | env)
    assert (run.code, message in run.out) == (2, True), run.out


def test_printed_command_reruns_the_red_item_alone(tmp_path):
    write_manifest(tmp_path / "a b", PYTHON, [fake("it's", "print('FAIL a')"), fake("it's fine", GOOD)])
    rerun = gdsmoke("run", "a b/manifest.toml", cwd=tmp_path).items["it's[fake]"].rerun
    words = re.findall(r'"[^"]*"|\S+', rerun) if WINDOWS else shlex.split(rerun)
    assert list(gdsmoke(*(word.strip('"') for word in words[1:]), cwd=tmp_path).items) == ["it's[fake]"]


def test_report_never_replaces_the_manifest(two_targets):
    before = two_targets.read_text()
    assert gdsmoke("run", two_targets, "--junit", two_targets).code == 2
    assert two_targets.read_text() == before


def test_empty_shard_is_green(tmp_path):
    run = gdsmoke("run", write_manifest(tmp_path, PYTHON, [fake("a", GOOD)]), "--shard", "2/2")
    assert (run.code, run.items) == (0, {})


def test_roots_are_assembled_and_kept_on_request(tmp_path):
    for file in ("base/a", "base/b", "base/sub/c", "root/a", "other/d"):
        write(tmp_path / file, file)
    code = """
        import json, pathlib
        for name, root in (("other", sys.argv[1]), ("own", sys.argv[2].removeprefix("--data-root="))):
            print("VALUE", name, json.dumps(sorted(p.read_text() for p in pathlib.Path(root).rglob("?"))))
    """
    returns = {"own": ["base/sub/c", "root/a"], "other": ["base/a", "base/b", "base/sub/c", "other/d"]}
    row = fake("a", code, args=["{root:other}"], base="base", root="root", remove=["b"], returns=returns)
    (tmp_path / "tmp").mkdir()
    run = gdsmoke("run", write_manifest(tmp_path, PYTHON, [row]), "--keep", env={"TMPDIR": tmp_path / "tmp"})
    assert run.code == 0, run.out
    kept = run.only.notes[0].removeprefix("kept ")
    assert len(list((tmp_path / kept).rglob("c"))) == 2
    shutil.rmtree(kept)


def test_coverage_counts_the_process_that_dies(tmp_path):
    write(
        tmp_path / "rules.py",
        "import os, sys\nif 'die' in sys.argv:\n    print('FATAL bad')\n    os._exit(1)\nprint('PASS a')\n",
    )
    rows = [{"name": "lives"}, {"name": "dies", "args": ["die"], "fatal": "bad"}]
    manifest = write_manifest(tmp_path, {"reference": {"command": ["{python}", "rules.py"]}}, rows)
    both = gdsmoke("run", manifest, "--cov-fail-under", 100)
    assert (both.code, "Branches covered: 2 of 2" in both.out) == (0, True), both.out
    one = gdsmoke("run", manifest, "--cov-fail-under", 100, "-k", "lives")
    assert (one.code, "branch coverage is 50.0%, below 100%" in one.out) == (1, True), one.out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["manifest.toml", "rules.py"]


def test_list_shows_commands_without_an_engine(two_targets):
    run = gdsmoke("list", two_targets, env=NO_ENGINE)
    assert run.code == 0
    assert (
        f"a[godot]\n    godot --headless --path {two_targets.parent / 'game'} --script res://smoke.gd --"
        in run.out
    )
