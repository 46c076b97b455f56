"""Groups the problems of red items, so that one cause is reported once however many items it hit.

Items that failed the same check run the same tests, and are reported together. A logged error may come from
anywhere, such as an autoload, so it is reported apart and never joins the items that have it.
"""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

from gdsmoke.results import INCIDENTAL, Problem, Result

_LOG_TAIL = 2000


@dataclass(frozen=True)
class SharedProblem:
    """One problem, with its repeats in every item."""

    problem: Problem
    items: list[str]
    others: int  # So many more differ from it in their details.
    leads: bool  # It is the first problem of an item, in this cause.


@dataclass(frozen=True)
class Cause:
    results: list[Result]
    findings: list[SharedProblem]
    is_whole: bool  # Its items have no problem in another cause.

    @property
    def example(self) -> Result:
        """This item has the first problem, and lends the cause its log and commands."""
        first = self.findings[0].items[0] if self.findings else self.results[0].id
        return next(result for result in self.results if result.id == first)

    @property
    def title(self) -> str:
        others = len(self.results) - 1
        return self.example.id + (f" and {others:,} more" if others else "")


@dataclass(frozen=True)
class _Sighting:
    item: int
    problem: Problem
    key: Hashable


def causes_of(results: Iterable[Result]) -> list[Cause]:
    """Parse errors come first, and the rest keep the order of the items."""
    red = [result for result in results if result.outcome.red]
    sightings = [
        _Sighting(item, problem, _key(problem, result))
        for item, result in enumerate(red)
        for problem in result.problems
    ]
    hit: dict[Hashable, set[int]] = {}
    for each in sightings:
        if each.problem.role != "symptom":
            hit.setdefault(each.key, set()).add(each.item)
    failures = {each.key for each in sightings if each.problem.role == "failure" or red[each.item].difference}
    families = _families(len(red), [hit[key] for key in failures if key in hit])

    groups: dict[frozenset[int], list[_Sighting]] = {}
    homes: list[list[frozenset[int]]] = [[] for _ in red]
    unparsed: dict[int, frozenset[int]] = {}
    reach = {key: frozenset(items) for key, items in hit.items()}
    for each in sorted(sightings, key=lambda each: each.problem.role == "symptom"):
        family, earlier = families[each.item], homes[each.item]
        if each.problem.role == "symptom":
            # It follows from the item's parse error, or its own problems, or else what it shares.
            group = unparsed.get(each.item) or (earlier[0] if earlier and family not in groups else family)
        else:
            group = family if reach[each.key] <= family else reach[each.key]
        if each.problem.role == "parse error":
            unparsed.setdefault(each.item, group)
        groups.setdefault(group, []).append(each)
        earlier.append(group)
    groups |= {families[item]: [] for item, home in enumerate(homes) if not home}

    causes = [
        Cause(
            [red[item] for item in sorted(items)],
            _findings(members, red),
            is_whole=all(set(homes[item]) <= {items} for item in items),
        )
        for items, members in groups.items()
    ]
    return sorted(
        causes, key=lambda cause: all(each.problem.role != "parse error" for each in cause.findings)
    )


def _key(problem: Problem, result: Result) -> Hashable:
    if result.difference and problem.place:
        return problem.place  # Each case words it differently, but the same function gave the wrong answer.
    # Two silent deaths are one cause only if all that is known of them is the same.
    context = problem.hint + result.log[-_LOG_TAIL:] if problem.role == "unexplained" else ""
    return problem.place, re.sub(INCIDENTAL, "", problem.text + context)


def _families(count: int, links: list[set[int]]) -> list[frozenset[int]]:
    """Gives for each item all those that it is linked with, directly or not."""
    families = [frozenset([item]) for item in range(count)]
    for linked in links:
        joined = frozenset().union(*{families[item] for item in linked})
        for item in joined:
            families[item] = joined
    return families


def _findings(sightings: list[_Sighting], red: list[Result]) -> list[SharedProblem]:
    repeats: dict[Hashable, list[_Sighting]] = {}
    leads: dict[int, Hashable] = {}
    for each in sorted(sightings, key=lambda each: each.problem.role != "parse error"):
        repeats.setdefault(each.key, []).append(each)
        leads.setdefault(each.item, each.key)
    leading = set(leads.values())
    return [
        SharedProblem(
            replace(
                same[0].problem, hint=next((each.problem.hint for each in same if each.problem.hint), "")
            ),
            list(dict.fromkeys(red[each.item].id for each in same)),
            len({re.sub(INCIDENTAL, "", each.problem.text) for each in same}) - 1,
            key in leading,
        )
        for key, same in repeats.items()
    ]
