"""Holds the rows that an inn runs on."""

from gdrules.config import ConfigDB
from gdrules.inn.rows import INN, InnBuffRow, TargetType
from gdrules.inn.tables import ATTRIBUTES, BUFFS, EVENTS, HOURS, STAFF, STATES, VALUES, ZONES


class InnContent:
    """Holds every row by its id, as ConfigDB served them at one moment."""

    def __init__(self, config: ConfigDB) -> None:
        self.hours = config.single(HOURS)
        self.values = {row.value_id: row for row in config.rows(VALUES)}
        self.attributes = {row.attribute_id: row for row in config.rows(ATTRIBUTES)}
        self.staff = {row.staff_id: row for row in config.rows(STAFF)}
        self.zones = {row.zone_id: row for row in config.rows(ZONES)}
        self.buffs = {row.buff_id: row for row in config.rows(BUFFS)}
        self.events = {row.event_id: row for row in config.rows(EVENTS)}
        self.states = {row.state_id: row for row in config.rows(STATES)}

    def is_target(self, kind: TargetType, target: str) -> bool:
        if kind is TargetType.STAFF:
            return target in self.staff
        if kind is TargetType.ZONE:
            return target in self.zones
        return target == INN

    def kind_of(self, target: str) -> TargetType | None:
        """If an id has several meanings, the inn comes first, and then the staff."""
        return next((kind for kind in TargetType if self.is_target(kind, target)), None)

    def can_hold(self, buff_id: str, target: str) -> bool:
        row = self.buffs.get(buff_id)
        if row is None:
            return False
        return target == row.condition.target if row.condition else self.is_target(row.target_type, target)

    def keeps_tags(self, row: InnBuffRow, target: str) -> bool:
        return row.target_type is TargetType.ZONE and self.zones[target].keeps_tags
