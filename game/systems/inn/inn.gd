class_name Inn
extends RefCounted
## The calls through which a game tells the inn what happens, and learns what follows.
##
## It keeps the tables that it was made with, draws no random number and emits no signal.
## A command returns {ok, error, changes}. A refused one changes nothing.

var _config: ConfigDatabase
var _buff_rows: Dictionary[String, InnBuffRow] = {}
var _value_rows: Dictionary[String, InnValueRow] = {}
var _attribute_rows: Dictionary[String, InnAttributeRow] = {}
var _event_rows: Dictionary[String, InnEventRow] = {}
var _zone_ids: Array[String] = []
var _clock: InnClock
var _roster: InnRoster
var _decision: StateDecisionService

var _values: Dictionary[String, int] = {}
# In mount order.
var _buffs: Array[InnBuff] = []
var _state := ""
# Of the command in hand.
var _changes: Array[Dictionary] = []


func _init(config: ConfigDatabase) -> void:
	_config = config
	for row: InnBuffRow in config.rows(InnBuffTable):
		_buff_rows[row.buff_id] = row
	for row: InnValueRow in config.rows(InnValueTable):
		_value_rows[row.value_id] = row
		_values[row.value_id] = row.start
	for row: InnAttributeRow in config.rows(InnAttributeTable):
		_attribute_rows[row.attribute_id] = row
	for row: InnEventRow in config.rows(InnEventTable):
		_event_rows[row.event_id] = row
	for row: InnZoneRow in config.rows(InnZoneTable):
		_zone_ids.append(row.zone_id)
	_clock = InnClock.new(config.single(InnHoursTable))
	_roster = InnRoster.new(config.rows(InnStaffTable))
	_decision = StateDecisionService.new(config.rows(InnStateTable))
	_settle()
	_changes.clear()


## If the target holds the buff already, this only restarts its timer.
func mount(buff_id: String, target: String) -> Dictionary:
	var error := _why_not_by_hand(buff_id, target)
	if error:
		return _refusal(error)
	_mount(_buff_rows[buff_id], target)
	_settle()
	return _receipt()


func unmount(buff_id: String, target: String) -> Dictionary:
	var error := _why_not_by_hand(buff_id, target)
	if error:
		return _refusal(error)
	var buff := _find(buff_id, target)
	if buff == null:
		return _refusal("not_mounted")
	_unmount(buff)
	_settle()
	return _receipt()


## The amount is clamped to the value's bounds.
func set_value(value_id: String, amount: int) -> Dictionary:
	var row: InnValueRow = _value_rows.get(value_id)
	if row == null:
		return _refusal("unknown_id")
	_values[value_id] = clampi(amount, row.minimum, row.maximum)
	_settle()
	return _receipt()


func set_on_duty(staff_id: String, on_duty: bool) -> Dictionary:
	if not _roster.employs(staff_id):
		return _refusal("unknown_id")
	_roster.set_on_duty(staff_id, on_duty)
	_settle()
	return _receipt()


## An event is one change: nothing is decided between its unmounts and its mounts.
func fire(event_id: String) -> Dictionary:
	var event: InnEventRow = _event_rows.get(event_id)
	if event == null:
		return _refusal("unknown_id")
	for placement: InnPlacementRow in event.unmounts:
		var buff := _find(placement.buff_id, placement.target)
		if buff:
			_unmount(buff)
	for placement: InnPlacementRow in event.mounts:
		_mount(_buff_rows[placement.buff_id], placement.target)
	_settle()
	return _receipt()


## The same as that many ticks of one minute, but it skips the minutes in which nothing can happen.
func tick(minutes: int) -> Dictionary:
	if minutes < 0:
		return _refusal("bad_argument")
	while minutes > 0:
		var step := _minutes_until_next_stop(minutes)
		minutes -= step
		_clock.advance(step)
		_run_timers(step)
		_settle()
	return _receipt()


## An unknown attribute reads as 0, and leaves the diagnostic unknown_id with the ConfigDB.
func attribute(attribute_id: String) -> int:
	var row: InnAttributeRow = _attribute_rows.get(attribute_id)
	if row == null:
		_config.diagnose("unknown_id", 'there is no attribute "%s"' % attribute_id)
		return 0
	return InnEffects.modified(row, _active_buffs())


func snapshot() -> Dictionary:
	return {
		"clock": _clock.minute,
		"state": _state,
		"tags": InnEffects.tags_of(_active_buffs()),
		"values": _values.duplicate(),
		"on_duty": _roster.on_duty.duplicate(),
		"buffs": _buffs.map(func(buff: InnBuff) -> Dictionary: return buff.view()),
	}


## What follows from any change, in the order in which it follows.
func _settle() -> void:
	_follow_conditions()
	_resolve_overrides()
	if _clock.is_open():
		_decide_state()


func _follow_conditions() -> void:
	for row: InnBuffRow in _buff_rows.values():
		if row.condition == null:
			continue
		var buff := _find(row.buff_id, row.condition.target)
		if _holds(row.condition, buff != null):
			_mount(row, row.condition.target)
		elif buff:
			_unmount(buff)


## Between its two thresholds, a buff stays as it is.
func _holds(condition: InnConditionRow, is_mounted: bool) -> bool:
	if condition.on_duty:
		return condition.on_duty in _roster.on_duty
	var threshold := condition.unmount_at if is_mounted else condition.mount_below
	return _values[condition.value_id] < threshold


func _resolve_overrides() -> void:
	var losers := InnEffects.overridden(_buffs.filter(_roster.is_present))
	for buff: InnBuff in _buffs:
		if buff.suspended != (buff in losers):
			buff.suspended = not buff.suspended
			_note_buff("suspended" if buff.suspended else "resumed", buff)


func _decide_state() -> void:
	var state := _decision.decide(InnEffects.tags_of(_active_buffs()))
	if state != _state:
		_changes.append({"type": "state", "clock": _clock.minute, "from": _state, "to": state})
		_state = state


## Those whose tags and modifiers count.
func _active_buffs() -> Array[InnBuff]:
	var active: Array[InnBuff] = []
	for buff: InnBuff in _buffs:
		if not buff.suspended and _roster.projects(buff, _buffs):
			active.append(buff)
	return active


## While the inn is open its state is up to date, so only a closed one stops for the opening.
func _minutes_until_next_stop(limit: int) -> int:
	var nearest := limit
	for buff: InnBuff in _buffs:
		if buff.is_timed():
			nearest = mini(nearest, buff.remaining_minutes)
	return nearest if _clock.is_open() else mini(nearest, _clock.minutes_until_opening())


## They run on while a buff is suspended, its holder is off duty or the inn is closed.
func _run_timers(minutes: int) -> void:
	for buff: InnBuff in _buffs.duplicate():
		if buff.is_timed():
			buff.remaining_minutes -= minutes
			if buff.remaining_minutes == 0:
				_unmount(buff)


## The error code of a mount or unmount, or "" if the caller may decide.
func _why_not_by_hand(buff_id: String, target: String) -> String:
	var row: InnBuffRow = _buff_rows.get(buff_id)
	if row == null:
		return "unknown_id"
	if not _is_target(row.target_type, target):
		return "bad_target"
	return "conditional" if row.condition else ""


func _is_target(kind: InnBuffRow.TargetType, target: String) -> bool:
	match kind:
		InnBuffRow.TargetType.STAFF:
			return _roster.employs(target)
		InnBuffRow.TargetType.ZONE:
			return target in _zone_ids
	return target == InnBuffRow.INN


func _find(buff_id: String, target: String) -> InnBuff:
	for buff: InnBuff in _buffs:
		if buff.row.buff_id == buff_id and buff.target == target:
			return buff
	return null


func _mount(row: InnBuffRow, target: String) -> void:
	var buff := _find(row.buff_id, target)
	if buff == null:
		buff = InnBuff.new(row, target)
		_buffs.append(buff)
		_note_buff("mounted", buff)
	buff.restart_timer()


func _unmount(buff: InnBuff) -> void:
	_buffs.erase(buff)
	_note_buff("unmounted", buff)


func _note_buff(change: String, buff: InnBuff) -> void:
	_changes.append(
		{"type": change, "clock": _clock.minute, "buff_id": buff.row.buff_id, "target": buff.target}
	)


func _receipt() -> Dictionary:
	var changes := _changes
	_changes = []
	return {"ok": true, "error": null, "changes": changes}


static func _refusal(error: String) -> Dictionary:
	return {"ok": false, "error": error, "changes": []}
