"""The baseline's logic, on made-up output and results. No process runs here."""

import pytest

from gdsmoke.judging.known_errors import hold_to_baseline, next_baseline, with_tolerance_notes
from gdsmoke.judging.reader import Reader
from gdsmoke.judging.tolerance import lasting_text
from gdsmoke.judging.verdict import judge, tolerated_in
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.manifest.model import Expectation
from gdsmoke.process.ending import Ending, Stop
from gdsmoke.results import KnownError, Outcome, Result, RunRecord, Tolerance, Tolerated
from tests.support.output import BANNER, LEAK, PUSHED, SCRIPT_ERROR, TRACEBACK, WARNED

OLD, NEW = KnownError("res://a.gd", "f", "old"), KnownError("res://a.gd", "f", "new")
OK, ONE = Ending(code=0), Ending(code=1)


def item(row="a", outcome=Outcome.PASSED, passes=2, errors=(), aborts=True, command="godot"):
    tolerated = [Tolerated(Tolerance("" if error else "a pattern", error), 1, aborts) for error in errors]
    return Result(row, "t", outcome, passes=passes, tolerated=tolerated, command=command)


def record(*results, gone=(), selection="", others=0):
    selected = [(result.row, "t") for result in results] + [("elsewhere", "t")] * others
    unused = [Tolerance(error=error) for error in gone]
    return RunRecord("manifest.toml", "", selection, selected, list(results), unused=unused)


def recorded(output, ending=OK, **keys):
    """Gives the errors that `gdsmoke baseline` would take from a process, and whether it is green."""
    expect = Expectation(**keys)
    reader = Reader(expect, Baseline(recording=True))
    reader.stderr(f"PASS a\n{output}".encode())
    transcript = reader.finish()
    errors = [each.by.error for each in tolerated_in(expect, ending, transcript) if each.by.error]
    return errors, judge(expect, ending, transcript).outcome.green


@pytest.mark.parametrize(
    ("output", "error"),
    [
        (PUSHED.format("x"), KnownError("res://x.gd", "f", "ERROR: x")),
        (SCRIPT_ERROR, KnownError("res://bad.gd", "GDScript::reload", "SCRIPT ERROR: Parse Error: bad_data")),
        ("ERROR: x\n   at: draw (./scene/node.cpp:7)\n", KnownError("scene/node.cpp", "draw", "ERROR: x")),
    ],
)
def test_entry_of_an_error(output, error):
    assert recorded(output) == ([error], True)


@pytest.mark.parametrize(
    ("output", "ending", "keys"),
    [
        (PUSHED.format("FAIL x"), OK, {}),
        (PUSHED.format("3 tests failed"), OK, {}),
        (WARNED.format("3 tests failed"), OK, {}),
        (PUSHED.format("x"), OK, {"failure": ("x$",)}),
        (TRACEBACK, OK, {}),
        (SCRIPT_ERROR.replace("Parse Error", "Assertion failed"), OK, {}),
        (LEAK, OK, {"strict_leaks": True}),
        (PUSHED.format("x"), ONE, {}),
        (PUSHED.format("x") + "FAIL b\n", Ending(stop=Stop.DEADLINE), {}),
        (PUSHED.format("x") + "FAIL b\n" + BANNER, Ending(code=134), {}),
    ],
)
def test_never_recorded(output, ending, keys):
    assert recorded(output, ending, **keys) == ([], False)


def test_endless_different_errors_are_red():
    errors, is_green = recorded("".join(PUSHED.format(number) for number in range(1001)))
    assert (len(errors), is_green) == (1000, False)


@pytest.mark.parametrize(
    ("message", "lasting"),
    [
        ("@Timer@12:<Timer#-9223372012>", "@Timer@ID:<Timer#ID>"),
        ("at 0x7f3a9c001230 with RID(42), id 28689040661", "at ADDRESS with RID(ID), id ID"),
        ("res://a.tscn:12 - Parse Error at line 3", "res://a.tscn - Parse Error at line N"),
        ("index '3' of 0xFF, #2, 0.30000000000000004", "index '3' of 0xFF, #2, 0.30000000000000004"),
    ],
)
def test_only_ids_and_lines_are_taken_out(message, lasting):
    assert lasting_text(message) == lasting


@pytest.mark.parametrize(
    ("result", "recording", "outcome"),
    [
        (item(passes=1, errors=[OLD]), False, "failed"),
        (item(passes=2, errors=[OLD]), False, "passed"),
        (item(passes=1, errors=[OLD]), True, "passed"),
        (item(passes=1, errors=[OLD], aborts=False), False, "passed"),
        (item(passes=1), False, "passed"),
        (item(passes=1, errors=[None]), False, "passed"),
        (item("new_row", passes=0, errors=[OLD]), False, "passed"),
        (item(outcome=Outcome.CRASHED, passes=0, errors=[OLD]), False, "crashed"),
    ],
)
def test_passes_are_held_only_after_a_known_script_error(result, recording, outcome):
    assert hold_to_baseline(result, Baseline(frozenset([OLD]), {"a[t]": 2}, recording)).outcome == outcome


@pytest.mark.parametrize(
    ("run", "errors", "passes"),
    [
        (record(item(errors=[NEW]), item("b", passes=0), gone=[OLD]), {NEW}, {"a[t]": 2}),
        (record(item(errors=[NEW], aborts=False), gone=[OLD]), {NEW}, {}),
        (record(item(), gone=[OLD]), set(), {}),
        (record(item(errors=[None]), item("b", errors=[NEW], aborts=False), gone=[OLD]), {NEW}, {}),
        (record(item(errors=[NEW]), selection="-k a"), {OLD, NEW}, {"a[t]": 2, "b[t]": 5}),
        (record(item(), item("b", Outcome.TIMED_OUT), gone=[OLD]), {OLD}, {"a[t]": 2, "b[t]": 5}),
        (record(item(), item("b", Outcome.FAILED, command=""), gone=[OLD]), {OLD}, {"a[t]": 2, "b[t]": 5}),
    ],
)
def test_next_baseline_drops_only_what_the_run_could_have_seen(run, errors, passes):
    assert next_baseline(Baseline(frozenset([OLD]), {"b[t]": 5}), run) == Baseline(frozenset(errors), passes)


def test_entries_are_called_gone_only_after_a_whole_run():
    many = [KnownError("res://a.gd", "f", str(number)) for number in range(12)]
    notes = with_tolerance_notes(record(item(errors=[OLD]), gone=many)).notes
    assert notes[0] == "this run tolerated 1 error by known_errors.toml"
    assert (len(notes), notes[-1]) == (12, "nor do 2 more; `gdsmoke baseline` removes them all")
    assert with_tolerance_notes(record(item(), gone=many, others=1)).notes == []


def test_item_counts_what_it_tolerated():
    notes = hold_to_baseline(item(errors=[OLD, NEW, None]), Baseline()).notes
    assert notes == ["tolerated 2 errors by known_errors.toml and 1 error by allow_errors"]
