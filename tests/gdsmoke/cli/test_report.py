"""`gdsmoke report` on the files of real shards."""

import json
from contextlib import chdir

import pytest

from gdsmoke.cli import main
from tests.support.harness import gdsmoke

MANIFEST = """
[targets.fake]
command = ["{python}", "-c", "print('PASS a')"]
[targets.absent]
command = ["no-such-program"]
optional = true
[[smoke]]
name = "one"
[[smoke]]
name = "two"
"""
RUNS = {
    "1of3": "--target fake --shard 1/3",
    "2of3": "--target fake --shard 2/3",
    "empty": "--target fake --shard 3/3",
    "2of2": "--target fake --shard 2/2",
    "chosen": "--target fake -k o --shard 2/3",
    "edited": "edited.toml --target fake --shard 2/3",
    "half_absent": "",
    "all_absent": "--target absent",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    (folder / "manifest.toml").write_text(MANIFEST)
    (folder / "edited.toml").write_text(MANIFEST + "timeout = 5\n")
    for name, options in RUNS.items():
        gdsmoke("run", *options.split(), "-j1", "--json", name, cwd=folder)
    second = json.loads((folder / "2of3").read_bytes())
    (result,) = second["results"]
    for name, change in {
        "red": {"results": [result | {"outcome": "failed", "problems": [{"text": "FAIL a"}]}]},
        "cut": {"results": [result | {"outcome": "not run"}]},
        "hollow": {"results": []},
        "stopped": {"interrupted": True},
        "uncovered": {"problems": ["branch coverage is 80.0%, below 95%"]},
        "more_items": {"selected": [*second["selected"], ["three", "fake"]]},
        "one_of_many": {"shard": [2, 10**12]},
        "newer": {"format": 2},
    }.items():
        (folder / name).write_text(json.dumps(second | change))
    return folder


@pytest.fixture
def report(folder, capsys, monkeypatch):
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)

    def run(words):
        with chdir(folder):
            code = main(["report", *words.split()])
        return code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("words", ["1of3 2of3 empty", "empty 2of3 1of3", "half_absent --allow-absent"])
def test_a_whole_run_is_green(report, words):
    code, out = report(words)
    assert (code, "GREEN: 2 passed" in out) == (0, True), out
    assert out.index("\none ") < out.index("\ntwo ")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("1of3 red empty", "FAILED two[fake]"),
        ("1of3 2of3", "shard 3/3 is missing"),
        ("empty", "shards 1/3, 2/3 are missing"),
        ("one_of_many", "and 999,999,999,994 more are missing"),
        ("1of3 2of3 2of3 empty", "shard 2/3 is doubled: 2of3, 2of3"),
        ("half_absent half_absent", "is doubled"),
        ("1of3 red 2of3 empty", "FAILED two[fake]"),
        ("1of3 stopped empty", "shard 2/3 (stopped) was interrupted"),
        ("edited 1of3 empty", "(edited) is left out, as it came from another manifest"),
        ("edited 1of3 2of3 empty", "(edited) is left out"),
        ("1of3 chosen empty", "another selection: -k o --target fake, and 1of3 has --target fake"),
        ("1of3 more_items empty", "it lists other items than 1of3"),
        ("1of3 2of2 empty", "another shard count: 2, and 1of3 has 3"),
        ("1of3 cut empty", "1 item never ran: two[fake]"),
        ("1of3 hollow empty", "1 item never ran: two[fake]"),
        ("1of3 uncovered empty", "shard 2/3 (uncovered): branch coverage is 80.0%"),
        ("all_absent", "nothing ran"),
    ],
)
@pytest.mark.parametrize("leniency", ["", "--allow-absent"])
def test_anything_less_is_red_and_says_why(report, words, why, leniency):
    code, out = report(f"{words} {leniency}")
    assert (code, why in out, "\nRED: " in out) == (1, True, True), out


def test_an_absent_target_is_red_unless_allowed(report):
    code, out = report("half_absent")
    assert code == 1
    assert "2 items never ran, for want of a target: one[absent], two[absent] (--allow-absent" in out


@pytest.mark.parametrize(("words", "code"), [("1of3 2of3 empty", 0), ("1of3 2of3", 1)])
def test_a_merged_file_keeps_its_verdict(report, tmp_path, words, code):
    report(f"{words} --json {tmp_path}/merged.json")
    assert report(f"{tmp_path}/merged.json")[0] == code


@pytest.mark.parametrize(
    ("file", "why"),
    [
        ("shard-*.json", "cannot be read"),
        (".", "cannot be read"),
        ("edited.toml", "not JSON"),
        ("newer", "upgrade"),
    ],
)
def test_a_bad_file_is_one_sentence(report, file, why):
    code, out = report(f"1of3 {file} empty")
    (line,) = out.splitlines()
    assert (code, line.startswith(f"gdsmoke: {file}: "), why in line) == (2, True, True), line
