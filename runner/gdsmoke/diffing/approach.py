"""Finds how far the cases have come on the way to each changed line."""

from collections.abc import Collection, Container, Iterator
from typing import NamedTuple

from gdsmoke.diffing.reach import ChangedScript
from gdsource.statements import Statement

# A line is known by its side and its number.
Line = tuple[int, int]


class Aim(NamedTuple):
    """A statement that cases have reached. It is a changed one, or it stops them short of one."""

    side: int
    statement: Statement
    arm: Statement | None = None  # The way goes on through this arm of the statement.

    @property
    def line(self) -> Line:
        return self.side, self.statement.line


class Approach:
    def __init__(self, script: ChangedScript, roots: list[Statement]) -> None:
        """`roots` has the script of each side."""
        self._steps = [[each for each in root.walk() if _is_probed(each)] for root in roots]
        wanted = {(each.side, line) for each in script.changes.statements for line in each.lines_to_reach}
        every = [Aim(side, each) for side, steps in enumerate(self._steps) for each in steps]
        self._changed = [each for each in every if each.line in wanted]
        self._by_line = {each.line: each for each in reversed(every)}
        self._unchanged = set.intersection(*({each.text for each in steps} for steps in self._steps))
        self._users: dict[Aim, list[Aim]] = {}
        self._lines = {
            (side, point.probe): (side, point.line)
            for side, points in enumerate(script.points)
            for point in points
            if not point.outcome
        }

    def lines_of(self, probes: Collection[tuple[int, int]]) -> set[Line]:
        return {self._lines[each] for each in probes if each in self._lines}

    def aim_at(self, line: Line) -> Aim:
        return self._by_line[line]

    def parts_ways(self, lines: set[Line]) -> bool:
        """Says whether one side ran a statement which the other has too, and did not run."""
        ran = {(line[0], self._by_line[line].statement.text) for line in lines}
        return any((1 - side, text) not in ran for side, text in ran if text in self._unchanged)

    def aims(self, reached: Container[Line]) -> list[Aim]:
        seen: set[Aim] = set()
        return [*dict.fromkeys(aim for each in self._changed for aim in self._nearest(each, reached, seen))]

    def _nearest(self, goal: Aim, reached: Container[Line], seen: set[Aim]) -> Iterator[Aim]:
        waiting = [goal]
        while waiting:
            if (goal := waiting.pop()) in seen:
                continue
            seen.add(goal)
            arms = {each.parent: each for each in goal.statement.enclosing if each.kind == "arm"}
            way = (Aim(goal.side, each, arms.get(each)) for each in _way_back(goal.statement))
            if found := next((each for each in way if each.line in reached), None):
                yield found
            else:
                waiting += self._users_of(Aim(goal.side, member_around(goal.statement)))

    def _users_of(self, member: Aim) -> list[Aim]:
        if member not in self._users:
            self._users[member] = [
                Aim(member.side, each)
                for each in self._steps[member.side]
                if any(token.text == member.statement.name for token in each.tokens)
            ]
        return self._users[member]


def member_around(statement: Statement) -> Statement:
    return next(
        each for each in statement.enclosing if each.parent and each.parent.kind in ("script", "class")
    )


def _is_probed(statement: Statement) -> bool:
    return statement.is_step or statement.kind == "elif"


def _way_back(statement: Statement) -> Iterator[Statement]:
    """Yields the statement and those of its function that run before it on every way, the latest first."""
    while statement.parent and statement.function:
        siblings = statement.parent.body
        earlier = siblings[: siblings.index(statement)] if statement in siblings else []
        yield from filter(_is_probed, (statement, *reversed(earlier)))
        statement = statement.parent
