"""Call files: JSON Lines that people, the recorder and the shrinker write."""

import difflib
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gdsmoke.calls import wire
from gdsmoke.calls.values import ABSENT, MAX_DEPTH, show, show_briefly
from gdsmoke.errors import UsageError, read_text

MAX_LINE_BYTES = 1024 * 1024
_KEY_TYPES: dict[str, dict[str, type]] = {
    "case": {"case": str, "copies": bool},
    "call": {"call": str, "args": list, "returns": object, "fatal": str},
}
_TYPE_NAMES = {str: "a string", bool: "true or false", list: "an array"}


@dataclass(slots=True, eq=False)
class Call:
    name: str  # object.method
    args: list[Any]
    returns: Any = ABSENT
    fatal: str | None = None
    place: str = ""  # file:line, in a file that someone keeps

    @property
    def asserted(self) -> bool:
        return self.returns is not ABSENT or self.fatal is not None

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(show_briefly, self.args))})"

    def to_line(self) -> str:
        line: dict[str, Any] = {"call": self.name, "args": self.args} if self.args else {"call": self.name}
        if self.fatal is not None:
            line["fatal"] = self.fatal
        elif self.returns is not ABSENT:
            line["returns"] = self.returns
        return show(line)


@dataclass(slots=True, eq=False)
class CallCase:
    """Calls on objects that start afresh."""

    name: str
    calls: list[Call] = field(default_factory=list)
    copies: bool = False

    def with_calls(self, calls: list[Call]) -> "CallCase":
        return CallCase(self.name, calls, self.copies)

    def to_lines(self) -> list[str]:
        head = {"case": self.name, "copies": True} if self.copies else {"case": self.name}
        return [show(head), *(call.to_line() for call in self.calls)]


def read_call_file(path: Path) -> list[CallCase]:
    """Calls before the first `case` line form a case named after the file."""
    cases = [CallCase(path.stem)]
    for place, line in _checked_lines(path):
        if "case" in line:
            cases.append(CallCase(line["case"], copies=line.get("copies", False)))
        elif cases[-1].calls and cases[-1].calls[-1].fatal is not None:
            raise UsageError(f'{place}: a fatal call ends its case, so start a new "case" before this call')
        else:
            cases[-1].calls.append(_to_call(line, place))
    cases = [case for case in cases if case.calls]
    if not cases:
        raise UsageError(f"{path}: there is no call in this file")
    return cases


def read_recording(lines: Iterable[str], unexpand: Callable[[str], str]) -> list[CallCase]:
    """Reads what the recorder wrote, which needs no checks. Equal lines share one Call."""
    cases: list[CallCase] = []
    known: dict[str, Call] = {}
    for text in lines:
        if text not in known:
            line = json.loads(unexpand(text))
            if "case" in line:
                cases.append(CallCase(line["case"], copies=line.get("copies", False)))
                continue
            known[text] = _to_call(line, "")
        cases[-1].calls.append(known[text])
    return cases


def _to_call(line: dict[str, Any], place: str) -> Call:
    return Call(line["call"], line.get("args", []), line.get("returns", ABSENT), line.get("fatal"), place)


def _checked_lines(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, text in enumerate(read_text(path).split("\n"), 1):
        try:
            if text.strip():
                yield f"{path}:{number}", _parse(text)
        except json.JSONDecodeError as error:
            raise UsageError(f"{path}:{number}: not JSON at column {error.colno}: {error.msg}") from None
        except RecursionError:
            raise UsageError(f"{path}:{number}: a value nested deeper than {MAX_DEPTH}") from None
        except (ValueError, re.error, OverflowError) as error:
            raise UsageError(f"{path}:{number}: {error}") from None


def _parse(text: str) -> dict[str, Any]:
    if len(text.encode()) > MAX_LINE_BYTES:
        raise ValueError("the line is over 1 MB")
    line = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_finite)
    if not isinstance(line, dict) or ("case" in line) == ("call" in line):
        raise ValueError('a line is an object with either "case" or "call"')
    types = _KEY_TYPES["case" if "case" in line else "call"]
    for key, value in line.items():
        if key not in types:
            nearest = difflib.get_close_matches(key, types, n=1)
            raise ValueError(
                f"unknown key {show(key)}" + (f' (did you mean "{nearest[0]}"?)' if nearest else "")
            )
        if not isinstance(value, types[key]):
            raise ValueError(f'"{key}" must be {_TYPE_NAMES[types[key]]}')
        for each in line[key] if key == "args" else [value]:
            wire.encode(each)
    if "call" in line:
        _check_call(line)
    return line


def _check_call(line: dict[str, Any]) -> None:
    if not re.fullmatch(r".+\.[^.]+", line["call"]):
        raise ValueError(f'"call" must be "object.method", not {show(line["call"])}')
    if "fatal" in line and "returns" in line:
        raise ValueError('a call cannot have both "fatal" and "returns"')
    if "fatal" in line and re.search(line["fatal"], ""):
        raise ValueError('"fatal" matches an empty line, so it proves nothing')


def _finite(text: str) -> float:
    if math.isinf(number := float(text)):
        raise ValueError(f"{text:.40} is too large for a float; write Infinity if you mean that")
    return number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise ValueError(f"the key {show(key)} is given twice")
        entries[key] = value
    return entries
