class_name InnRoster
extends RefCounted
## Knows who is on duty, and which of their buffs reach the inn.

## This is kept sorted.
var on_duty: Array[String] = []

var _weights: Dictionary[String, int] = {}


func _init(staff: Array) -> void:
	for row: InnStaffRow in staff:
		_weights[row.staff_id] = row.weight


func set_on_duty(staff_id: String, is_on_duty: bool) -> void:
	on_duty.erase(staff_id)
	if is_on_duty:
		on_duty.insert(on_duty.bsearch(staff_id), staff_id)


## A buff leaves the inn with the member of staff who holds it.
func is_present(buff: InnBuff) -> bool:
	return buff.row.target_type != InnBuffRow.TargetType.STAFF or buff.target in on_duty


## Returns whether the buff is present, and enough of those on duty hold it, suspended or not.
func projects(buff: InnBuff, mounted: Array[InnBuff]) -> bool:
	if not is_present(buff):
		return false
	var row := buff.row
	var is_staff_buff := row.target_type == InnBuffRow.TargetType.STAFF
	if not is_staff_buff or row.projection == InnBuffRow.ProjectionRule.ANY:
		return true
	var holders: Array[String] = []
	for other: InnBuff in mounted:
		if other.row == row and is_present(other):
			holders.append(other.target)
	if row.projection == InnBuffRow.ProjectionRule.ALL:
		return holders.size() == on_duty.size()
	var needed := _weight_of(on_duty) * row.projection_percent
	return _weight_of(holders) * InnBuffRow.PERCENT_SCALE >= needed


func _weight_of(staff_ids: Array[String]) -> int:
	var weight := 0
	for staff_id: String in staff_ids:
		weight += _weights[staff_id]
	return weight
