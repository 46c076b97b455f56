class_name InnContent
extends RefCounted
## Holds the rows that an inn runs on, by id, as ConfigDB served them at one moment.

const NO_KIND := -1

var hours: InnHoursRow
var values: Dictionary[String, InnValueRow] = {}
var attributes: Dictionary[String, InnAttributeRow] = {}
var staff: Dictionary[String, InnStaffRow] = {}
var zones: Dictionary[String, InnZoneRow] = {}
var buffs: Dictionary[String, InnBuffRow] = {}
var events: Dictionary[String, InnEventRow] = {}
var states: Dictionary[String, InnStateRow] = {}


func _init(config: ConfigDatabase) -> void:
	hours = config.single(InnHoursTable)
	_index(values, config.rows(InnValueTable), &"value_id")
	_index(attributes, config.rows(InnAttributeTable), &"attribute_id")
	_index(staff, config.rows(InnStaffTable), &"staff_id")
	_index(zones, config.rows(InnZoneTable), &"zone_id")
	_index(buffs, config.rows(InnBuffTable), &"buff_id")
	_index(events, config.rows(InnEventTable), &"event_id")
	_index(states, config.rows(InnStateTable), &"state_id")


func is_target(kind: InnBuffRow.TargetType, target: String) -> bool:
	match kind:
		InnBuffRow.TargetType.STAFF:
			return target in staff
		InnBuffRow.TargetType.ZONE:
			return target in zones
	return target == InnBuffRow.INN


## Returns a TargetType, or NO_KIND.
## If an id has several meanings, the inn comes first, and then the staff.
func kind_of(target: String) -> int:
	for kind: InnBuffRow.TargetType in InnBuffRow.TargetType.values():
		if is_target(kind, target):
			return kind
	return NO_KIND


func can_hold(buff_id: String, target: String) -> bool:
	var row: InnBuffRow = buffs.get(buff_id)
	if row == null:
		return false
	return target == row.condition.target if row.condition else is_target(row.target_type, target)


func keeps_tags(row: InnBuffRow, target: String) -> bool:
	return row.target_type == InnBuffRow.TargetType.ZONE and zones[target].keeps_tags


static func _index(by_id: Dictionary, rows: Array, key: StringName) -> void:
	for row: Resource in rows:
		by_id[row.get(key)] = row
