class_name Inn
extends RefCounted
## Provides the calls through which a game tells the inn what happens, and learns what follows.
##
## It draws no random number and emits no signal. Each call first catches up with a reload.
## A command returns {ok, error, changes}. A refused one changes nothing, and leaves one diagnostic
## with the ConfigDB.

var _config: ConfigDatabase
var _generation: int
var _content: InnContent
var _clock: InnClock
var _roster: InnRoster
var _decision: StateDecisionService

var _values: Dictionary[String, int] = {}
var _changes: InnChanges
var _buffs: InnMountedBuffs
var _state := ""


func _init(config: ConfigDatabase) -> void:
	_config = config
	_generation = config.generation()
	_content = InnContent.new(config)
	_clock = InnClock.new(_content.hours)
	_changes = InnChanges.new(_clock)
	_take_over({"clock": _clock.minute, "state": "", "values": {}, "on_duty": [], "buffs": []})
	_apply_consequences()
	# No command caused these changes, so they are dropped.
	_changes.take()


## If the target holds the buff already, this only restarts its timer.
func mount(buff_id: String, target: String) -> Dictionary:
	_follow_reload()
	var refusal := _check_placeable(buff_id, target)
	if refusal:
		return _refuse(refusal)
	_buffs.mount(_content.buffs[buff_id], target)
	return _accept()


func unmount(buff_id: String, target: String) -> Dictionary:
	_follow_reload()
	var refusal := _check_placeable(buff_id, target)
	if refusal:
		return _refuse(refusal)
	if _content.buffs[buff_id].repair_only:
		return _refuse(Refusal.new("repair_only", 'only an event unmounts "%s"' % buff_id))
	var buff := _buffs.find(buff_id, target)
	if buff == null:
		return _refuse(Refusal.new("not_mounted", '"%s" does not hold "%s"' % [target, buff_id]))
	_buffs.unmount(buff)
	return _accept()


## The amount is clamped to the value's bounds.
func set_value(value_id: String, amount: int) -> Dictionary:
	_follow_reload()
	var row: InnValueRow = _content.values.get(value_id)
	if row == null:
		return _refuse(_unknown("value", value_id))
	_values[value_id] = clampi(amount, row.minimum, row.maximum)
	return _accept()


func set_on_duty(staff_id: String, on_duty: bool) -> Dictionary:
	_follow_reload()
	if staff_id not in _content.staff:
		return _refuse(_unknown("member of staff", staff_id))
	_roster.set_on_duty(staff_id, on_duty)
	return _accept()


## An event is one change: nothing is decided between its unmounts and its mounts.
func fire(event_id: String) -> Dictionary:
	_follow_reload()
	var event: InnEventRow = _content.events.get(event_id)
	if event == null:
		return _refuse(_unknown("event", event_id))
	for placement: InnPlacementRow in event.unmounts:
		var buff := _buffs.find(placement.buff_id, placement.target)
		if buff:
			_buffs.unmount(buff)
	for placement: InnPlacementRow in event.mounts:
		_buffs.mount(_content.buffs[placement.buff_id], placement.target)
	return _accept()


## Acts like that many ticks of one minute, but skips the minutes in which nothing can happen.
func tick(minutes: int) -> Dictionary:
	_follow_reload()
	if minutes < 0:
		return _refuse(Refusal.new("bad_argument", "%d minutes cannot pass" % minutes))
	while minutes > 0:
		var step := _minutes_until_next_stop(minutes)
		minutes -= step
		_clock.advance(step)
		_buffs.run_timers(step)
		_apply_consequences()
	return _accept()


## Goes on from a snapshot. It has changes only if the tables have changed since it was taken.
func restore(given: Variant) -> Dictionary:
	_follow_reload()
	var saved := {}
	var refusal := InnSnapshots.read_checked(given, _content, saved)
	if refusal:
		return _refuse(refusal)
	# These belong to the inn that is being replaced.
	_changes.take()
	_take_over(saved)
	return _accept()


## Returns the whole part. An unknown name gives 0, and leaves a diagnostic with the ConfigDB.
func attribute(attribute_id: String, target: String = InnBuffRow.INN) -> int:
	var row := _attribute_row(attribute_id, target)
	@warning_ignore("integer_division")
	return _modified(row, target) / InnEffects.scale_of(row) if row else 0


## Returns 1000 times the attribute, which is exact for a fractional one.
func thousandths(attribute_id: String, target: String = InnBuffRow.INN) -> int:
	var row := _attribute_row(attribute_id, target)
	if row == null:
		return 0
	@warning_ignore("integer_division")
	return _modified(row, target) * (InnModifierRow.MUL_SCALE / InnEffects.scale_of(row))


## Returns the tags that decide the state, or those that a member of staff or a zone holds.
func tags(target: String = InnBuffRow.INN) -> Array[String]:
	_follow_reload()
	if not _knows_target(target):
		return []
	return _inn_tags() if target == InnBuffRow.INN else InnEffects.tags_of(_held_by(target))


func snapshot() -> Dictionary:
	_follow_reload()
	return _view()


func _view() -> Dictionary:
	return {
		"clock": _clock.minute,
		"state": _state,
		"tags": _inn_tags(),
		"values": _values.duplicate(),
		"on_duty": _roster.on_duty.duplicate(),
		"buffs": _buffs.view(),
	}


## What this changes is reported by the next accepted command.
func _follow_reload() -> void:
	if _generation == _config.generation():
		return
	_generation = _config.generation()
	if (_config.single(InnHoursTable) as InnHoursRow).follow_reloads:
		var before := _view()
		_content = InnContent.new(_config)
		_take_over(before)
		_apply_consequences()


## Goes on from that snapshot on the current tables, without what they have no place for.
func _take_over(saved: Dictionary) -> void:
	_clock.reset(_content.hours, saved["clock"])
	_decision = StateDecisionService.new(_content.states.values())
	_state = saved["state"]
	_values.clear()
	for row: InnValueRow in _content.values.values():
		var amount: int = saved["values"].get(row.value_id, row.start)
		_values[row.value_id] = clampi(amount, row.minimum, row.maximum)
	_roster = InnRoster.new(_content.staff.values())
	for staff_id: String in _content.staff:
		_roster.set_on_duty(staff_id, staff_id in saved["on_duty"])
	_buffs = InnMountedBuffs.new(_roster, _changes)
	for buff: Dictionary in saved["buffs"]:
		if _content.can_hold(buff["buff_id"], buff["target"]):
			_buffs.carry_over(_content.buffs[buff["buff_id"]], buff)
		else:
			_changes.note_buff("unmounted", buff["buff_id"], buff["target"])


func _attribute_row(attribute_id: String, target: String) -> InnAttributeRow:
	_follow_reload()
	if attribute_id not in _content.attributes:
		_config.diagnose("unknown_id", 'there is no attribute "%s"' % attribute_id)
		return null
	return _content.attributes[attribute_id] if _knows_target(target) else null


func _knows_target(target: String) -> bool:
	var is_known := _content.kind_of(target) != InnContent.NO_KIND
	if not is_known:
		_config.diagnose("bad_target", 'there is no target "%s"' % target)
	return is_known


func _modified(row: InnAttributeRow, target: String) -> int:
	if target != InnBuffRow.INN:
		return InnEffects.modified(row, _held_by(target))
	var reaches := func(buff: InnBuff) -> bool: return InnEffects.reaches_the_inn(buff.row, row)
	return InnEffects.modified(row, _buffs.projected().filter(reaches))


func _held_by(target: String) -> Array[InnBuff]:
	return _buffs.held_by(_content.kind_of(target), target)


func _inn_tags() -> Array[String]:
	var reaches := func(buff: InnBuff) -> bool:
		return not _content.keeps_tags(buff.row, buff.target)
	return InnEffects.tags_of(_buffs.projected().filter(reaches))


## Applies what follows from any change, in the order in which it follows.
func _apply_consequences() -> void:
	_follow_conditions()
	_buffs.resolve_overrides()
	# A frozen state is given up only if a reload has taken its row away.
	if _clock.is_open() or _state not in _content.states:
		_decide_state()


func _follow_conditions() -> void:
	for row: InnBuffRow in _content.buffs.values():
		if row.condition == null:
			continue
		var buff := _buffs.find(row.buff_id, row.condition.target)
		var answer := InnConditions.answer(row.condition, row.clauses, _values, _roster.on_duty)
		if answer == InnConditions.Answer.YES:
			_buffs.mount(row, row.condition.target)
		elif buff and answer == InnConditions.Answer.NO:
			_buffs.unmount(buff)


func _decide_state() -> void:
	var state := _decision.decide(_inn_tags())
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
	var row: InnBuffRow = _content.buffs.get(buff_id)
	if row == null:
		return _unknown("buff", buff_id)
	if not _content.is_target(row.target_type, target):
		return Refusal.new("bad_target", '"%s" cannot go on "%s"' % [buff_id, target])
	if row.condition:
		return Refusal.new("conditional", 'only its condition mounts or unmounts "%s"' % buff_id)
	return null


func _accept() -> Dictionary:
	_apply_consequences()
	return Results.accepted({"changes": _changes.take()})


func _refuse(refusal: Refusal) -> Dictionary:
	return Results.refused(refusal, _config, {"changes": []})


static func _unknown(kind: String, id: String) -> Refusal:
	return Refusal.new("unknown_id", 'there is no %s "%s"' % [kind, id])
