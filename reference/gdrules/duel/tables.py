"""Declares the tables of the catalog `duel`, and what their rows must keep to."""

from gdrules.config import Table, TableAudit
from gdrules.duel.rows import (
    TIERS,
    DuelCharacterRow,
    DuelRulesRow,
    DuelSkillRow,
    Tier,
)

_CEILINGS = {"start_energy": "max_energy", "safe_slots": "hand_slots", "enhanced_points": "max_points"}


def figures_fit_their_ceilings(table: TableAudit[DuelRulesRow]) -> None:
    for field, ceiling in _CEILINGS.items():
        for index, row in table.sound_rows(field, ceiling):
            value, most = getattr(row, field), getattr(row, ceiling)
            if value > most:
                table.error("out_of_range", index, field, f"must be at most {ceiling}, {most}, not {value}")


def hp_covers_revival(table: TableAudit[DuelCharacterRow]) -> None:
    for _, rules in table.other(RULES).sound_rows("revival_hp"):
        for index, row in table.sound_rows("max_hp"):
            if row.max_hp < rules.revival_hp:
                message = f"must be at least revival_hp, {rules.revival_hp}, not {row.max_hp}"
                table.error("out_of_range", index, "max_hp", message)


def liberates_in_one_way(table: TableAudit[DuelCharacterRow]) -> None:
    for index, row in table.sound_rows("manual_liberation", "intercepts_death"):
        if row.manual_liberation == row.intercepts_death:
            message = "exactly one of manual_liberation and intercepts_death must be on"
            table.error("out_of_range", index, "manual_liberation", message)


def threshold_can_be_paid(table: TableAudit[DuelCharacterRow]) -> None:
    for _, rules in table.other(RULES).sound_rows("max_energy"):
        for index, row in table.sound_rows("manual_liberation", "liberation_threshold"):
            threshold = row.liberation_threshold
            if row.manual_liberation and not 1 <= threshold <= rules.max_energy:
                message = f"must be from 1 to max_energy, {rules.max_energy}, not {threshold}"
                table.error("out_of_range", index, "liberation_threshold", message)


def has_every_tier(table: TableAudit[DuelCharacterRow]) -> None:
    skills = table.other(SKILLS)
    if not skills.is_sound("character_id", "tier"):
        return
    tiers_of: dict[str, list[Tier]] = {}
    for skill in skills.rows:
        tiers_of.setdefault(skill.character_id, []).append(skill.tier)
    for index, row in table.sound_rows("character_id"):
        tiers = tiers_of.get(row.character_id, [])
        # With enough rows, a tier can only be missing because another repeats, which has its own error.
        if len(tiers) < len(TIERS):
            missing = " or ".join(tier.name.lower() for tier in TIERS if tier not in tiers)
            message = f'DuelSkillTable has no {missing} skill for "{row.character_id}"'
            table.error("missing_anchor", index, "character_id", message)


def cost_can_be_paid(table: TableAudit[DuelSkillRow]) -> None:
    for _, rules in table.other(RULES).sound_rows("max_energy"):
        for index, row in table.sound_rows("energy_cost"):
            if row.energy_cost > rules.max_energy:
                message = f"must be at most max_energy, {rules.max_energy}, not {row.energy_cost}"
                table.error("out_of_range", index, "energy_cost", message)


def liberation_has_no_cost(table: TableAudit[DuelSkillRow]) -> None:
    for index, row in table.sound_rows("tier", "energy_cost"):
        if row.tier is Tier.LIBERATION and row.energy_cost != 0:
            message = "must be 0: a liberation costs its character's liberation_threshold"
            table.error("out_of_range", index, "energy_cost", message)


RULES: Table[DuelRulesRow] = Table(
    "DuelRulesTable", "rules.tres", DuelRulesRow, singleton=True, rules=[figures_fit_their_ceilings]
)
CHARACTERS: Table[DuelCharacterRow] = Table(
    "DuelCharacterTable",
    "characters.tres",
    DuelCharacterRow,
    key=("character_id",),
    rules=[hp_covers_revival, liberates_in_one_way, threshold_can_be_paid, has_every_tier],
)
SKILLS: Table[DuelSkillRow] = Table(
    "DuelSkillTable",
    "skills.tres",
    DuelSkillRow,
    key=("character_id", "tier"),
    rules=[cost_can_be_paid, liberation_has_no_cost],
)

TABLES = (RULES, CHARACTERS, SKILLS)
