class_name InnChanges
extends RefCounted
## Collects what has changed since the last accepted command.
## Each change is stamped with the time of day.

var _clock: InnClock
var _changes: Array[Dictionary] = []


func _init(clock: InnClock) -> void:
	_clock = clock


func note_buff(change: String, buff_id: String, target: String) -> void:
	_note(change, {"buff_id": buff_id, "target": target})


func note_state(before: String, after: String) -> void:
	_note("state", {"from": before, "to": after})


func take() -> Array[Dictionary]:
	var changes := _changes
	_changes = []
	return changes


func _note(change: String, details: Dictionary) -> void:
	_changes.append({"type": change, "clock": _clock.minute}.merged(details))
