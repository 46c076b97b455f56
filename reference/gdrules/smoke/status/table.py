"""Checks StatusEffectTable itself: its validation and its shipped rows."""

from gdrules.results import Plain
from gdrules.smoke.steps import DUPLICATE, RANGE, RowValidator
from gdrules.status.rows import StackPolicy, TargetSide, Unit
from gdsmoke.script import Case

TABLE = "StatusEffectTable"

SOUND_ROW: Plain = {
    "effect_id": "probe",
    "display_name": "Probe",
    "target_side": TargetSide.HERO,
    "magnitude": 10,
    "unit": Unit.PERCENT,
    "duration_settlements": 2,
    "stack_policy": StackPolicy.STACK,
    "max_stack": 2,
}
# In each change, the first field is the one to blame.
OUT_OF_RANGE: list[Plain] = [
    *({"magnitude": percent} for percent in (0, 101, -101)),
    *({"magnitude": flat, "unit": Unit.FLAT} for flat in (0, -1)),
    *({"duration_settlements": duration} for duration in (0, 100)),
    *({"max_stack": cap} for cap in (0, 17)),
    {"max_stack": 17, "stack_policy": StackPolicy.REFRESH},
    {"stack_policy": len(StackPolicy)},
    {"target_side": len(TargetSide)},
    {"unit": len(Unit)},
]
IN_RANGE: list[Plain] = [
    *({"magnitude": percent} for percent in (100, -100, 1, -1)),
    *({"magnitude": flat, "unit": Unit.FLAT} for flat in (1, 101)),
    *({"duration_settlements": duration} for duration in (1, 99)),
    *({"max_stack": cap} for cap in (1, 16)),
    {"max_stack": 4, "stack_policy": StackPolicy.REFRESH},
]
SHIPPED = {
    "attack_up": [TargetSide.HERO, Unit.PERCENT, StackPolicy.STACK],
    "defense_up": [TargetSide.HERO, Unit.PERCENT, StackPolicy.STACK],
    "ambush": [TargetSide.ENEMY, Unit.FLAT, StackPolicy.STACK],
    "weaken": [TargetSide.ENEMY, Unit.PERCENT, StackPolicy.STACK],
}


def rows_are_validated(case: Case) -> None:
    validator = RowValidator(case, TABLE)
    for change in OUT_OF_RANGE:
        validator.refuses(RANGE, next(iter(change)), SOUND_ROW | change)
    validator.refuses(DUPLICATE, "effect_id", SOUND_ROW, SOUND_ROW)
    for change in IN_RANGE:
        validator.accepts(SOUND_ROW | change)


def the_four_effects_are_shipped(case: Case) -> None:
    rows = case.object("config").rows(TABLE)
    case.equal(len(rows), len(SHIPPED), "the number of rows")
    structure = {row["effect_id"]: [row["target_side"], row["unit"], row["stack_policy"]] for row in rows}
    case.equal(structure, SHIPPED, "each effect's side, unit and policy")
    for row in rows:
        name, magnitude = row["effect_id"], row["magnitude"]
        figures = (magnitude, row["duration_settlements"], row["max_stack"])
        case.that(row["display_name"], f"{name} has a display name")
        case.that(all(type(figure) is int for figure in figures), f"the figures of {name} are integers")
        fits_unit = magnitude >= 1 if row["unit"] == Unit.FLAT else 1 <= abs(magnitude) <= 100
        case.that(fits_unit, f"the magnitude of {name} fits its unit")
        case.that(1 <= row["duration_settlements"] <= 99, f"the duration of {name} is within 1..99")
        case.that(1 <= row["max_stack"] <= 16, f"the max_stack of {name} is within 1..16")
