"""Both sides of each limit that the duel's tables put on one another."""

from gdrules.smoke.duel.bout import Plain
from gdsmoke.script import Case

# A table, an edit of its first row, and the field that is out of range then, if any.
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


def one_step_over_a_limit_is_one_error(case: Case) -> None:
    config = case.object("config")

    def expect(table: str, index: int, edit: Plain, field: str) -> None:
        rows = config.rows(table)
        rows[index] |= edit
        errors = [{"category": "out_of_range", "table": table, "row": index, "field": field}] if field else []
        case.equal(config.validate_rows(table, rows), errors, f"the errors of {table} with {edit}")

    for table, edit, field in EDITS:
        expect(table, 0, edit, field)
    # The third row is a liberation.
    expect("DuelSkillTable", 2, {"energy_cost": 1}, "energy_cost")
