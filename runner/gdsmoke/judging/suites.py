"""Judges a process together with the JUnit files that it wrote. Each test in them is a named check."""

from collections import Counter
from dataclasses import replace

from gdsmoke.judging.items import with_problems
from gdsmoke.judging.transcript import Event, Kind, Observed, SuiteReport, Transcript
from gdsmoke.judging.verdict import Verdict, judge
from gdsmoke.manifest.model import Expectation
from gdsmoke.phrases import some_of
from gdsmoke.results import Problem, SuiteTest

_MOST_SUITES_NAMED = 5


def judge_with_suite(expect: Expectation, observed: Observed) -> Verdict:
    transcript, ending, report = observed.transcript, observed.ending, observed.suite
    if report is None:
        return judge(expect, ending, transcript)
    if ending.code and expect.exit == 0 and any(test.outcome == "failed" for test in report.tests):
        # A framework reports failed tests by its exit code too, which is no further problem.
        ending = replace(ending, code=0)
    verdict = judge(replace(expect, needs_evidence=False), ending, transcript)
    faults = report.faults or ([] if report.tests else [Problem("its JUnit files hold no test")])
    # A process that was cut short had no chance to write its files.
    if ending.code is not None or verdict.outcome.green:
        verdict = with_problems(verdict, faults)
    return replace(verdict, notes=[*verdict.notes, *_empty_suite_notes(report)])


def _check_ids(tests: list[SuiteTest], declared: set[str]) -> list[str]:
    """A test goes by its bare name, unless another has that name or the manifest spells it in full."""
    names, seen = Counter(test.name for test in tests), Counter[str]()
    ids = []
    for test in tests:
        spellings = (f"{test.group}::{test.name}", f"{test.group}.{test.name}")
        usual = spellings[0] if test.group and names[test.name] > 1 else test.name
        check_id = next((each for each in spellings if each in declared), usual)
        seen[check_id] += 1
        ids.append(check_id if seen[check_id] == 1 else f"{check_id} #{seen[check_id]}")
    return ids


def with_tests(transcript: Transcript, report: SuiteReport, expect: Expectation) -> Transcript:
    """Adds each test as if the process had printed a marker for it."""
    passed, skipped, failed = dict(transcript.passed), dict(transcript.skipped), Counter[Event]()
    new_passes = []
    for test, check_id in zip(report.tests, _check_ids(report.tests, expect.declared_ids), strict=True):
        if test.outcome == "passed" and check_id not in passed:
            new_passes.append(check_id)
        elif test.outcome == "skipped":
            skipped[check_id] = "; ".join(str(each).rstrip(": ") for each in test.details)
        elif test.outcome == "failed":
            failed.update(
                Event(Kind.FAIL, f"FAIL {check_id}: {each.text}".rstrip(": "), each.place)
                for each in test.details
            )
    failed.update(Event(Kind.FAIL, each.text) for each in report.failures)
    return replace(
        transcript,
        events=failed + transcript.events,
        pass_lines=transcript.pass_lines + len(new_passes),
        distinct_passes=transcript.distinct_passes | set(map(hash, new_passes)),
        passed=passed | dict.fromkeys(new_passes),
        skipped=skipped,
    )


def _empty_suite_notes(report: SuiteReport) -> list[str]:
    # GUT lists a script whose tests are all in inner classes as an empty suite.
    outer = {test.group.rpartition(".")[0] for test in report.tests}
    empty = [name for name in report.empty_suites if name not in outer]
    return [f"no test ran in {some_of(empty, _MOST_SUITES_NAMED)}"] if empty and report.tests else []
