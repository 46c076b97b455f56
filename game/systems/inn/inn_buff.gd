class_name InnBuff
extends RefCounted
## Holds one mounted buff.

var row: InnBuffRow
var target: String
## This stays 0 unless the buff is timed.
var remaining_minutes := 0
var suspended := false


func _init(buff_row: InnBuffRow, holder: String) -> void:
	row = buff_row
	target = holder


func is_timed() -> bool:
	return row.duration_type == InnBuffRow.DurationType.TIME


func restart_timer() -> void:
	if is_timed():
		remaining_minutes = row.duration_minutes


func has_tags() -> bool:
	return not suspended or not row.suspension_stops.is_empty()


func modifies(attribute_id: String) -> bool:
	return not suspended or (has_tags() and attribute_id not in row.suspension_stops)


func view() -> Dictionary:
	return {
		"buff_id": row.buff_id,
		"target": target,
		"remaining_minutes": remaining_minutes,
		"suspended": suspended,
	}
