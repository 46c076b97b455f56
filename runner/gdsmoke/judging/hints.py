"""Advice for the reader of a red. A hint is given only where the evidence bears it out."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from gdsmoke.calls.values import show
from gdsmoke.judging.counts import Counted
from gdsmoke.judging.guesses import counts_nothing_run
from gdsmoke.judging.patterns import literally
from gdsmoke.judging.ranking import is_second_hand
from gdsmoke.judging.spellings import take_apart
from gdsmoke.judging.transcript import Event, Kind, Observed, Transcript
from gdsmoke.manifest.model import Expectation
from gdsmoke.process.ending import MEGABYTE, Ending, Stop
from gdsmoke.results import Role

# Other modules recognise a problem by one of these hints, to take it away or to say more.
BASELINE = "if this error is old and must wait, `gdsmoke baseline` records it, and new errors stay red"
ONLY_A_GUESS = 'the line only reads like a failure; if it is none, set allow_errors, or markers = "exact"'
ONLY_SLOW = "if it is only slow, raise the row's timeout"

_LONG_SILENCE_SECONDS = 10.0
_MUCH_MEMORY = 256 * MEGABYTE
# Each framework, by its runner, has the arguments that make it write JUnit files, and a glob for those.
JUNIT_KEYS = {
    "gut_cmdln.gd": (["-gjunit_xml_file=user://junit.xml"], "user://junit*.xml"),
    "GdUnitCmdTool.gd": (["--report-directory", "user://reports"], "user://reports/*/results.xml"),
}
_AFTER_STOP = {
    Stop.SILENT_AFTER_ERROR: (
        "a script error ends its function, which may be the one that calls quit();"
        " if the script was only waiting for a timer, raise the row's grace"
    ),
    Stop.OVER_MEMORY_LIMIT: "if it needs that much, raise the row's memory",
    Stop.MACHINE_OUT_OF_MEMORY: "if it needs that much, give the row a limit of its own with the key memory",
}


@dataclass(frozen=True)
class HangPlaces:
    """These places in a row's scripts can keep a headless engine alive for ever."""

    drawn_frame: str = ""
    thread: str = ""


def for_event(event: Event, role: Role) -> str:
    if role == "parse error" and is_second_hand(event):
        return "a script that this one needs is broken, and `gdsmoke check --addons` says where"
    if event.pattern:
        return f"the line matches failure = {show(event.pattern)}"
    return ONLY_A_GUESS if event.is_guess else ""


def for_ending(expect: Expectation, ending: Ending, transcript: Transcript) -> str:
    if ending.code == 0 and transcript.has(Kind.REASON):
        return "the reason was logged, so a later quit(0) may have replaced the exit code: the last quit wins"
    if ending.signal == "SIGKILL" and ending.peak_memory >= _MUCH_MEMORY:
        held = f"{ending.peak_memory / MEGABYTE:,.0f} MB"
        return f"it held {held}, and SIGKILL is how the system ends a process when memory runs out"
    if ending.stop is Stop.SILENT_AFTER_ERROR and any(event.is_parse_error for event in transcript.events):
        return ""
    if ending.stop in _AFTER_STOP:
        return _AFTER_STOP[ending.stop]
    return ONLY_SLOW if ending.stop is Stop.DEADLINE and not expect.frames else ""


def for_timeout(observed: Observed, places: HangPlaces | None) -> str:
    """Tells a slow process from a stuck one. Only an engine has `places`."""
    ending, transcript, quiet = observed.ending, observed.transcript, observed.quiet
    is_silent = quiet >= min(_LONG_SILENCE_SECONDS, ending.seconds / 3)
    silence = f"it printed nothing new in its last {quiet:.1f} s"
    hints = []
    if is_silent and places and transcript.has(Kind.SCRIPT_ERROR, Kind.TOLERATED_FAULT):
        hints.append("a script error ends the function that it is in, so quit() may never have been reached")
    if places and places.drawn_frame:
        hints.append(f"{places.drawn_frame} waits for a drawn frame, and no frame is drawn when headless")
    if is_silent and places and places.thread:
        hints.append(
            f"{silence}; if the script had finished, the thread or pool task of {places.thread} "
            "may keep the engine alive after quit(), so stop it and wait for it"
        )
    if not is_silent:
        hints.append(f"it was still printing; {ONLY_SLOW}")
    stuck = ", so it may never call quit(), or await what never comes" if places else ""
    return "\n".join(hints) or f"{silence}{stuck}; {ONLY_SLOW}"


def for_new_skips(expect: Expectation, new: list[str], pass_count: int) -> str:
    """Offers `skips` only where the row's other keys would still hold with it."""
    named = expect.checks if isinstance(expect.checks, tuple) else ()
    least = expect.checks if isinstance(expect.checks, int) else 1
    if expect.success or pass_count < least or any(each in named for each in new):
        return f"if that is intended, set: may_skip = {show([*expect.may_skip, *new])}"
    return f"if that is intended, set: skips = {show([*expect.skips, *new])}"


def for_lost_skips(expect: Expectation, lost: list[str], passed: Collection[str]) -> str:
    """A check that failed, or never ran, is no reason to change the manifest."""
    if not (passing := [each for each in lost if each in passed]):
        return ""
    into_checks = " and add to checks" if isinstance(expect.checks, tuple) else ""
    return f"take out of skips{into_checks} what now passes: {show(passing)}; or move it to may_skip"


def for_no_evidence(last_line: str) -> str:
    hint = "print PASS lines, or if the exit code and a clean log suffice, add: success = false"
    if not last_line or last_line.startswith("Godot Engine v"):
        return hint
    line = take_apart(last_line)
    if line.has_count(Counted.PASSES, Counted.TESTS) and counts_nothing_run(line):
        return "its last line counts no test, so see why it found none"
    pattern = _with_other_counts(last_line)
    return f"if its last line means success, add: success = {show(pattern)}\nor else {hint}"


def _with_other_counts(line: str) -> str:
    """In this pattern a count may change, but a 0 stays 0 and equal counts, as in 5/5, stay equal."""
    pieces = re.split(r"(\d+\.\d+|\d+)", line)
    numbers = pieces[1::2]
    groups: list[str] = []
    for at, piece in enumerate(pieces):
        if at % 2 == 0 or piece == "0":
            pieces[at] = literally(piece)
        elif piece in groups:
            pieces[at] = rf"\{groups.index(piece) + 1}\b"
        elif "." in piece:
            pieces[at] = r"[\d.]+"
        elif numbers.count(piece) > 1:
            groups.append(piece)
            pieces[at] = r"([1-9]\d*)"
        else:
            pieces[at] = r"[1-9]\d*"
    return (r"^\s*" if line[0].isdigit() else "") + "".join(pieces)


def for_unnamed_tests(script: str) -> list[str]:
    """Gives a note for a row that runs a framework, but does not read its JUnit file."""
    if (found := JUNIT_KEYS.get(script.rpartition("/")[2])) is None:
        return []
    arguments, files = map(show, found)
    return [f"to have each failing test named, add {arguments} to engine_args, and set: junit = {files}"]


def for_wrong_case(named: str, actual: str) -> str:
    return f"there is {actual}, which differs from {named} only in case; that matters on Linux and in exports"
