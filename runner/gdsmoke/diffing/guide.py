"""Chooses the cases that later ones are made from, and the statements at which those aim."""

from collections import Counter
from math import inf

from gdsmoke.calls.steps import Action
from gdsmoke.diffing.approach import Approach, Line
from gdsmoke.diffing.comparison import member_of
from gdsmoke.diffing.examiner import Probe
from gdsmoke.diffing.experience import Connection, Experience, KeptCase
from gdsmoke.diffing.sides import Failure

_KEPT_FOR_A_LINE_IN_A_ROUND = 4
_LOOKED_AT_ON_A_PATH = 40
_KEPT_FOR_A_FAILURE = 2


class Guide:
    def __init__(self, approach: Approach, changed: set[Probe], experience: Experience) -> None:
        self._approach, self._changed, self._experience = approach, changed, experience
        self._hits: set[Probe] = set()
        self._kept_in_round: Counter[Line] = Counter()
        self._paths: Counter[frozenset[Line]] = Counter()
        self._failures: Counter[Failure] = Counter()
        self._distances: dict[Line, float] = {}

    def note(self, case: KeptCase) -> bool:
        """Takes a step that ran without a failure, and says whether it reached anything new."""
        experience, hits = self._experience, case.reading.hits(case.index)
        lines, is_new = self._approach.lines_of(hits), not hits <= self._hits
        if is_new:
            experience.kept.append(case)
        if hits & self._changed:
            experience.reaching.add(member_of(case.reading.steps[case.index]))
            self._keep_if_parted(case, lines)
        nearer = [
            aim.line for aim in experience.aims if aim.line in lines and self._is_nearer(case, aim.line)
        ]
        for line in lines:
            if is_new or line in nearer or self._kept_in_round[line] < _KEPT_FOR_A_LINE_IN_A_ROUND:
                experience.by_line.setdefault(line, []).append(case)
                self._kept_in_round[line] += 1
        self._note_connections(case)
        self._hits |= hits
        return is_new

    def note_failure(self, case: KeptCase, failure: Failure) -> None:
        """With other values, a step that failed on the way to a changed line may get through."""
        experience, lines = self._experience, self._approach.lines_of(case.reading.hits(case.index))
        for line in lines - experience.by_line.keys():
            experience.by_line[line] = [case]
        place = failure.problem.place.rpartition(":")[2]
        failed = [self._approach.aim_at(line) for line in sorted(lines) if str(line[1]) == place]
        if failed and any(aim.line in lines for aim in self._approach.aims(experience.by_line)):
            self._failures[failure] += 1
            if self._failures[failure] <= _KEPT_FOR_A_FAILURE:
                experience.failed.append((case, failed))

    def end_round(self) -> None:
        self._experience.aims = self._approach.aims(self._experience.by_line)
        self._kept_in_round.clear()

    def _keep_if_parted(self, case: KeptCase, lines: set[Line]) -> None:
        """Such a case is one step from a difference, which only has to come to light."""
        self._paths[path := frozenset(lines)] += 1
        if len(case.reading.traces) == 1 or self._paths[path] > _LOOKED_AT_ON_A_PATH:
            return
        old, new = (trace[case.index].private_values() for trace in case.reading.traces)
        if self._approach.parts_ways(lines) or any(new.get(name, each) != each for name, each in old.items()):
            self._experience.parted.append((case, [*map(self._approach.aim_at, sorted(lines))]))

    def _is_nearer(self, case: KeptCase, line: Line) -> bool:
        """Says whether the numbers that the line compared were closer together than ever before."""
        pairs = (
            pair for number, pair in case.reading.traces[line[0]][case.index].operands() if number == line[1]
        )
        gaps = [abs(left - right) for left, right in pairs if {type(left), type(right)} <= {int, float}]
        if is_nearer := (gap := min(filter(None, gaps), default=inf)) < self._distances.get(line, inf):
            self._distances[line] = gap
        return is_nearer

    def _note_connections(self, case: KeptCase) -> None:
        """A signal is emitted only if every side listens to it."""
        reading, index = case.reading, case.index
        if index + 1 == len(reading.steps) or reading.steps[index].action is Action.NEW:
            *others, last = (
                [Connection(*each) for each in trace[index].connections()] for trace in reading.traces
            )
            shared = (each for each in last if all(each[:2] in (one[:2] for one in side) for side in others))
            self._experience.connections |= dict.fromkeys(shared)
