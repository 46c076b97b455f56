"""Guesses what a line means when it may be in a home-made spelling. `markers = "exact"` turns this off.

The first guess of the table that fits decides, and a line that none fits means what its opening says.
Doubt counts against the script: a failure is recognised anywhere in a line, and a pass only at its start.
The tests hold each guess to its examples.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from gdsmoke.judging.counts import Counted
from gdsmoke.judging.markers import Marker
from gdsmoke.judging.spellings import CROSSES, TICKS, Line, take_apart

# Text that holds none of these, in lower case, holds no marker.
CLUES = ("pass", "fail", "skip", "value", "fatal", "error", "not ok", *TICKS, *CROSSES)

_PLAIN = (None,)
_PASSING = (Marker.PASS,)
_FAILING = (Marker.FAIL,)
_NAMING = (Marker.PASS, Marker.SKIP, Marker.VALUE)  # The name of a check follows these.

_FAIL = r"FAIL(?:ED|URES?)?"
_PATH = re.compile(r"(?<![\w/.-])(?:\w++:/)?(?:(?:/[\w@-]++)++|[\w/-]++(?=\.[a-z]))(?:\.[a-z\d]++)*+")
_CONSTANT = re.compile(rf"(?<=[\w:=>,] |\w[=(])[\"']?(?:[A-Z\d]++_)++{_FAIL}\b(?!:)")
_ABOUT_TESTS = re.compile(r"test|smoke|check|assert|result|status|verdict", re.IGNORECASE)
_FAIL_WORD = re.compile(rf"(?<![A-Z]){_FAIL}(?![A-Za-z_])|[{CROSSES}]")

Test = Callable[[Line], object]


@dataclass(frozen=True)
class Guess:
    about: str
    openers: tuple[Marker | None, ...]  # It is tried only on lines that open with one of these.
    fits: Test  # If this gives a match with the group `text`, that is the marker's text.
    means: Marker | None
    examples: tuple[str, ...]
    but_not: tuple[str, ...] = ()


def _text(pattern: str) -> Test:
    search = re.compile(pattern).search
    return lambda line: search(line.text)


def _rest(pattern: str) -> Test:
    search = re.compile(pattern).search
    return lambda line: search(line.rest)


def _words(pattern: str) -> Test:
    search = re.compile(pattern).search
    return lambda line: search(line.words)


def _counts_no_failure(line: Line) -> bool:
    return line.is_only_counts and line.has_count(Counted.FAILURES) and not _counts_a_failure(line)


def _counts_a_failure(line: Line) -> bool:
    short = any(each.of is Counted.PASSES and each.number < (each.total or 0) for each in line.counts)
    about_tests = line.has_count(Counted.PASSES, Counted.FAILURES, Counted.TESTS)
    only_errors = line.is_only_counts and "errors" in line.text.lower()
    errors = line.count(Counted.ERRORS) and (about_tests or only_errors)
    return line.may_be_summary and bool(short or errors or line.count(Counted.FAILURES))


def counts_nothing_run(line: Line) -> bool:
    run = Counted.PASSES if line.has_count(Counted.PASSES) else Counted.TESTS
    return line.may_be_summary and (line.has_count(run) or line.is_only_counts) and not line.count(run)


def _holds_a_whole_marker(line: Line) -> bool:
    marker = re.compile(r"(?<![A-Z_\"'`])(?:\[FAIL(?:ED)?\]|FAIL(?:ED)?(?::| [^:]{1,80}: ))")
    return bool(marker.search(line.rest) and (line.count(Counted.FAILURES) or marker.search(line.words)))


def _holds_the_word(line: Line) -> bool:
    """A file or a constant may have the word in its name, and that says nothing about this run."""
    if not _FAIL_WORD.search(line.words):
        return False
    words = _PATH.sub("path", line.words)
    return bool(_FAIL_WORD.search(words if _ABOUT_TESTS.search(words) else _CONSTANT.sub("", words)))


GUESSES = (
    Guess(
        "a count of no failures",
        _FAILING,
        _counts_no_failure,
        None,
        ("FAILED: 0", "❌ Failed: 0 tests", "FAILED: 0 of 12", "FAIL count: 0", "FAIL: 0, PASS: 3"),
        but_not=("FAIL 0", "FAIL: 0 items found", "FAIL: 0 == 1", "❌ 0 tests", "❌ save (0 failed)"),
    ),
    Guess(
        "a count of failures or errors, or fewer passes than tests",
        _PLAIN + _NAMING,
        _counts_a_failure,
        Marker.LIKELY_FAIL,
        (
            *("1 test(s) failed", "Failures: 3", "✅ 5 passed, 1 failed", "PASSED 3 FAILED 2"),
            *("PASS: 3, ERRORS: 2", "12 checks, 1 error", "Errors: 2"),
            *("PASSED 3/5", "✅ Passed: 3/5", "Passed 3 of 5 tests (60%)", "combat: 3/5 passed"),
        ),
        but_not=(
            *("PASS retry: 3 failed", "PASS 3/5 jump", "PASS 3/5: jump", "5/5 passed"),
            *("3 failed attempts", "wave 3 failed", "blur pass 1/3", "load error: 7", "Lint: 2 errors"),
            *("Request failed (404)", "Download failed 1/3", "✅ Bad tags are rejected (3 errors)"),
        ),
    ),
    Guess(
        "a failure that `printraw` glued to other text",
        _PLAIN + _NAMING,
        _words(r"[a-z\d.]FAIL(?:ED)?\b|\.\.\. \[?FAIL"),
        Marker.LIKELY_FAIL,
        ("PASS aFAIL b", "PASS load... FAILED", "res://a.gdFAIL b: wrong"),
    ),
    Guess(
        "a whole failure marker after another marker",
        _NAMING,
        _holds_a_whole_marker,
        Marker.LIKELY_FAIL,
        ("PASS a FAIL b: wrong", "PASS a [FAIL] b", "SKIP a FAILED: b", "PASS smoke (FAIL: 2)"),
        but_not=("PASS reports FAIL words", 'PASS prints "FAIL: y"', "PASS smoke (FAIL: 0)"),
    ),
    Guess(
        "a pass that ends by denying it",
        _PASSING,
        _rest(rf"(?:->|=>|→|:| -) {_FAIL}\W*$|(?i:^(?:passed\W+)?false$)"),
        Marker.LIKELY_FAIL,
        ("PASS hp -> FAIL", "✓ hp: FAILED", "PASSED: false", "✅ Passed: false"),
        but_not=("PASS the quest can FAIL",),
    ),
    Guess(
        "a pass whose outcome is false",
        _PASSING,
        lambda line: not line.sign and line.rest.endswith((": false", ": False")),
        Marker.LIKELY_FAIL,
        ("PASS hp: false", "[PASS] hp is 3: false"),
        but_not=("PASS is_dead returns false", "PASS can_buy(0) -> false", "✓ Dialogue active: false"),
    ),
    Guess(
        "a failure after a tick or in a summary",
        _PASSING,
        lambda line: line.may_be_summary and re.search(rf"[{CROSSES}]|FAIL(?:ED)? 0*[1-9]", line.words),
        Marker.LIKELY_FAIL,
        ("✅ load ❌ save", "PASS 3 / FAIL 2 in combat"),
        but_not=("✅ 5 passed, ❌ 0 failed",),
    ),
    Guess(
        "the name of a check after a home-made OK, which may mention failure",
        _PLAIN,
        _words(
            rf"^\s*+(?:\[OK\]|\[ok\]|OK|ok):? "
            rf"(?!.*(?:{_FAIL}(?:\s*$|[]:]| \S+: | \(| -)|SKIP|FATAL|[{CROSSES}]))"
        ),
        None,
        ("  OK   the list holds 'FAIL'", "[ok] state FAILED is left again", "ok 3 - a test failed cleanly"),
    ),
    Guess(
        "FAIL or a cross anywhere in the line",
        _PLAIN,
        _holds_the_word,
        Marker.LIKELY_FAIL,
        (
            *(
                "hp FAILED",
                "test 0 FAILED",
                "hp ❌",
                "SMOKE_FAIL: hp",
                "[ci] SAVE_FAILED",
                "result: SAVE_FAILED",
            ),
            *("OK a FAIL b: wrong", "OK button: FAILED"),
        ),
        but_not=(
            *("Loaded res://ui/MISSION_FAILED.tscn", "playing FAIL.ogg", "opened /root/Menu/FAILED"),
            *("entering state MISSION_FAILED", "ERR_FAIL_COND", "XFAIL a", "=== 3 PASSED, 0 FAILED ==="),
        ),
    ),
    Guess(
        "a sentence that opens with a failure",
        _PLAIN,
        _words(
            r"(?i)^(?:\s*+\[\w+\])?\W*+"
            r"(?:fail(?:ed|ure)?[:!]|(?:some )?(?:check|assert(?:ion)?)s? fail(?:ed|ure)\b)"
        ),
        Marker.LIKELY_FAIL,
        ("Failed: expected 3", "Failure: expected 3, got 2", "[save] Assertion failed", "Some checks failed"),
        but_not=("Failed to connect, retrying", "Failed: 0", "Stealth check failed"),
    ),
    Guess(
        "a sentence that says that a test failed",
        _PLAIN,
        _words(
            r"(?i)(?<!\bno )(?<!\b0 )\btest(?:s|\(s\)|_\w+| suite| #?\d+)?"
            r"(?: has| have)?[ :.]{1,40}failed\b(?! as expected)"
        ),
        Marker.LIKELY_FAIL,
        ("Tests failed!", "Smoke test failed: hp", "Test 3 failed", "test_jump ... failed"),
        but_not=("No tests failed", "Tests failed: 0", "The test failed as expected", "The contest failed"),
    ),
    Guess(
        "a skip that `printraw` glued to another marker",
        _NAMING,
        _rest(r"[a-z\d.]SKIP (?P<text>.*)"),
        Marker.SKIP,
        ("PASS aSKIP b: c",),
    ),
    Guess(
        "a whole skip marker in mid-line",
        _PLAIN,
        _text(r"(?<![A-Z])(?:\[SKIP(?:PED)?\]|SKIP(?:PED)?:(?!\s*\d+\b)|SKIP(?= \S+: ))\s*(?P<text>.*)"),
        Marker.SKIP,
        ("checking... SKIP a: b", "audio [SKIPPED] no device"),
        but_not=("Summary: SKIPPED: 0", "press SKIP to go on"),
    ),
    Guess(
        "a whole FATAL marker in mid-line",
        _PLAIN,
        _text(r"(?<![A-Z_-])FATAL(?: \w+)?:"),
        Marker.FATAL,
        ("loading... FATAL: bad",),
        but_not=("NON-FATAL: x",),
    ),
    Guess(
        "a heading that happens to begin with a marker",
        (Marker.PASS, Marker.SKIP),
        _text(r"^\s*+(?:[=*>-]{2,}+ ?(?:SKIP \w[^:]*|PASS [A-Z ]+)[=*<-]{2,80}\s*$|SKIP TO [^:]*$)"),
        None,
        ("=== SKIP TO NIGHT ===", "--- SKIP intro ---", "SKIP TO QUEST 3", "== PASS THROUGH WALLS =="),
        but_not=("=== SKIP audio: no device ===", "=== SKIPPED ===", "=== PASS ===", "-- SKIP audio"),
    ),
    Guess(
        "a summary of no tests",
        _PASSING,
        counts_nothing_run,
        None,
        ("PASSED 0 tests", "✅ Failed: 0", "✅ All 0 tests passed", "PASSED (0 checks)", "PASS: 0/0"),
        but_not=("PASS 0", "PASS: 0 enemies remain", "PASSED 3 tests"),
    ),
    Guess(
        "a count of skips, which names none",
        (Marker.SKIP,),
        lambda line: line.is_only_counts,
        None,
        ("SKIPPED: 0", "SKIPPED: 0 (none)"),
        but_not=("SKIP 3",),
    ),
)
_BY_OPENER = {opener: [each for each in GUESSES if opener in each.openers] for opener in (None, *Marker)}


def classify(text: str) -> tuple[Marker | None, str]:
    """Gives the marker that the line stands for, and the text after it."""
    # There may be millions of plain passes, and no guess fits one without these words.
    is_plain = text.startswith("PASS ") and text[5:6].isalpha() and "FAIL" not in text
    if is_plain and "SKIP" not in text and "alse" not in text:
        return Marker.PASS, text[5:].strip()
    line = take_apart(text)
    rest = line.rest if line.opener else text
    for guess in _BY_OPENER[line.opener]:
        if found := guess.fits(line):
            if isinstance(found, re.Match) and found.lastgroup == "text":
                return guess.means, found["text"].strip()
            return guess.means, rest
    return line.opener, rest
