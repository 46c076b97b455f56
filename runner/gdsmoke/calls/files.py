"""Call files are JSON Lines that people and the shrinker write."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from gdsmoke.calls import wire
from gdsmoke.calls.forms import as_returned, read_forms, write_forms
from gdsmoke.calls.lines import ACTIONS, parse_line
from gdsmoke.calls.steps import FORMAT_2_LINE, WITH_NUMBER, Action, CallCase, Format, Step
from gdsmoke.calls.values import ABSENT, MAX_DEPTH, show
from gdsmoke.errors import UsageError, read_text


def read_call_file(path: Path) -> list[CallCase]:
    """Steps before the first `case` line form a case that is named after the file."""
    reader = _FileReader(path.stem)
    for number, text in enumerate(read_text(path).split("\n"), 1):
        place = f"{path}:{number}"
        try:
            if text.strip():
                reader.read(text, place)
        except json.JSONDecodeError as error:
            raise UsageError(f"{place}: not JSON at column {error.colno}: {error.msg}") from None
        except RecursionError:
            raise UsageError(f"{place}: a value nested deeper than {MAX_DEPTH}") from None
        except ValueError as error:
            raise UsageError(f"{place}: {error}") from None
    cases = [case for case in reader.cases if case.steps]
    if not cases:
        raise UsageError(f"{path}: there is no call in this file")
    return cases


def call_file_lines(cases: Sequence[CallCase]) -> Iterator[str]:
    """Writes format 1 only for cases that were in it, and that still fit it."""
    is_format_1 = all(
        case.format is Format.ONE and all(step.is_plain for step in case.steps) for case in cases
    )
    if not is_format_1:
        yield FORMAT_2_LINE
    for case in cases:
        yield show({"case": case.name, "copies": True} if case.copies else {"case": case.name})
        for step in case.steps:
            yield show(_to_line(step) if is_format_1 else write_forms(_to_line(step)))


class _FileReader:
    """Checks what a line alone cannot show, which is how it fits the lines before it."""

    def __init__(self, first_name: str) -> None:
        self.cases: list[CallCase] = []
        self._first_name = first_name
        self._format = Format.ONE
        self._names: set[str] = set()
        self._is_watching = False

    def read(self, text: str, place: str) -> None:
        line = parse_line(text, self._format)
        if "format" in line:
            if self.cases:
                raise ValueError('"format" belongs on the first line')
            self._format = Format.TWO if line["format"] == 2 else Format.ONE
        if "case" in line or not self.cases:
            self.cases.append(
                CallCase(line.get("case", self._first_name), [], line.get("copies", False), self._format)
            )
            self._names, self._is_watching = set(), False
        if "case" not in line and "format" not in line:
            self._add(to_step(line, place, has_forms=self._format is Format.TWO))

    def _add(self, step: Step) -> None:
        steps = self.cases[-1].steps
        if steps and steps[-1].fatal is not None:
            raise ValueError('a fatal call ends its case, so start a new "case" before this call')
        if step.emits is not ABSENT and not self._is_watching:
            raise ValueError('"emits" proves nothing, since no earlier line of this case is a "watch"')
        if step.action is Action.ARGUMENT:
            before = next((each for each in reversed(steps) if each.action is not Action.ARGUMENT), step)
            if before.action is not Action.CALL or not 1 <= step.args[0] <= len(before.args):
                raise ValueError('"argument" counts, from 1, the arguments of the "call" just before it')
        for value in (*step.args, step.returns, step.emits):
            if value is not ABSENT:
                wire.encode(value)
        self._names.update(step.used_names)
        for name in step.given_names:
            if name in self._names:
                raise ValueError(f"the name {show(name)} is already in use in this case")
            self._names.add(name)
        self._is_watching |= step.action is Action.WATCH
        steps.append(step)


def to_step(line: dict[str, Any], place: str, *, has_forms: bool) -> Step:
    key = "call" if "call" in line else next(key for key in line if key in ACTIONS)
    action, subject = ACTIONS[key], line[key]
    args, returns, emits = line.get("args", []), line.get("returns", ABSENT), line.get("emits", ABSENT)
    names = line.get("as", ())
    if action is not Action.CALL:
        if action in WITH_NUMBER:
            subject, args = "", [subject]
        elif action is Action.SET:
            args = [line["value"]]
        elif line.get("in_tree") is False:
            action = Action.NEW_OUTSIDE_TREE
    if has_forms:
        args, returns, emits = read_forms(args), _read_expected(returns), _read_expected(emits)
    names = tuple(names) if type(names) is list else names
    return Step(action, subject, args, returns, emits, names, line.get("fatal"), place)


def _read_expected(written: Any) -> Any:
    return written if written is ABSENT else as_returned(read_forms(written))


def _to_line(step: Step) -> dict[str, Any]:
    line: dict[str, Any] = {step.action.key: step.args[0] if step.action in WITH_NUMBER else step.subject}
    if step.action is Action.SET:
        line["value"] = step.args[0]
    elif step.args and step.action not in WITH_NUMBER:
        line["args"] = step.args
    optional = {
        "in_tree": False if step.action is Action.NEW_OUTSIDE_TREE else ABSENT,
        "as": step.names or ABSENT,
        "fatal": step.fatal or ABSENT,
        "returns": step.returns,
        "emits": step.emits,
    }
    return line | {key: value for key, value in optional.items() if value is not ABSENT}
