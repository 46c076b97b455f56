"""One revision of the catalog."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from gdrules.config import Table
from gdrules.supports import tables


@dataclass(frozen=True)
class Content:
    """Every row by its id. A run holds on to one of these, so later loads do not reach it."""

    revision: int
    modes: Mapping[str, tables.SupportModeRow]
    policies: Mapping[str, tables.SupportPolicyRow]
    supports: Mapping[str, tables.SupportRow]
    routines: Mapping[str, tables.SupportRoutineRow]
    gambits: Mapping[str, tables.SupportGambitRow]
    entities: Mapping[str, tables.SupportEntityRow]
    actions: Mapping[str, tables.SupportActionRow]

    @classmethod
    def of(cls, rows: Mapping[Table[Any], tuple[Any, ...]]) -> Self:
        return cls(
            revision=rows[tables.REVISION][0].revision,
            modes={row.mode_id: row for row in rows[tables.MODES]},
            policies={row.policy_id: row for row in rows[tables.POLICIES]},
            supports={row.support_id: row for row in rows[tables.SUPPORTS]},
            routines={row.routine_id: row for row in rows[tables.ROUTINES]},
            gambits={row.gambit_id: row for row in rows[tables.GAMBITS]},
            entities={row.entity_id: row for row in rows[tables.ENTITIES]},
            actions={row.action_id: row for row in rows[tables.ACTIONS]},
        )

    def policy_of(self, mode_id: str) -> tables.SupportPolicyRow | None:
        mode = self.modes.get(mode_id)
        return self.policies.get(mode.support_loadout_policy_id) if mode else None
