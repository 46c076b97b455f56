"""Holds one revision of the catalog."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from gdrules.config import Table
from gdrules.config.plain import to_plain
from gdrules.supports import rows, tables
from gdrules.supports.checksum import digest


@dataclass(frozen=True, eq=False)
class Content:
    """Holds every row by its id. A run holds on to one of these, so later loads do not reach it."""

    revision: int
    pins_content: bool
    modes: Mapping[str, rows.SupportModeRow]
    policies: Mapping[str, rows.SupportPolicyRow]
    supports: Mapping[str, rows.SupportRow]
    routines: Mapping[str, rows.SupportRoutineRow]
    gambits: Mapping[str, rows.SupportGambitRow]
    entities: Mapping[str, rows.SupportEntityRow]
    actions: Mapping[str, rows.SupportActionRow]
    loaded: Mapping[Table[Any], tuple[Any, ...]] = field(repr=False)

    @classmethod
    def of(cls, loaded: Mapping[Table[Any], tuple[Any, ...]]) -> Self:
        return cls(
            revision=loaded[tables.REVISION][0].revision,
            pins_content=loaded[tables.REVISION][0].pins_content,
            modes={row.mode_id: row for row in loaded[tables.MODES]},
            policies={row.policy_id: row for row in loaded[tables.POLICIES]},
            supports={row.support_id: row for row in loaded[tables.SUPPORTS]},
            routines={row.routine_id: row for row in loaded[tables.ROUTINES]},
            gambits={row.gambit_id: row for row in loaded[tables.GAMBITS]},
            entities={row.entity_id: row for row in loaded[tables.ENTITIES]},
            actions={row.action_id: row for row in loaded[tables.ACTIONS]},
            loaded=loaded,
        )

    @cached_property
    def sha256(self) -> str:
        """Stands for every figure and id, whatever the order of the rows.

        Fields at their defaults are left out, so that a column added later locks no save out.
        """
        written = {
            f"{table.name}/{table.entity_of(row)}": {
                column.name: to_plain(value)
                for column in table.columns
                if (value := getattr(row, column.name)) != column.default
            }
            for table, table_rows in self.loaded.items()
            for row in table_rows
        }
        return digest(written)

    def policy_of(self, mode_id: str) -> rows.SupportPolicyRow | None:
        mode = self.modes.get(mode_id)
        return self.policies.get(mode.support_loadout_policy_id) if mode else None
