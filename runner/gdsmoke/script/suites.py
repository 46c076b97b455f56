"""A suite runs checks and a generator makes random cases. Both print markers."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from types import AsyncGeneratorType, CoroutineType, GeneratorType

from gdsmoke.script.case import Case, CheckFailed, CheckSkipped, Process
from gdsmoke.script.conversion import BadCallError
from gdsmoke.script.recording import EnoughCalls

Check = Callable[[Case], object]

_MOST_IDLE_CASES = 1000


class Suite:
    """Holds checks, which run in the order of their definition, each on objects of its own."""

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

    def run(self, name: str, process: Process) -> bool:
        """Says whether nothing failed."""
        sound = [self._run_check(check_id, process) for check_id in self.checks]
        return all(sound)

    def _run_check(self, check_id: str, process: Process) -> bool:
        return _mark(check_id, lambda: _play(self.checks[check_id], Case(check_id, process), process))


class Generator:
    """Makes short independent cases, one per call of `play`, from `case.random`.

    `copies` promises that every result is a copy. A replay then empties each result after reading it,
    which exposes one that is not.
    """

    def __init__(self, play: Check, *, copies: bool = False) -> None:
        self.play = play
        self.copies = copies

    def run(self, name: str, process: Process) -> bool:
        return _mark(name, lambda: self._play_until_enough(name, process))

    def _play_until_enough(self, name: str, process: Process) -> None:
        idle_cases = 0
        with suppress(EnoughCalls):
            while idle_cases < _MOST_IDLE_CASES:
                before = process.recording.calls
                _play(self.play, Case(name, process, copies=self.copies), process)
                idle_cases = 0 if process.recording.calls > before else idle_cases + 1
            raise CheckFailed(f"{idle_cases} cases in a row made no call")


def _play(function: Check, case: Case, process: Process) -> None:
    process.recording.lost_call = None
    with case:
        result: object = function(case)
    if isinstance(result, CoroutineType | GeneratorType | AsyncGeneratorType):
        raise CheckFailed("its body never ran: a check cannot be async, and cannot yield")
    if lost := process.recording.lost_call:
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
