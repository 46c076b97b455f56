"""The results of jobs go in, and the verdict on the run comes out. No process runs here."""

from pathlib import Path

import pytest

from gdsmoke.manifest.baseline import Baseline
from gdsmoke.manifest.model import Column, Expectation, Manifest, Row, Script
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.run_record import RunFacts, record_of
from gdsmoke.running.coverage import Measurement
from gdsmoke.running.jobs import Job
from gdsmoke.running.planning import Plan, Request
from gdsmoke.running.selection import Shard

UNREACHED = {"outcome": Outcome.NOT_RUN, "problems": [Problem("no call reached line 3")]}
PASSED, FAILED = {"outcome": Outcome.PASSED, "command": "a"}, {"outcome": Outcome.FAILED}
ABSENT = {"outcome": Outcome.NOT_RUN, "target_absent": True}


def recorded(results, request=None, **facts):
    """A job whose result is None never had its turn."""
    expect, column = Expectation(allow_errors=("stale",)), Column("godot")
    rows = tuple(Row(str(number), Script(), (column,), expect=expect) for number in range(len(results)))
    jobs = [Job(row, column) for row in rows]
    manifest = Manifest(Path("manifest.toml"), "manifest.toml", "", {}, rows, Baseline())
    known = {
        job.id: Result(job.row.name, "godot", **each) for job, each in zip(jobs, results, strict=True) if each
    }
    return record_of(Plan(manifest, request or Request(), jobs, jobs, jobs), RunFacts(known, **facts))


@pytest.mark.parametrize(
    ("results", "outcomes", "code"),
    [
        ([PASSED, PASSED], ["passed", "passed"], 0),
        ([FAILED, None], ["failed", "not run"], 1),
        ([PASSED, None], ["passed", "not run"], 2),
        ([PASSED, ABSENT], ["passed", "not run"], 0),
        ([ABSENT], ["not run"], 2),
        ([UNREACHED, ABSENT], ["not run", "not run"], 2),
        ([UNREACHED, PASSED], ["failed", "passed"], 1),
        ([UNREACHED | ABSENT, PASSED], ["not run", "passed"], 0),
        ([UNREACHED | {"outcome": Outcome.XFAILED}], ["xfailed"], 0),
    ],
)
def test_exit_code(results, outcomes, code):
    record = recorded(results)
    assert ([each.outcome for each in record.results], record.exit_code) == (outcomes, code)


@pytest.mark.parametrize(
    ("facts", "cause"),
    [({}, "stopped before"), ({"interrupted": True}, "interrupted"), ({"failure": "disk full"}, "disk full")],
)
def test_item_that_had_no_turn_says_why(facts, cause):
    assert cause in recorded([None], **facts).results[0].notes[0]


def test_interrupted_run_has_no_verdict():
    assert recorded([PASSED], interrupted=True).exit_code == 2


def test_coverage_is_held_to_its_threshold_and_keeps_its_notes():
    measured = Measurement([], ["a.gd cannot be probed"], ["godot"])
    record = recorded([PASSED], Request(least_coverage=1), measured=measured, notes=["no .NET"])
    assert (record.exit_code, record.measured, record.unmeasured) == (1, [], ["godot"])
    assert record.notes[:2] == ["no .NET", "a.gd cannot be probed"]


def test_only_a_whole_run_names_a_pattern_that_tolerates_nothing():
    whole, shard = recorded([PASSED]), recorded([PASSED], Request(shard=Shard(1, 2)))
    assert (whole.notes, whole.coverage) == (['allow_errors = "stale" no longer tolerates anything'], "")
    assert (shard.notes, shard.shard) == ([], (1, 2))
