"""Says which of a script's changed lines the probes stand for, and which of them were reached."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from gdsmoke.diffing.changes import ChangedStatement, ScriptChanges
from gdsmoke.diffing.examiner import Probe
from gdsmoke.probes.points import Point


@dataclass(frozen=True)
class ChangedScript:
    path: str
    changes: ScriptChanges
    points: list[list[Point]]  # There is a list for each side.

    def probes(self, change: ChangedStatement, *, outcomes: bool = False) -> list[set[Probe]]:
        """Gives the probes of each line that the change needs, or with `outcomes` those of their branches."""
        points = [each for each in self.points[change.side] if bool(each.outcome) == outcomes]
        return [
            {(change.side, each.probe) for each in points if each.line == line}
            for line in change.lines_to_reach
        ]

    @property
    def all_probes(self) -> set[Probe]:
        groups = (
            self.probes(each, outcomes=flag) for each in self.changes.statements for flag in (False, True)
        )
        return {probe for group in groups for probes in group for probe in probes}

    def ran(self, hits: Collection[Probe]) -> list[ChangedStatement]:
        return [
            change
            for change in self.changes.statements
            if any(probe in hits for probes in self.probes(change) for probe in probes)
        ]

    def unreached(self, reached: set[Probe], *, is_made: bool) -> list[ChangedStatement]:
        """A listed method is spared unless something ran it, since it cannot be called on both sides."""
        entered = {change.member for change in self.ran(reached)}
        return [
            change
            for change in self.changes.statements
            if (change.member not in self.changes.listed or change.member in entered)
            and not (
                any(each and each <= reached for each in self.probes(change))
                if change.lines_to_reach
                else is_made
            )
        ]

    def one_sided(self, reached: set[Probe]) -> Iterator[tuple[ChangedStatement, list[str]]]:
        """Yields each changed condition that was reached, with the ways in which it never came out."""
        for change in self.ran(reached):
            missed = [
                each.outcome.partition("#")[0]
                for each in self.points[change.side]
                if each.outcome and each.line == change.line and (change.side, each.probe) not in reached
            ]
            if missed and change.lines_to_reach == {change.line} and not change.is_endless_loop:
                yield change, [*dict.fromkeys(missed)]
