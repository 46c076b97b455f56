"""Declares the tables for settling a round."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from gdrules.config import Distinct, ProgressRow, Range, References, Required, Table, TableAudit


class ArmorClass(IntEnum):
    NONE = 0
    LIGHT = 1
    HEAVY = 2


@dataclass(frozen=True)
class HeroRow:
    max_hp: Annotated[int, Range(1, 9999)] = 1
    atk: Annotated[int, Range(1, 999)] = 1
    armor_class: ArmorClass = ArmorClass.NONE


@dataclass(frozen=True)
class EnemyRow(ProgressRow):
    """Describes one kind of enemy at one point of the adventure."""

    enemy_id: str = ""
    max_hp: Annotated[int, Range(1, 9999)] = 1
    atk: Annotated[int, Range(0, 999)] = 0
    min_count: Annotated[int, Range(1, 3)] = 1
    max_count: Annotated[int, Range(1, 3)] = 1
    armor_class: ArmorClass = ArmorClass.NONE
    skill_pool: Annotated[tuple[str, ...], Distinct] = ()


def counts_are_in_order(table: TableAudit[EnemyRow]) -> None:
    for index, row in table.sound_rows("min_count", "max_count"):
        if row.max_count < row.min_count:
            table.error(
                "out_of_range", index, "max_count", f"{row.max_count} is below min_count, {row.min_count}"
            )


class SkillKind(IntEnum):
    ATTACK = 0
    CHARGE = 1
    BUFF = 2


@dataclass(frozen=True)
class SkillRow:
    """Describes something that an enemy can do on its turn."""

    skill_id: str = ""
    kind: SkillKind = SkillKind.ATTACK
    multiplier: Annotated[float, Range(0, 99)] = 0.0
    cooldown: Annotated[int, Range(0, 99)] = 0
    effect_id: str = ""
    pity_threshold: Annotated[int, Range(0, 99)] = 0


class Pool(IntEnum):
    HERO_DAMAGE = 0
    DAMAGE_TAKEN = 1
    ENEMY_DAMAGE = 2


@dataclass(frozen=True)
class EffectPoolRow:
    """Names the figure of a settlement that a status effect adds to."""

    effect_id: Annotated[str, References("StatusEffectTable"), Required] = ""
    pool: Pool = Pool.HERO_DAMAGE


class Segment(IntEnum):
    GRANT = 0
    HERO_ATTACK = 1
    ENEMY_ATTACK = 2
    DECAY = 3


@dataclass(frozen=True)
class SettlementRow:
    segments: tuple[Segment, ...] = ()
    reference_exposure: Annotated[int, Range(1, 999)] = 1
    damage_cap: Annotated[int, Range(1, 9999)] = 1
    # This gives the damage in percent, for each attacker's armor class against each defender's.
    counter_matrix: tuple[Annotated[int, Range(0, 999)], ...] = ()
    armor_roll_stream: str = ""
    effect_pools: tuple[EffectPoolRow, ...] = ()


def segments_are_in_order(table: TableAudit[SettlementRow]) -> None:
    """Effects must be granted before they pay out, and pay out before they decay."""
    for index, row in table.sound_rows("segments"):
        each_once = sorted(row.segments) == list(Segment)
        if not (each_once and row.segments[0] is Segment.GRANT and row.segments[-1] is Segment.DECAY):
            message = "each segment must come once, with grant first and decay last"
            table.error("segment_order", index, "segments", message)


HERO = Table("HeroTable", "hero.tres", HeroRow, singleton=True)
ENEMIES = Table("EnemyTable", "enemies.tres", EnemyRow, key=("enemy_id",), rules=[counts_are_in_order])
SKILLS = Table("SkillTable", "skills.tres", SkillRow, key=("skill_id",))
SETTLEMENT = Table(
    "SettlementTable", "settlement.tres", SettlementRow, singleton=True, rules=[segments_are_in_order]
)
