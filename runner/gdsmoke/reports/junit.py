"""JUnit XML in the dialect of Jenkins' junit-10.xsd: a test case for each item."""

from xml.etree.ElementTree import Element, indent, tostring

from gdsmoke.reports.markup import element
from gdsmoke.reports.overview import cause, run_problems, subject, verdict
from gdsmoke.reports.text import explain
from gdsmoke.results import Outcome, Result, RunRecord


def render(record: RunRecord) -> str:
    cases = [_case(result) for result in record.results]
    if problems := run_problems(record):
        # Readers of JUnit judge by test cases alone, and would take a run with a missing shard for green.
        error = element("error", "\n".join(problems), type=verdict(record).lower(), message=problems[0])
        cases.append(element("testcase", error, name="the run as a whole", classname="gdsmoke", time="0"))

    def having(tag: str) -> int:
        return sum(case.find(tag) is not None for case in cases)

    counts = {"tests": len(cases), "failures": having("failure"), "errors": having("error")}
    time = f"{record.seconds:.3f}"
    suite = element("testsuite", *cases, name=subject(record), **counts, skipped=having("skipped"), time=time)
    if record.notes:
        suite.append(element("system-out", "\n".join(record.notes)))
    suites = element("testsuites", suite, name="gdsmoke", **counts, time=time)
    indent(suites)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(suites, encoding="unicode")}\n'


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
