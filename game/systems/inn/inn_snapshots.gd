class_name InnSnapshots
extends RefCounted
## Checks a snapshot before the inn takes it over.

const ID := ShapeReader.Scalar.ID
const INTEGER := ShapeReader.Scalar.INTEGER
const FLAG := ShapeReader.Scalar.FLAG

## Players keep snapshots, so any key that joins these must be optional.
const SHAPE := {
	"clock": INTEGER,
	"state": ID,
	"tags": [ID],
	"values": {ShapeReader.ANY_KEY: INTEGER},
	"on_duty": [ID],
	"buffs": [{"buff_id": ID, "target": ID, "remaining_minutes": INTEGER, "suspended": FLAG}],
}


## Fills `saved` with a copy of the snapshot, and checks that the tables have all that it names.
static func read_checked(snapshot: Variant, content: InnContent, saved: Dictionary) -> Refusal:
	var reader := ShapeReader.new("bad_snapshot")
	var read: Variant = reader.read(snapshot, SHAPE, "snapshot")
	if reader.refusal:
		return reader.refusal
	saved.merge(read)
	if saved["clock"] < 0 or saved["clock"] >= content.hours.day_minutes:
		return Refusal.new("bad_snapshot", "its clock is outside the day")
	var refusal := _check_ids(saved, content)
	return refusal if refusal else _check_buffs(saved["buffs"], content)


static func _check_ids(saved: Dictionary, content: InnContent) -> Refusal:
	var buff_ids: Array = saved["buffs"].map(
		func(buff: Dictionary) -> String: return buff["buff_id"]
	)
	for named: Array in [
		["state", [saved["state"]], content.states],
		["value", saved["values"], content.values],
		["member of staff", saved["on_duty"], content.staff],
		["buff", buff_ids, content.buffs],
	]:
		for id: String in named[1]:
			if id not in named[-1]:
				return Refusal.new("unknown_id", 'there is no %s "%s"' % [named[0], id])
	return null


static func _check_buffs(buffs: Array, content: InnContent) -> Refusal:
	var seen := {}
	for buff: Dictionary in buffs:
		var place := [buff["buff_id"], buff["target"]]
		if not content.can_hold(buff["buff_id"], buff["target"]):
			return Refusal.new("bad_target", '"%s" cannot go on "%s"' % place)
		if place in seen or buff["remaining_minutes"] < 0:
			return Refusal.new(
				"bad_snapshot", '"%s" is on "%s" twice, or has a negative timer' % place
			)
		seen[place] = true
	return null
