"""A red says what is really wrong, and following its hint mends it."""

import re
import tomllib

import pytest

from tests.support.harness import gdsmoke, why
from tests.support.projects import PYTHON, fake, script, write_manifest, write_project

SCRIPTS = {
    "buried": script('for n in 20: push_error("spoiled %d" % n)\nload("res://broken.gd")\nquit()'),
    "wrong_case": script('load("res://rules/my purse.gd")\nprint("PASS a")\nquit()'),
    "missing": script('load("res://rules/gone.gd")\nprint("PASS a")\nquit()'),
    "old_error": script('push_error("old")\nprint("PASS a")\nquit()'),
    "assertion": script('print("PASS a")\nquit()\nassert(get_frame() < 0)'),
    "draws": script('print("PASS a")\nawait RenderingServer.frame_post_draw\nquit()'),
    # A task that has not begun by the time of the quit is dropped, and keeps nothing alive.
    "pool": script(
        'WorkerThreadPool.add_task(poll)\nbegun.wait()\nprint("PASS a")\nquit()',
        "var begun := Semaphore.new()\nfunc poll():\n    begun.post()\n    while true: OS.delay_msec(50)",
    ),
    "slow": script(
        "# await RenderingServer.frame_post_draw\nfor n in 999:\n    print(n)\n    OS.delay_msec(100)"
    ),
}
HANGS = ("draws", "pool", "slow")


@pytest.fixture(scope="module")
def run(godot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hints")
    files = {f"{name}.gd": text for name, text in SCRIPTS.items()}
    files |= {"broken.gd": "func f():\n\treturn no_such_jar\n", "Rules/My Purse.gd": "extends Node\n"}
    write_project(folder, files, 'config/features=PackedStringArray("4.0")')
    rows = [{"script": f"{name}.gd", "timeout": 8 if name in HANGS else 60} for name in SCRIPTS]
    write_manifest(folder, {"godot": {"project": ".", "import": False}}, rows)
    return gdsmoke("run", "-j3", cwd=folder, env={"GODOT": godot})


@pytest.mark.parametrize(
    ("row", "right", "wrong"),
    [
        ("wrong_case", "there is res://Rules/My Purse.gd", "baseline"),
        ("buried", "no_such_jar", "baseline"),
        ("missing", "gone.gd", "only in case"),
        ("old_error", "gdsmoke baseline", "timeout"),
        ("assertion", "Assertion failed", "baseline"),
        ("draws", "res://draws.gd:4 waits for a drawn frame", "raise"),
        ("pool", "pool task of res://pool.gd:3", "raise"),
        ("slow", "raise the row's timeout", "drawn"),
    ],
)
def test_hint(run, row, right, wrong):
    text = why(run.items[f"{row}[godot]"])
    assert right in text
    assert wrong not in text


def test_a_parse_error_comes_first_with_its_source(run):
    assert re.search(
        r"FAILED buried.*\n  cause:  res://broken.gd:2: .*\n +2 \| return no_such_jar\n", run.out
    )
    assert "more problems, which -v lists" in run.out


def test_an_older_project_is_noted_once(run):
    assert run.out.count("the project was made with Godot 4.0, and this engine is 4.") == 1


def test_the_pattern_is_named_and_a_failed_skip_is_not_to_be_dropped(tmp_path):
    rows = [
        fake("pattern", "print('gold is off')", failure=["silver", "is off$"]),
        fake("failed", "print('FAIL a: no')", skips=["a"]),
        fake("passes", "print('PASS a')", skips=["a"]),
    ]
    write_manifest(tmp_path, PYTHON, rows)
    pattern, failed, passes = map(why, gdsmoke("run", "-j1", cwd=tmp_path).items.values())
    assert 'matches failure = "is off$"' in pattern
    assert failed.endswith("did not skip: a")
    assert 'take out of skips what now passes: ["a"]' in passes


def test_following_the_hint_for_a_skip_ends_the_red(tmp_path):
    both = "print('PASS a'); print('SKIP b: no pack')"
    rows = [
        fake("plain", both),
        fake("listed", both, checks=["a", "b"]),
        fake("counted", both, checks=2),
        fake("adds", both + "; print('SKIP c')", skips=["c"]),
        fake("only_skips", "print('SKIP b')", success="all lines load"),
    ]
    write_manifest(tmp_path, PYTHON, rows)
    for row, result in zip(rows, gdsmoke("run", "-j1", cwd=tmp_path).items.values(), strict=True):
        row |= tomllib.loads(re.search("set: (.*)", why(result))[1])
    write_manifest(tmp_path, PYTHON, rows)
    run = gdsmoke("run", "-j1", cwd=tmp_path)
    assert run.code == 0, run.out
