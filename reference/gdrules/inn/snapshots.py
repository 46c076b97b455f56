"""Checks a snapshot before the inn takes it over."""

from gdrules.inn.content import InnContent
from gdrules.results import Plain, require
from gdrules.shapes import ANY_KEY, Scalar, ShapeReader

ID, INTEGER = Scalar.ID, Scalar.INTEGER

# Players keep snapshots, so any key that joins these must be optional.
SHAPE: Plain = {
    "clock": INTEGER,
    "state": ID,
    "tags": [ID],
    "values": {ANY_KEY: INTEGER},
    "on_duty": [ID],
    "buffs": [{"buff_id": ID, "target": ID, "remaining_minutes": INTEGER, "suspended": Scalar.FLAG}],
}


def read_checked(snapshot: object, content: InnContent) -> Plain:
    """Returns a copy of the snapshot, provided that the tables have all that it names."""
    saved: Plain = ShapeReader("bad_snapshot").read(snapshot, SHAPE, "snapshot")
    require(0 <= saved["clock"] < content.hours.day_minutes, "bad_snapshot", "its clock is outside the day")
    for kind, ids, known in (
        ("state", [saved["state"]], content.states),
        ("value", saved["values"], content.values),
        ("member of staff", saved["on_duty"], content.staff),
        ("buff", [buff["buff_id"] for buff in saved["buffs"]], content.buffs),
    ):
        for each in ids:
            require(each in known, "unknown_id", f'there is no {kind} "{each}"')
    seen = set()
    for buff in saved["buffs"]:
        place = buff_id, target = buff["buff_id"], buff["target"]
        require(content.can_hold(buff_id, target), "bad_target", f'"{buff_id}" cannot go on "{target}"')
        reason = f'"{buff_id}" is on "{target}" twice, or has a negative timer'
        require(place not in seen and buff["remaining_minutes"] >= 0, "bad_snapshot", reason)
        seen.add(place)
    return saved
