class_name InnMountedBuffs
extends RefCounted
## Holds the buffs that are mounted, one instance per buff and target, in mount order.

var _roster: InnRoster
var _changes: InnChanges
var _buffs: Array[InnBuff] = []


func _init(roster: InnRoster, changes: InnChanges) -> void:
	_roster = roster
	_changes = changes


func find(buff_id: String, target: String) -> InnBuff:
	for buff: InnBuff in _buffs:
		if buff.row.buff_id == buff_id and buff.target == target:
			return buff
	return null


func mount(row: InnBuffRow, target: String) -> void:
	var buff := find(row.buff_id, target)
	if buff == null:
		buff = InnBuff.new(row, target)
		_buffs.append(buff)
		_changes.note_buff("mounted", row.buff_id, target)
	buff.restart_timer()


## Takes a buff as [method view] gave it. A timer that its row no longer allows starts anew.
func carry_over(row: InnBuffRow, saved: Dictionary) -> void:
	var kept := InnBuff.new(row, saved["target"])
	kept.suspended = saved["suspended"]
	kept.restart_timer()
	if saved["remaining_minutes"] > 0 and saved["remaining_minutes"] < kept.remaining_minutes:
		kept.remaining_minutes = saved["remaining_minutes"]
	_buffs.append(kept)


func unmount(buff: InnBuff) -> void:
	_buffs.erase(buff)
	_changes.note_buff("unmounted", buff.row.buff_id, buff.target)


func timed() -> Array[InnBuff]:
	return _buffs.filter(func(buff: InnBuff) -> bool: return buff.is_timed())


## Timers run on while a buff is suspended, its holder is off duty or the inn is closed.
func run_timers(minutes: int) -> void:
	for buff: InnBuff in timed():
		buff.remaining_minutes -= minutes
		if buff.remaining_minutes == 0:
			unmount(buff)


func resolve_overrides() -> void:
	var losers := InnEffects.overridden(_buffs.filter(_roster.is_present))
	for buff: InnBuff in _buffs:
		if buff.suspended != (buff in losers):
			buff.suspended = not buff.suspended
			var change := "suspended" if buff.suspended else "resumed"
			_changes.note_buff(change, buff.row.buff_id, buff.target)


## Returns the buffs that the roster lets reach the inn, suspended or not.
func projected() -> Array[InnBuff]:
	return _buffs.filter(_roster.projects.bind(_buffs))


func held_by(kind: InnBuffRow.TargetType, target: String) -> Array[InnBuff]:
	return _buffs.filter(
		func(buff: InnBuff) -> bool: return buff.row.target_type == kind and buff.target == target
	)


func view() -> Array:
	return _buffs.map(func(buff: InnBuff) -> Dictionary: return buff.view())
