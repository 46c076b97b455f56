"""JUnit XML by Jenkins' junit-10.xsd, with a case for each item and for each test of a suite."""

from xml.etree.ElementTree import Element, indent, tostring

from gdsmoke.reports.explanations import explain
from gdsmoke.reports.markup import element
from gdsmoke.reports.overview import cause, run_problems, subject, verdict
from gdsmoke.results import Outcome, Result, RunRecord, SuiteTest


def render(record: RunRecord) -> str:
    cases = [_case(result) for result in record.results]
    if problems := run_problems(record):
        # Readers of JUnit judge by test cases alone, and would take a run with a missing shard for green.
        error = element("error", "\n".join(problems), type=verdict(record).lower(), message=problems[0])
        cases.append(element("testcase", error, name="the run as a whole", classname="gdsmoke", time="0"))
    items = _suite(subject(record), cases, record.seconds)
    if record.notes:
        items.append(element("system-out", "\n".join(record.notes)))
    tests = [
        _suite(result.id, [_test_case(test, result) for test in result.tests], result.seconds)
        for result in record.results
        if result.tests
    ]
    counts = _counts([case for suite in (items, *tests) for case in suite.iter("testcase")])
    suites = element("testsuites", items, *tests, name="gdsmoke", **counts, time=f"{record.seconds:.3f}")
    indent(suites)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(suites, encoding="unicode")}\n'


def _suite(name: str, cases: list[Element], seconds: float) -> Element:
    skipped = _having("skipped", cases)
    return element("testsuite", *cases, name=name, **_counts(cases), skipped=skipped, time=f"{seconds:.3f}")


def _counts(cases: list[Element]) -> dict[str, int]:
    return {"tests": len(cases), "failures": _having("failure", cases), "errors": _having("error", cases)}


def _having(tag: str, cases: list[Element]) -> int:
    return sum(case.find(tag) is not None for case in cases)


def _test_case(test: SuiteTest, item: Result) -> Element:
    details = [str(each) for each in test.details] or [test.outcome]
    outcome = None
    if test.outcome == "failed" and item.outcome.red:
        outcome = element("failure", "\n".join(details), type="failed", message=details[0])
    elif test.outcome != "passed":
        # A known failure must not turn the report of a green run red.
        outcome = element(
            "skipped", type="xfailed" if test.outcome == "failed" else "skipped", message=details[0]
        )
    return element("testcase", outcome, name=test.name, classname=test.group, time=f"{test.seconds:.3f}")


def _case(result: Result) -> Element:
    lines = [f"SKIP {check}" + (f": {reason}" if reason else "") for check, reason in result.skips.items()]
    lines += [f"{result.outcome}: {note}" for note in result.notes]
    output = "\n".join([*lines, result.log]).strip()
    return element(
        "testcase",
        _outcome(result),
        element("system-out", output) if output else None,
        name=result.id,
        classname=result.column,
        time=f"{result.seconds:.3f}",
    )


def _outcome(result: Result) -> Element | None:
    kind, notes = result.outcome.value, "; ".join(result.notes)
    match result.outcome:
        case Outcome.PASSED:
            return None
        case Outcome.FLAKY:
            return element("flakyFailure", type=kind, message=notes)
        case Outcome.XFAILED | Outcome.NOT_RUN:
            return element("skipped", type=kind, message=f"{kind}: {notes}")
        case _:
            tag = "failure" if result.outcome is Outcome.FAILED else "error"
            return element(tag, "\n".join(explain(result)), type=kind, message=cause(result))
