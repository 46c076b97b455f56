class_name Inn
extends RefCounted
## Provides the calls through which a game tells the inn what happens, and learns what follows.
##
## It keeps the tables that it was made with, draws no random number and emits no signal.
## A command returns {ok, error, changes}. A refused one changes nothing, and leaves one diagnostic
## with the ConfigDB.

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
var _changes: InnChanges
var _buffs: InnMountedBuffs
var _state := ""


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
	_changes = InnChanges.new(_clock)
	_buffs = InnMountedBuffs.new(_roster, _changes)
	_apply_consequences()
	# No command caused these changes, so they are dropped.
	_changes.take()


## If the target holds the buff already, this only restarts its timer.
func mount(buff_id: String, target: String) -> Dictionary:
	var refusal := _check_placeable(buff_id, target)
	if refusal:
		return _refuse(refusal)
	_buffs.mount(_buff_rows[buff_id], target)
	return _accept()


func unmount(buff_id: String, target: String) -> Dictionary:
	var refusal := _check_placeable(buff_id, target)
	if refusal:
		return _refuse(refusal)
	var buff := _buffs.find(buff_id, target)
	if buff == null:
		return _refuse(Refusal.new("not_mounted", '"%s" does not hold "%s"' % [target, buff_id]))
	_buffs.unmount(buff)
	return _accept()


## The amount is clamped to the value's bounds.
func set_value(value_id: String, amount: int) -> Dictionary:
	var row: InnValueRow = _value_rows.get(value_id)
	if row == null:
		return _refuse(_unknown("value", value_id))
	_values[value_id] = clampi(amount, row.minimum, row.maximum)
	return _accept()


func set_on_duty(staff_id: String, on_duty: bool) -> Dictionary:
	if not _roster.employs(staff_id):
		return _refuse(_unknown("member of staff", staff_id))
	_roster.set_on_duty(staff_id, on_duty)
	return _accept()


## An event is one change: nothing is decided between its unmounts and its mounts.
func fire(event_id: String) -> Dictionary:
	var event: InnEventRow = _event_rows.get(event_id)
	if event == null:
		return _refuse(_unknown("event", event_id))
	for placement: InnPlacementRow in event.unmounts:
		var buff := _buffs.find(placement.buff_id, placement.target)
		if buff:
			_buffs.unmount(buff)
	for placement: InnPlacementRow in event.mounts:
		_buffs.mount(_buff_rows[placement.buff_id], placement.target)
	return _accept()


## Acts like that many ticks of one minute, but skips the minutes in which nothing can happen.
func tick(minutes: int) -> Dictionary:
	if minutes < 0:
		return _refuse(Refusal.new("bad_argument", "%d minutes cannot pass" % minutes))
	while minutes > 0:
		var step := _minutes_until_next_stop(minutes)
		minutes -= step
		_clock.advance(step)
		_buffs.run_timers(step)
		_apply_consequences()
	return _accept()


## An unknown attribute reads as 0, and leaves the diagnostic unknown_id with the ConfigDB.
func attribute(attribute_id: String) -> int:
	var row: InnAttributeRow = _attribute_rows.get(attribute_id)
	if row == null:
		_config.diagnose("unknown_id", 'there is no attribute "%s"' % attribute_id)
		return 0
	return InnEffects.modified(row, _buffs.active())


func snapshot() -> Dictionary:
	return {
		"clock": _clock.minute,
		"state": _state,
		"tags": InnEffects.tags_of(_buffs.active()),
		"values": _values.duplicate(),
		"on_duty": _roster.on_duty.duplicate(),
		"buffs": _buffs.view(),
	}


## Applies what follows from any change, in the order in which it follows.
func _apply_consequences() -> void:
	_follow_conditions()
	_buffs.resolve_overrides()
	if _clock.is_open():
		_decide_state()


func _follow_conditions() -> void:
	for row: InnBuffRow in _buff_rows.values():
		if row.condition == null:
			continue
		var buff := _buffs.find(row.buff_id, row.condition.target)
		if _holds(row.condition, buff != null):
			_buffs.mount(row, row.condition.target)
		elif buff:
			_buffs.unmount(buff)


## Between its two thresholds, a buff stays as it is.
func _holds(condition: InnConditionRow, is_mounted: bool) -> bool:
	if condition.on_duty:
		return condition.on_duty in _roster.on_duty
	var threshold := condition.unmount_at if is_mounted else condition.mount_below
	return _values[condition.value_id] < threshold


func _decide_state() -> void:
	var state := _decision.decide(InnEffects.tags_of(_buffs.active()))
	if state != _state:
		_changes.note_state(_state, state)
		_state = state


## While the inn is open its state is up to date, so only a closed one stops for the opening.
func _minutes_until_next_stop(limit: int) -> int:
	var nearest := limit
	for buff: InnBuff in _buffs.timed():
		nearest = mini(nearest, buff.remaining_minutes)
	return nearest if _clock.is_open() else mini(nearest, _clock.minutes_until_opening())


## Returns why the caller may not mount or unmount that buff there, or null.
func _check_placeable(buff_id: String, target: String) -> Refusal:
	var row: InnBuffRow = _buff_rows.get(buff_id)
	if row == null:
		return _unknown("buff", buff_id)
	if not _is_target(row.target_type, target):
		return Refusal.new("bad_target", '"%s" cannot go on "%s"' % [buff_id, target])
	if row.condition:
		return Refusal.new("conditional", 'only its condition mounts or unmounts "%s"' % buff_id)
	return null


func _is_target(kind: InnBuffRow.TargetType, target: String) -> bool:
	match kind:
		InnBuffRow.TargetType.STAFF:
			return _roster.employs(target)
		InnBuffRow.TargetType.ZONE:
			return target in _zone_ids
	return target == InnBuffRow.INN


func _accept() -> Dictionary:
	_apply_consequences()
	return Results.accepted({"changes": _changes.take()})


func _refuse(refusal: Refusal) -> Dictionary:
	return Results.refused(refusal, _config, {"changes": []})


static func _unknown(kind: String, id: String) -> Refusal:
	return Refusal.new("unknown_id", 'there is no %s "%s"' % [kind, id])
