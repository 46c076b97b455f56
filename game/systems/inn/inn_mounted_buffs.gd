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
		_changes.note_buff("mounted", buff)
	buff.restart_timer()


func unmount(buff: InnBuff) -> void:
	_buffs.erase(buff)
	_changes.note_buff("unmounted", buff)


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
			_changes.note_buff("suspended" if buff.suspended else "resumed", buff)


## Returns the buffs whose tags and modifiers count.
func active() -> Array[InnBuff]:
	var counted: Array[InnBuff] = []
	for buff: InnBuff in _buffs:
		if not buff.suspended and _roster.projects(buff, _buffs):
			counted.append(buff)
	return counted


func view() -> Array:
	return _buffs.map(func(buff: InnBuff) -> Dictionary: return buff.view())
