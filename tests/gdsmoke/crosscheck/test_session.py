"""Call files on both targets: every fault is pinned on its call, and later cases still run."""

import json

import pytest

from tests.support.harness import gdsmoke, why
from tests.support.projects import write, write_manifest, write_project
from tests.support.toy import TARGETS, call, call_file, toy_manifest

FINE = [call("add", 2, returns=2)]
FAULTS = {
    "unknown": (call("nothing"), 'bad_call: there is no method "nothing"'),
    "private": (call("_misbehave", "x"), "bad_call: there is no method"),
    "count": (call("add"), "bad_call: takes 1 to 2 arguments, not 0"),
    "lossy": (call("add", 2.7), "bad_call: argument 1 is 2.7"),
    "lossy_inside": (call("typed", [1, 0.5], [], {}), "bad_call: argument 1"),
    "error": (call("misbehave", "error", returns=0), "boom"),
    "crash": (call("misbehave", "crash"), "SIGKILL"),
    "quit": (call("misbehave", "quit"), "exited 0"),
    "die": (call("misbehave", "die"), "FATAL surprise"),
    "wrong_death": (call("die", "other", fatal="unseeded"), "FATAL other"),
    "survives": (call("add", 1, fatal="unseeded"), "but it returned 3"),
    "crash_is_no_death": (call("misbehave", "crash", fatal="x"), "SIGKILL"),
    "type": (call("echo", [{"a": 1}], returns=[{"a": 1.0}]), "at [0].a, expected 1.0, got 1"),
    "unplain": (call("unplain", returns=None), "no plain value"),
}
GOOD = {
    "typed": [
        call("typed", [1, 2.0], ["a"], {"w": 1}, returns=[[1, 2], ["a"], {"w": 1.0}, ["a"], [1], [0.5, 1.0]])
    ],
    "dies": [*FINE, call("die", "unseeded", fatal="unseeded")],
    "afresh": [*FINE, call("later", returns=7)],
    "no such object": [call("ghost.walk", returns=1)],
}
BOTH = pytest.mark.parametrize("target", ["reference", "godot"])


@pytest.fixture(scope="module")
def results(godot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("calls")
    faults = [(name, [*FINE, fault]) for name, (fault, _) in FAULTS.items()]
    call_file(folder / "first.jsonl", dict(faults[:7]) | {"last": [call("add", 1, returns=0)]})
    call_file(folder / "second.jsonl", dict(faults[7:]) | {"last": [call("add", 1, returns=0)]})
    call_file(
        folder / "hang.jsonl",
        {"hang": [*FINE, call("misbehave", "hang")], "last": [call("add", 1, returns=0)]},
    )
    call_file(folder / "good.jsonl", GOOD)
    call_file(folder / "bare.jsonl", {"sum": [call("add", 15), call("add", 9)]})
    call_file(folder / "quit.jsonl", {"quit": [*FINE, call("misbehave", "quit"), *FINE * 3]})
    rare = call(
        "rare", None, [1], [1, 0.5, 0, 1], "a/b", 7, returns=[None, [1], [1.0, 0.5, 0.0, 1.0], "a/b", [7]]
    )
    call_file(folder / "rare.jsonl", {"rare": [rare, call("statics.twice", 2, returns=4)]})
    for how in ("mute", "skip"):
        call_file(folder / f"{how}.jsonl", {how: [call("misbehave", how, returns=0)]})
    rows = [
        *(
            {"name": name, "calls": f"{name}.jsonl", "targets": ["godot"]}
            for name in ("rare", "mute", "skip", "quit")
        ),
        *({"name": name, "calls": f"{name}.jsonl", "replay": False} for name in ("first", "second")),
        {"name": "hang", "calls": "hang.jsonl", "replay": False, "timeout": 4},
        {"name": "good", "calls": "good.jsonl", "skips": ["no such object"], "checks": 3},
        {"name": "undeclared", "calls": "good.jsonl", "targets": ["reference"]},
        {"name": "agree", "calls": "bare.jsonl"},
        {"name": "differ", "calls": "bare.jsonl", "env": {"FAULT": "wrong"}},
        {"name": "alone", "calls": "bare.jsonl", "targets": ["reference"]},
    ]
    return gdsmoke("run", toy_manifest(folder, *rows), "-j3").items


@BOTH
@pytest.mark.parametrize("name", FAULTS)
def test_fault_is_pinned_on_its_call(results, target, name):
    problems = results[f"first[{target}]"].problems + results[f"second[{target}]"].problems
    (problem,) = [each for each in problems if each.text.startswith(f"{name}, call 2, toy.")]
    assert FAULTS[name][1] in problem.text


@BOTH
@pytest.mark.parametrize("row", ["first", "second", "hang"])
def test_later_cases_still_run(results, target, row):
    assert "last, call 1, toy.add(1): expected 0, got 1" in why(results[f"{row}[{target}]"])


@BOTH
def test_hang_is_pinned(results, target):
    result = results[f"hang[{target}]"]
    assert (result.outcome, result.problems[0].text[:12]) == ("timed out", "hang, call 2")


@BOTH
def test_good_file_is_green(results, target):
    result = results[f"good[{target}]"]
    assert (result.outcome, result.compared_calls) == ("passed", 5), why(result)


def test_rarer_kinds_of_parameter_and_object(results):
    assert results["rare[godot]"].outcome == "passed", why(results["rare[godot]"])


def test_call_cannot_mute_errors_or_skip_unseen(results):
    assert "mute, call 1" in why(results["mute[godot]"])
    assert "undeclared SKIP: inner" in why(results["skip[godot]"])


def test_silent_exit_is_pinned_in_the_middle_of_a_case(results):
    assert 'quit, call 2, toy.misbehave("quit"): the process exited 0' in why(results["quit[godot]"])


def test_missing_object_must_be_declared(results):
    assert 'skips = ["no such object"]' in why(results["undeclared[reference]"])


def test_targets_are_compared_without_returns(results):
    assert results["agree[reference->godot]"].compared_calls == 2
    assert "sum, call 2, toy.add(9): expected 24, got 25" in why(results["differ[reference->godot]"])


def test_calls_that_nothing_is_held_against_are_red(results):
    assert "no call was compared" in why(results["alone[reference]"])


@pytest.mark.parametrize(
    ("files", "settings", "cause"),
    [
        ({}, "", "there is no res://adapter.gd"),
        ({"adapter.gd": "extends RefCounted\nfunc create(:\n"}, "", "res://adapter.gd:2"),
        ({"adapter.gd": "extends RefCounted\n"}, "", "must compile and have create"),
        (
            {
                "adapter.gd": "",
                "db.gd": 'extends Node\nfunc _ready():\n\tprint("FATAL bad: x")\n\tget_tree().quit(1)\n',
            },
            '[autoload]\nDB="*res://db.gd"',
            "FATAL bad: x",
        ),
    ],
)
def test_failure_to_boot_satisfies_no_expected_death(godot, tmp_path, files, settings, cause):
    write_project(tmp_path, files, settings)
    call_file(tmp_path / "a.jsonl", {"a": [call("die", "bad", fatal="bad")]})
    targets = {"godot": TARGETS["godot"] | {"project": "."}}
    result = gdsmoke("run", write_manifest(tmp_path, targets, [{"name": "a", "calls": "a.jsonl"}])).only
    assert (result.outcome, cause in why(result)) == ("failed", True), why(result)


def test_command_that_ignores_the_calls_is_red(tmp_path):
    call_file(tmp_path / "a.jsonl", {"a": FINE})
    manifest = write_manifest(
        tmp_path, {"t": {"command": ["{python}", "-c", "print('PASS')"]}}, [{"name": "a", "calls": "a.jsonl"}]
    )
    assert "it answered 0 of 1 calls" in why(gdsmoke("run", manifest).only)


def test_replay_prints_the_file_as_observed(godot, tmp_path):
    toy_manifest(tmp_path, {"name": "row", "targets": ["reference"], "env": {"FAULT": "wrong"}})
    file = call_file(
        tmp_path / "a.jsonl", {"a": [call("add", 15), call("add", 9, returns=24), call("add", -20)]}
    )
    for target, code, returned in (("reference", 0, [15, 24, 4]), ("godot", 1, [15, 25, 4])):
        run = gdsmoke("replay", file, "--row", "row", "--target", target, cwd=tmp_path)
        assert (run.code, [json.loads(line)["returns"] for line in run.stdout.splitlines()[1:]]) == (
            code,
            returned,
        )
    write(file, "{")
    assert gdsmoke("replay", file, "--row", "row", "--target", "godot", cwd=tmp_path).code == 2
