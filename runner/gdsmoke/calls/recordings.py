"""Reads the call file that the recorder wrote, which may be long, and which needs no checks."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from pydantic_core import from_json

from gdsmoke.calls.files import to_step
from gdsmoke.calls.plain import RESULT_END, RESULT_MARK, may_have_forms, plain_json, read_plain_json
from gdsmoke.calls.steps import Action, CallCase, Format, Step


class _RecordedCall(Step):
    """Takes `returns` as JSON, and reads it only on demand, since most results are compared as text."""

    __slots__ = ("given",)
    given: Any

    @property  # type: ignore[misc]
    def returns(self) -> Any:
        return read_plain_json(self.given) if type(self.given) is bytes else self.given

    @returns.setter
    def returns(self, given: Any) -> None:
        self.given = given


def expected_json(step: Step) -> bytes | None:
    """Spells the result that the step expects, if there is one and it is plain."""
    if type(step) is _RecordedCall and type(step.given) is bytes:
        return step.given
    return plain_json(step.returns)


def read_recording(lines: Iterable[bytes], unexpand: Callable[[bytes], bytes]) -> list[CallCase]:
    """Equal lines share one Step, and equal requests share their arguments."""
    heads: list[tuple[dict[str, Any], list[Step]]] = []
    known: dict[bytes, Step] = {}
    requests: dict[bytes, dict[str, Any]] = {}
    steps: list[Step] = []
    is_plain = True
    for written in lines:
        if (step := known.get(written)) is None:
            text = unexpand(written)
            request, _, rest = text.partition(RESULT_MARK)
            if rest.endswith(RESULT_END):
                line = requests.get(request) or requests.setdefault(request, _parse(request + RESULT_END))
                step = _RecordedCall(
                    Action.CALL, line["call"], line.get("args", []), rest[: -len(RESULT_END)]
                )
            elif "case" in (line := _parse(text)) or "format" in line:
                heads.append((line, steps := []))
                continue
            else:
                step = to_step(line, "", has_forms=(has_forms := may_have_forms(text)))
                # The text is tested first, since searching every value for Forms would be slow.
                if is_plain and (step.action or has_forms or "as" in line):
                    is_plain = step.is_plain
            known[written] = step
        steps.append(step)
    format_ = Format.PLAIN_TWO if is_plain else Format.TWO
    return [CallCase(head["case"], steps, "copies" in head, format_) for head, steps in heads if steps]


def _parse(text: bytes) -> Any:
    """This parser is quick, and unlike orjson it keeps huge integers. It refuses lone surrogates."""
    try:
        return from_json(text)
    except ValueError:
        return json.loads(text)
