"""Reads JUnit XML into plain records. GUT and gdUnit4 each name places in a way of their own."""

import math
import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from gdsmoke.judging.transcript import SuiteReport
from gdsmoke.results import Problem, SuiteTest

_SCRIPT = re.compile(r"(?:res://)?(.+\.gd)(?:\.\w+)*")  # GUT adds the name of an inner class.
_PLACE_AS_MESSAGE = re.compile(r"[A-Z]+: (res://.+):(-?\d{1,9})")  # gdUnit4 writes this.
_LINE_AFTER_TEXT = re.compile(r"\bat line (-?\d{1,9})\s*\Z")  # GUT writes this.
_EMPTY_MESSAGES = ("failed", "pending")
# A case with no child element has passed, unless its `status` is one of these.
_NOT_RUN = {"no asserts": "it asserted nothing", "risky": "it asserted nothing"} | dict.fromkeys(
    ("pending", "skipped", "not run", "notrun", "disabled"), ""
)
_FAILED = ("fail", "failed", "failure", "error")
_LONGEST_MESSAGE = 2000


def read_junit(name: str, data: bytes) -> SuiteReport:
    try:
        root = fromstring(data)
    except (ParseError, ValueError, LookupError) as error:  # The last two are for a bad encoding.
        return damaged(name, f"it is not XML: {error}")
    if root.tag not in ("testsuites", "testsuite"):
        return damaged(name, f"it begins with <{root.tag}>, not <testsuites> or <testsuite>")
    report = SuiteReport()
    for suite in (each for each in root.iter() if each.tag in ("testsuites", "testsuite")):
        report.tests.extend(_test(case, suite) for case in suite.findall("testcase"))
        if _fails_outside_its_tests(suite):
            text = f"{_suite_name(suite) or name} failed outside its tests, as in a set-up or a tear-down"
            report.failures.append(Problem(text))
        elif suite.tag == "testsuite" and suite.find(".//testcase") is None:
            report.empty_suites.append(_suite_name(suite))
    if any(not test.name for test in report.tests):
        return damaged(name, "one of its test cases has no name")
    return report


def damaged(name: str, cause: str) -> SuiteReport:
    return SuiteReport(faults=[Problem(f"the JUnit file {name} is damaged: {cause}")])


def _fails_outside_its_tests(suite: Element) -> bool:
    if _failures(suite):
        return True
    return _counts_failures(suite) and not any(
        _counts_failures(inner) or _failures(inner) or inner.get("status") in _FAILED
        for child in suite
        for inner in child.iter()
    )


def _counts_failures(suite: Element) -> bool:
    return any(_number(suite.get(name)) for name in ("failures", "errors"))


def _failures(parent: Element) -> list[Element]:
    return [child for child in parent if child.tag in ("failure", "error")]


def _suite_name(suite: Element) -> str:
    return "/".join(filter(None, [suite.get("package"), suite.get("name")]))


def _test(case: Element, suite: Element) -> SuiteTest:
    name, group = case.get("name", ""), case.get("classname") or suite.get("name", "")
    if suite.get("package") is not None and group == suite.get("name"):
        group = _suite_name(suite).lstrip("/")
    script = _SCRIPT.fullmatch(group)
    file = case.get("file") or (f"res://{script[1]}" if script else "")
    place = f"{file}:{case.get('line')}" if file and case.get("line", "").isdecimal() else file
    status, seconds = case.get("status", ""), _number(case.get("time"))
    if (failures := _failures(case)) or status in _FAILED:
        details = [_detail(each, file, place) for each in failures] or [Problem("", place)]
        return SuiteTest(name, group, "failed", details, seconds)
    if (skip := case.find("skipped")) is not None:
        return SuiteTest(name, group, "skipped", [_detail(skip, file, place)], seconds)
    if status in _NOT_RUN:
        return SuiteTest(name, group, "skipped", [Problem(_NOT_RUN[status], place)], seconds)
    return SuiteTest(name, group, "passed", seconds=seconds)


def _detail(element: Element, file: str, place: str) -> Problem:
    message, body, line = element.get("message", ""), element.text or "", 0
    if found := _PLACE_AS_MESSAGE.fullmatch(message):
        message, file, place, line = "", found[1], found[1], int(found[2])
        # For a script error, gdUnit4 gives the test's file with a line of the script that had the error.
        if origin := re.search(rf"'at: \S+ \((res://[^\n]+):{line}\)'", body):
            file = origin[1]
    elif file and (found := _LINE_AFTER_TEXT.search(body)):
        body, line = body[: found.start()], int(found[1])
    text = message if message and message not in _EMPTY_MESSAGES else body
    text = " ".join(text[:_LONGEST_MESSAGE].split()).rstrip(":")
    return Problem(text, f"{file}:{line}" if line > 0 else place)


def _number(text: str | None) -> float:
    try:
        number = float(text or 0)
    except ValueError:
        return 0
    return number if math.isfinite(number) and number > 0 else 0
