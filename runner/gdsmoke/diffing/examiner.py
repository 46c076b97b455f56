"""Runs the same cases on all the sides, and says where they deviate."""

from collections.abc import Container, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import TypeVar

from gdsmoke.calls.steps import Step
from gdsmoke.diffing.comparison import Deviation, differences, faults
from gdsmoke.diffing.sides import Side, Steps, Trace

# A probe is known by its side and its number.
Probe = tuple[int, int]

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Reading:
    """A case as it ran, without the steps that were refused, and with a trace for each side."""

    steps: Steps
    traces: list[Trace]
    refused: dict[int, Step]  # They are keyed by their places in the case as it was written.

    @property
    def sound(self) -> int:
        """So many steps ran without a failure on any side."""
        for index, answers in enumerate(zip(*self.traces, strict=False)):
            if any(each.failure or each.is_refused for each in answers):
                return index
        return min(map(len, self.traces))

    def hits(self, index: int) -> set[Probe]:
        return {(side, probe) for side, trace in enumerate(self.traces) for probe in trace[index].hits}

    def with_last_trace(self, trace: Trace) -> "Reading":
        return replace(self, traces=[*self.traces[:-1], _without(trace, self.refused)])


@dataclass(frozen=True)
class Examiner:
    """With two sides it compares them, and with one it looks for faults."""

    sides: list[Side]
    tolerance: float
    invariant: str | None
    runs_sides_at_once: bool
    set_aside: set[str] = field(default_factory=set)

    def run(self, cases: list[Steps]) -> list[Reading]:
        """Gives fewer readings than cases if a process was lost."""
        traces = self._run_at_once(cases) if self.runs_sides_at_once else self._run_in_turn(cases)
        return [_reading(steps, each) for steps, *each in zip(cases, *traces, strict=False)]

    def deviations(self, reading: Reading) -> Iterator[Deviation]:
        if len(self.sides) == 1:
            found = faults(reading.steps, reading.traces[0], self.invariant)
            return (each for each in found if each.topic not in self.set_aside)
        return differences(
            reading.steps, reading.traces[0], reading.traces[1], self.tolerance, self.set_aside
        )

    def unsteady(self, cases: list[Steps], readings: list[Reading]) -> set[str]:
        """Runs the cases on the first side again, and gives the topics on which it differs from itself."""
        again = self.sides[0].run(cases[: len(readings)], shifted=True)
        topics = set()
        for reading, trace in zip(readings, again, strict=False):
            repeated = _without(trace, reading.refused)
            found = differences(reading.steps, reading.traces[0], repeated, self.tolerance)
            topics |= {each.topic for each in found}
        return topics

    def _run_in_turn(self, cases: list[Steps]) -> list[list[Trace]]:
        traces = []
        for side in self.sides:
            traces.append(side.run(cases))
            cases = cases[: len(traces[-1])]
        return traces

    def _run_at_once(self, cases: list[Steps]) -> list[list[Trace]]:
        first, *others = self.sides
        with ThreadPoolExecutor(len(others)) as threads:
            try:
                running = [threads.submit(side.run, cases) for side in others]
                return [first.run(cases), *(each.result() for each in running)]
            except KeyboardInterrupt:  # Only this thread hears of a signal.
                first.launcher.context.stop()
                raise


def _reading(steps: Steps, traces: list[Trace]) -> Reading:
    refused = {
        index: step
        for index, (step, *answers) in enumerate(zip(steps, *traces, strict=False))
        if all(each.is_refused and not each.failure for each in answers)
    }
    return Reading(_without(steps, refused), [_without(each, refused) for each in traces], refused)


def _without(items: list[_Item], places: Container[int]) -> list[_Item]:
    return [item for index, item in enumerate(items) if index not in places]
