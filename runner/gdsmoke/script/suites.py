"""Suites of checks and generators of calls, and the markers that they print."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from types import AsyncGeneratorType, CoroutineType, GeneratorType

from gdsmoke.script.case import Case, CheckFailed, CheckSkipped, Stage
from gdsmoke.script.conversion import BadCallError
from gdsmoke.script.recorder import EnoughCalls

Check = Callable[[Case], object]

_MOST_IDLE_CASES = 1000


class Suite:
    """Checks that run in the order of their definition, each on objects of its own."""

    def __init__(self) -> None:
        self.checks: dict[str, Check] = {}

    def check(self, check_id: str) -> Callable[[Check], Check]:
        """Decorates a function as the check with this id."""
        if check_id in self.checks:
            raise ValueError(f"the suite has a check {check_id} already")

        def register(function: Check) -> Check:
            self.checks[check_id] = function
            return function

        return register

    def run(self, name: str, stage: Stage) -> bool:
        """Whether nothing failed."""
        sound = [self._run_check(check_id, stage) for check_id in self.checks]
        return all(sound)

    def _run_check(self, check_id: str, stage: Stage) -> bool:
        return _mark(check_id, lambda: _play(self.checks[check_id], Case(check_id, stage), stage))


class Generator:
    """Makes short independent cases, one per call of `play`, from `case.random`.

    `copies` promises that every result is a copy. A replay then empties each result after reading it,
    which exposes one that is not.
    """

    def __init__(self, play: Check, *, copies: bool = False) -> None:
        self.play = play
        self.copies = copies

    def run(self, name: str, stage: Stage) -> bool:
        return _mark(name, lambda: self._play_until_enough(name, stage))

    def _play_until_enough(self, name: str, stage: Stage) -> None:
        idle_cases = 0
        with suppress(EnoughCalls):
            while idle_cases < _MOST_IDLE_CASES:
                before = stage.recorder.calls
                _play(self.play, Case(name, stage, copies=self.copies), stage)
                idle_cases = 0 if stage.recorder.calls > before else idle_cases + 1
            raise CheckFailed(f"{idle_cases} cases in a row made no call")


def _play(function: Check, case: Case, stage: Stage) -> None:
    stage.recorder.lost_call = None
    result: object = function(case)
    if isinstance(result, CoroutineType | GeneratorType | AsyncGeneratorType):
        raise CheckFailed("its body never ran: a check cannot be async, and cannot yield")
    if lost := stage.recorder.lost_call:
        raise CheckFailed(f"{lost} raised, and a replay can compare only what calls return")


def _mark(check_id: str, run: Callable[[], None]) -> bool:
    marker, reason = "PASS", ""
    try:
        run()
    except CheckSkipped as skip:
        marker, reason = "SKIP", f": {skip}"
    except CheckFailed as failure:
        marker, reason = "FAIL", f": {failure}"
    except BadCallError as error:
        marker, reason = "FAIL", ": bad_call: " + " ".join([str(error), *getattr(error, "__notes__", [])])
    except Exception as error:
        traceback.print_exc()
        marker, reason = "FAIL", f": {type(error).__name__}: {error}"
    print(f"{marker} {check_id}{reason}".replace("\n", "\\n"), flush=True)
    return marker != "FAIL"
