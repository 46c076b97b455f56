"""Gives types to the properties through which ConfigDB offers its tables."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gdrules.config.tables import adventure as progress
    from gdrules.config.tables import board, combat
    from gdrules.status.rows import StatusEffectRow


class TypedProperties:
    """Tells a type checker what ConfigDB's properties give for the catalog `tables`."""

    action_economy: "board.ActionEconomyRow"
    board_gen: "tuple[board.BoardGenRow, ...]"
    variations: "tuple[board.VariationRow, ...]"
    enemies: "tuple[combat.EnemyRow, ...]"
    skills: "tuple[combat.SkillRow, ...]"
    hero: "combat.HeroRow"
    status_effects: "tuple[StatusEffectRow, ...]"
    rewards: "tuple[board.RewardRow, ...]"
    settlement: "combat.SettlementRow"
    treasure_items: "tuple[progress.TreasureItemRow, ...]"
    difficulty: "tuple[progress.DifficultyRow, ...]"
    levels: "tuple[progress.LevelRow, ...]"
    adventure: "progress.AdventureRow"
    meta: "tuple[progress.MetaRow, ...]"
