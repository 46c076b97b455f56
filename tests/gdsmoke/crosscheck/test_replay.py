"""Recording, fuzzing and shrinking, on a toy game whose faults are known."""

import json
import subprocess
import sys

import pytest

from tests.support.harness import gdsmoke, why
from tests.support.projects import PYTHON, fake, write_manifest
from tests.support.toy import TOY, toy_manifest

CHECKS = {"targets": ["reference"], "args": ["--suite=checks"], "replay": True, "base": str(TOY)}
FUZZ = {"args": ["--suite=fuzz"], "fuzz": 400}
FAULTS = {"wrong": "failed", "error": "failed", "die": "failed", "crash": "crashed", "hang": "timed out"}


@pytest.fixture(scope="module")
def results(godot, tmp_path_factory):
    rows = [
        {"name": "checks", **CHECKS, "replay_skips": ["unported"]},
        {"name": "undeclared", **CHECKS},
        {"name": "differs", **CHECKS, "env": {"FAULT": "wrong"}},
        {"name": "idle", **CHECKS, "args": ["--suite=idle"]},
        {"name": "broken", **CHECKS, "args": ["--suite=broken"]},
        {"name": "lazy", **FUZZ, "args": ["--suite=lazy"]},
        {"name": "no_generator", **FUZZ, "args": ["--suite=checks"]},
        {"name": "sound", **FUZZ},
        *({"name": fault, **FUZZ, "env": {"FAULT": fault}} for fault in (*FAULTS, "alias", "leak", "random")),
    ]
    run = gdsmoke("run", toy_manifest(tmp_path_factory.mktemp("replay"), *rows), "--target", "godot", "-j3")
    return {result.row: result for result in run.items.values()}


def shrunk_calls(result):
    return [[line["call"], *line.get("args", [])] for line in map(json.loads, result.difference.shrunk[1:])]


@pytest.mark.parametrize(("row", "calls"), [("checks", 3), ("sound", 400)])
def test_agreement_is_green(results, row, calls):
    assert (results[row].outcome, results[row].compared_calls) == ("passed", calls), why(results[row])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("undeclared", 'undeclared SKIP: unported (the adapter offers no object "unported")'),
        ("differs", "res://toy.gd:11: sum, call 2, toy.add(9): expected 24, got 25"),
        ("idle", "no call was compared"),
        ("broken", "on reference: FAIL type: the echo, at [0], was 1, expected 1.0"),
        ("broken", "FAIL claim: it does not hold that pigs fly"),
        ("broken", "FAIL call: bad_call: argument 1 is 0.5, not int in the call toy.add(0.5)"),
        ("broken", "FAIL raises: AttributeError"),
        ("broken", "undeclared SKIP: absent"),
        ("broken", "FAIL named: bad_call: a recorded call takes its arguments by position"),
        ("broken", "FAIL set: NotPlainError: a set, which GDScript does not have"),
        ("broken", "FAIL yields: its body never ran"),
        ("broken", 'FAIL swallows: toy.misbehave("error") raised'),
        ("lazy", "made no call"),
        ("no_generator", "not a Generator"),
        ("error", "res://toy.gd:"),
        ("random", "nondeterministic: godot"),
        ("leak", "state leaks between cases on godot"),
    ],
)
def test_red_says_why(results, row, cause):
    assert (results[row].outcome, cause in why(results[row])) == ("failed", True), why(results[row])


@pytest.mark.parametrize("fault", FAULTS)
def test_fault_shrinks_to_the_smallest_case(results, fault):
    assert results[fault].outcome == FAULTS[fault]
    # The generator adds at most 9 at a time, and the fault needs a total of 20.
    amounts = [amount for _, amount, _ in shrunk_calls(results[fault])]
    assert (len(amounts), sum(amounts)) == (3, 20)


def test_alias_shrinks_to_the_smallest_case(results):
    # It was found as a wrong first entry, and it takes two entries to show that.
    assert [call[0] for call in shrunk_calls(results["alias"])] == ["toy.add", "toy.history"] * 2


@pytest.mark.full
def test_long_fuzz_saves_a_regression_test(godot, tmp_path):
    manifest = toy_manifest(tmp_path, {"name": "long", **FUZZ})
    sound = gdsmoke("fuzz", manifest, "--calls", 25_001, "--seed", 5)
    assert (sound.code, sound.only.compared_calls) == (0, 25_001)

    assert (
        gdsmoke("fuzz", manifest, "--calls", 300, "--save", tmp_path / "calls", env={"FAULT": "wrong"}).code
        == 1
    )
    toy_manifest(tmp_path, {"name": "kept", "calls": "calls/*.jsonl", "targets": ["godot"]})
    assert [gdsmoke("run", manifest, env={"FAULT": fault}).code for fault in ("wrong", None)] == [1, 0]


def test_known_difference_lets_the_reference_pass(godot, tmp_path):
    run = gdsmoke("run", toy_manifest(tmp_path, {"name": "known", **CHECKS, "xfail": "not ported"}))
    assert [result.outcome for result in run.items.values()] == ["passed", "xfailed"]


def test_seed_decides_the_calls(tmp_path):
    def record(seed):
        flags = ["--suite=fuzz", "--fuzz=50", f"--seed={seed}", f"--record={tmp_path / 'calls'}"]
        subprocess.run([sys.executable, TOY / "toy.py", *flags], check=True)
        return (tmp_path / "calls").read_text()

    assert record(1) == record(1) != record(2)


@pytest.mark.parametrize("written", [b'{"call": "a.', '{"call": "a.伏'.encode()[:-1]])
def test_recording_that_ends_in_mid_line_is_red(tmp_path, written):
    code = f"print('PASS a'); open(sys.argv[-1].removeprefix('--record='), 'wb').write({written})"
    targets = {"one": PYTHON["fake"], "other": PYTHON["fake"]}
    row = fake("cut", code, targets=["one"], replay=["one", "other"])
    result = gdsmoke("run", write_manifest(tmp_path, targets, [row])).items["cut[one->other]"]
    assert (result.outcome, why(result)) == ("failed", "on one: the recording of its calls ends in mid-line")
