"""Holds one revision of the catalog."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from gdrules.config import Table
from gdrules.supports import rows, tables


@dataclass(frozen=True)
class Content:
    """Holds every row by its id. A run holds on to one of these, so later loads do not reach it."""

    revision: int
    modes: Mapping[str, rows.SupportModeRow]
    policies: Mapping[str, rows.SupportPolicyRow]
    supports: Mapping[str, rows.SupportRow]
    routines: Mapping[str, rows.SupportRoutineRow]
    gambits: Mapping[str, rows.SupportGambitRow]
    entities: Mapping[str, rows.SupportEntityRow]
    actions: Mapping[str, rows.SupportActionRow]

    @classmethod
    def of(cls, loaded: Mapping[Table[Any], tuple[Any, ...]]) -> Self:
        return cls(
            revision=loaded[tables.REVISION][0].revision,
            modes={row.mode_id: row for row in loaded[tables.MODES]},
            policies={row.policy_id: row for row in loaded[tables.POLICIES]},
            supports={row.support_id: row for row in loaded[tables.SUPPORTS]},
            routines={row.routine_id: row for row in loaded[tables.ROUTINES]},
            gambits={row.gambit_id: row for row in loaded[tables.GAMBITS]},
            entities={row.entity_id: row for row in loaded[tables.ENTITIES]},
            actions={row.action_id: row for row in loaded[tables.ACTIONS]},
        )

    def policy_of(self, mode_id: str) -> rows.SupportPolicyRow | None:
        mode = self.modes.get(mode_id)
        return self.policies.get(mode.support_loadout_policy_id) if mode else None
