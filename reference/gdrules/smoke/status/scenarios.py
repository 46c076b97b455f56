"""Holds the scenarios that take a container to an extreme, which random moves would hardly ever reach."""

from gdrules.smoke.choices import choose_unused
from gdrules.smoke.status.fuzzer import (
    BAD_SOURCES,
    MISSPELLINGS,
    SIDES,
    UNKNOWN_SIDES,
    Scenario,
    StatusFuzzer,
)
from gdrules.status.rows import StackPolicy, StatusEffectRow

# Each is just beyond a size that a hidden limit is likely to have.
INSTANCES = 34
BATTLES = 11
ROUNDS = 130


def choose_scenario(fuzzer: StatusFuzzer) -> tuple[Scenario, StatusEffectRow]:
    """In a few thousand calls each short scenario is played with every effect, and each long one once."""
    short: list[Scenario] = [exceed_cap, exceed_cap_late, grant_around_expiry, merge_among_others]
    others: list[Scenario] = [
        many_battles,
        many_rounds,
        many_instances,
        grant_in_both_orders,
        grant_without_queries,
        every_bad_argument,
    ]
    options = [(scenario, row) for scenario in short for row in fuzzer.rows]
    options += [(scenario, fuzzer.chosen[0]) for scenario in others]
    return choose_unused(fuzzer.random, "scenario", options)


def exceed_cap(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Grants beyond the cap, and again once the full stack has aged."""
    for _ in range(row.max_stack + 1):
        fuzzer.grant(row)
    fuzzer.decay()
    fuzzer.grant(row)
    fuzzer.grant(row)


def exceed_cap_late(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Grants beyond the cap on an aged instance in a third battle, and ends the battle with it full."""
    for _ in range(2):
        fuzzer.grant(row)
        fuzzer.next_battle()
    fuzzer.grant(row)
    if row.duration_settlements > 1:
        fuzzer.decay()
    for _ in range(row.max_stack):
        fuzzer.grant(row)
    fuzzer.next_battle()
    fuzzer.grant(row)


def grant_around_expiry(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Grants at the start of an instance's life, in its last round, and right after its end."""
    fuzzer.grant(row)
    for _ in range(row.duration_settlements - 1):
        fuzzer.decay()
    for _ in range(2):
        fuzzer.grant(row)
        fuzzer.decay()


def merge_among_others(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Puts the effect among the others of its side, then merges and expires in mid-list."""
    neighbours = [other for other in fuzzer.rows if other.target_side is row.target_side]
    for other in fuzzer.random.sample(neighbours, k=min(len(neighbours), INSTANCES)):
        fuzzer.grant(other)
    for _ in range(2):
        fuzzer.decay()
        fuzzer.grant(row)


def many_battles(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Plays many battles, each ending with the effect alive."""
    for _ in range(BATTLES):
        fuzzer.grant(row)
        fuzzer.next_battle()
    fuzzer.grant(row)


def many_rounds(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Plays one battle of many rounds, with grants all the way through."""
    fuzzer.chosen.append(max(fuzzer.rows, key=lambda other: other.duration_settlements))
    for round_index in range(ROUNDS):
        if round_index % 2 == 0:
            fuzzer.grant(row if round_index % 8 else fuzzer.chosen[-1])
        fuzzer.decay()


def many_instances(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Grants many instances at once, which then expire together."""
    independent = [other for other in fuzzer.rows if other.stack_policy is StackPolicy.INDEPENDENT]
    effect = fuzzer.random.choice(independent or [row])
    for _ in range(INSTANCES):
        fuzzer.grant(effect)
    grant_around_expiry(fuzzer, effect)


def grant_in_both_orders(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Grants every effect in the table's order and then in the opposite one, which no sort can satisfy."""
    for order in (fuzzer.rows, fuzzer.rows[::-1]):
        fuzzer.next_battle()
        for other in order:
            fuzzer.grant(other)
    fuzzer.grant(row)


def grant_without_queries(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Grants right after an expiry, and after the end of a battle, with no query in between."""
    brief = min(fuzzer.rows, key=lambda other: other.duration_settlements)
    for between in ([fuzzer.decay] * brief.duration_settlements, [fuzzer.next_battle]):
        fuzzer.queries_each_move = False
        fuzzer.grant(row)
        fuzzer.grant(brief)
        for move in between:
            move()
        fuzzer.queries_each_move = True
        fuzzer.grant(brief)


def every_bad_argument(fuzzer: StatusFuzzer, row: StatusEffectRow) -> None:
    """Passes every bad argument, where neither a closed battle nor a full stack would refuse it anyway."""
    fuzzer.next_battle()
    for source in BAD_SOURCES:
        fuzzer.status.apply_effect(row.effect_id, source)
    for misspell in MISSPELLINGS:
        fuzzer.status.apply_effect(misspell(row), fuzzer.any_source())
    fuzzer.query(*SIDES)
    for other in fuzzer.rows:
        fuzzer.grant(other)
    for side in UNKNOWN_SIDES:
        fuzzer.status.query_active(side)
    fuzzer.status.apply_effect("no_such_effect", fuzzer.any_source())
    fuzzer.query(*SIDES)
