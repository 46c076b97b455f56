"""Makes a check's calls, and writes each with its result as a line of a call file."""

import json
import re
from collections.abc import Callable
from typing import Any, TextIO

from gdsmoke.calls import wire
from gdsmoke.script.conversion import BadCallError
from gdsmoke.script.objects import find_method

_to_json = json.JSONEncoder(check_circular=False).encode
_from_json = json.JSONDecoder().raw_decode
# JSON turns a key that is no string into one of these, which would hide the difference.
_SUSPECT_KEY = re.compile(r'": (?:(?<=\d": )|(?<=(?:true|null|alse|nity|"NaN)": ))')


def _write(value: Any) -> str:
    text = _to_json(value)
    if _SUSPECT_KEY.search(text):
        wire.encode(value)
    return text


class EnoughCalls(BaseException):
    """Stops a generator in mid-case, whatever it catches."""


class Recorder:
    def __init__(self, file: TextIO | None, limit: int | None = None) -> None:
        self.calls = 0
        self.lost_call: str | None = None  # One that raised, and so is missing from the file.
        self._file = file
        self._limit = limit
        self._case_line = ""

    def begin_case(self, name: str, *, copies: bool) -> None:
        """The case is written with its first call, so one without calls leaves no trace."""
        self._case_line = _to_json({"case": name, "copies": True} if copies else {"case": name}) + "\n"

    def wrap(self, object_name: str, target: object, method_name: str) -> Callable[..., Any]:
        name = f"{object_name}.{method_name}"
        method, signature = find_method(target, method_name)
        start = '{"call": ' + _to_json(name)

        def call(*args: Any, **named: Any) -> Any:
            if self.calls == self._limit:
                raise EnoughCalls
            written = _write(args) if args else "[]"
            try:
                if named:
                    raise BadCallError("a recorded call takes its arguments by position only")
                # The method gets what a replay would give it: fresh values, with lists for tuples.
                result = method(*signature.convert(_from_json(written)[0]))
                returned = _write(result)
            except (Exception, SystemExit) as error:
                described = f"{name}({written[1:-1]})"
                self.lost_call = described if self._file else None
                error.add_note(f"in the call {described}")
                raise
            if self._file:
                arguments = f', "args": {written}' if args else ""
                self._file.write(f'{self._case_line}{start}{arguments}, "returns": {returned}}}\n')
            self._case_line = ""
            self.calls += 1
            return result

        return call


class Recorded:
    """Stands for an object: its methods, recorded."""

    def __init__(self, recorder: Recorder, name: str, target: object) -> None:
        self._recorder, self._name, self._target = recorder, name, target

    def __getattr__(self, method_name: str) -> Callable[..., Any]:
        method = self._recorder.wrap(self._name, self._target, method_name)
        setattr(self, method_name, method)
        return method
