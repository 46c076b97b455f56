"""What a check or a generator works with."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, NoReturn

from gdsmoke.calls.values import first_mismatch, show, show_briefly
from gdsmoke.script.command_line import Arguments
from gdsmoke.script.objects import Adapter, Objects
from gdsmoke.script.recorder import Recorded, Recorder


class CheckFailed(BaseException):
    """Not an Exception, so that a check's own `except` cannot swallow its failure."""


class CheckSkipped(BaseException):
    pass


@dataclass(frozen=True)
class Stage:
    """What the cases of one process share."""

    adapter: Callable[[], Adapter]
    arguments: Arguments
    recorder: Recorder
    random: Random


class Case:
    """Objects that start afresh, whose calls are recorded, and the means to judge what they return."""

    def __init__(self, name: str, stage: Stage, *, copies: bool = False) -> None:
        self.name = name
        self.random = stage.random
        self.data_root = stage.arguments.data_root
        self.option = stage.arguments.option
        self.options = stage.arguments.options
        self._stage = stage
        self._copies = copies
        self.restart()

    def restart(self) -> None:
        """Starts again with a new adapter. Objects from before must not be called any more."""
        self._objects = Objects(self._stage.adapter, self.data_root)
        self._stage.recorder.begin_case(self.name, copies=self._copies)

    def object(self, name: str) -> Any:
        """The adapter's object of that name. The check skips if there is none."""
        target = self._objects.get(name)
        if target is None:
            self.skip(f'the adapter offers no object "{name}"')
        return Recorded(self._stage.recorder, name, target)

    def equal(self, actual: Any, expected: Any, what: str = "the value") -> None:
        """Fails the check unless the two are exactly the same: `1`, `1.0` and `True` differ."""
        if found := first_mismatch(_as_recorded(expected), _as_recorded(actual)):
            where = f"{what}, at {found.path}," if found.path else what
            raise CheckFailed(
                f"{where} was {show_briefly(found.actual)}, expected {show_briefly(found.expected)}"
            )

    def that(self, condition: Any, what: str) -> None:
        if not condition:
            raise CheckFailed(f"it does not hold that {what}")

    def value(self, name: str, value: Any) -> None:
        """Prints a VALUE line, for the manifest's `returns`."""
        print(f"VALUE {name} {show(value)}", flush=True)

    def skip(self, reason: str) -> NoReturn:
        raise CheckSkipped(reason)


def _as_recorded(value: Any) -> Any:
    return json.loads(json.dumps(value))
