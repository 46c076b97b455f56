"""Checks both sides of each limit that the duel's tables put on one another."""

from gdrules.results import Plain
from gdrules.smoke.steps import RANGE, RowValidator
from gdsmoke.script import Case, Suite

suite = Suite()

# Each entry is a table, an edit of its first row, and the field that is out of range then, if any.
EDITS: tuple[tuple[str, Plain, str], ...] = (
    ("DuelRulesTable", {"start_energy": 100, "safe_slots": 8, "enhanced_points": 5}, ""),
    ("DuelRulesTable", {"start_energy": 101}, "start_energy"),
    ("DuelRulesTable", {"safe_slots": 9}, "safe_slots"),
    ("DuelRulesTable", {"enhanced_points": 6}, "enhanced_points"),
    ("DuelCharacterTable", {"max_hp": 60, "liberation_threshold": 100}, ""),
    ("DuelCharacterTable", {"max_hp": 59}, "max_hp"),
    ("DuelCharacterTable", {"liberation_threshold": 1}, ""),
    ("DuelCharacterTable", {"liberation_threshold": 0}, "liberation_threshold"),
    ("DuelCharacterTable", {"liberation_threshold": 101}, "liberation_threshold"),
    ("DuelCharacterTable", {"intercepts_death": True}, "manual_liberation"),
    ("DuelCharacterTable", {"manual_liberation": False}, "manual_liberation"),
    ("DuelCharacterTable", {"manual_liberation": False, "intercepts_death": True}, ""),
    ("DuelSkillTable", {"energy_cost": 100}, ""),
    ("DuelSkillTable", {"energy_cost": 101}, "energy_cost"),
    ("DuelSkillTable", {"tier": 0}, "tier"),
)


@suite.check("DUEL-load.limits")
def one_step_over_a_limit_is_one_error(case: Case) -> None:
    for table, edit, field in EDITS:
        validator = RowValidator(case, table)
        if field:
            validator.refuses(RANGE, field, *validator.edited(edit), row=0)
        else:
            validator.accepts(*validator.edited(edit))


@suite.check("DUEL-load.liberation")
def a_liberation_has_no_cost_of_its_own(case: Case) -> None:
    validator, liberation = RowValidator(case, "DuelSkillTable"), 2
    validator.refuses(RANGE, "energy_cost", *validator.edited({"energy_cost": 1}, liberation), row=liberation)
