class_name StatusContainer
extends RefCounted
## Times, stacks and decays the buffs and debuffs of a battle.
##
## The container is passive: it draws no random number and emits no signal.
## A refused call returns false, changes nothing, and leaves one diagnostic with the ConfigDB.

const SIDES: Dictionary[String, StatusEffectRow.TargetSide] = {
	"hero": StatusEffectRow.TargetSide.HERO,
	"enemy": StatusEffectRow.TargetSide.ENEMY,
}

var _config: ConfigDatabase
var _active := false
var _instances: Array[StatusInstance] = []
var _rows: Dictionary[String, StatusEffectRow] = {}
var _rows_generation := -1


func _init(config: ConfigDatabase) -> void:
	_config = config


func notify_battle_start() -> bool:
	if _active:
		return _refuse("already_active", "the battle has started already")
	_active = true
	return true


## Grants an effect, which counts at once. The source has source_class, origin_cell and round_index.
func apply_effect(effect_id: String, source: Dictionary) -> bool:
	if not _active:
		return _refuse("battle_closed", '"%s" was granted outside a battle' % effect_id)
	var row := _row_of(effect_id)
	if row == null:
		return _refuse("unknown_effect", 'there is no effect "%s"' % effect_id)
	var origin := StatusSource.parse(source)
	if origin == null:
		return _refuse("bad_source", '"%s" was granted with a malformed source' % effect_id)

	var instance := _oldest(effect_id)
	if instance == null or row.stack_policy == StatusEffectRow.StackPolicy.INDEPENDENT:
		instance = StatusInstance.new(row, origin)
		_instances.append(instance)
	elif row.stack_policy == StatusEffectRow.StackPolicy.REFRESH:
		instance.remaining_settlements = instance.row.duration_settlements
	elif instance.layers >= row.max_stack:
		return _refuse("stack_full", '"%s" has all its layers' % effect_id)
	else:
		# Only the first grant sets the clock.
		instance.layers += 1
	_assert_invariants(instance, row)
	return true


## Returns copies of the effects on "hero" or "enemy", in the order of their first grants.
func query_active(side: String) -> Array[Dictionary]:
	var views: Array[Dictionary] = []
	for instance: StatusInstance in _instances:
		if instance.row.target_side == SIDES.get(side):
			views.append(instance.view())
	return views


## Ends a settlement, after its effects have been paid out. Returns how many expired.
func decay_round() -> int:
	var survivors: Array[StatusInstance] = []
	for instance: StatusInstance in _instances:
		instance.remaining_settlements -= 1
		if instance.remaining_settlements > 0:
			survivors.append(instance)
	var expired := _instances.size() - survivors.size()
	_instances = survivors
	return expired


func notify_battle_end() -> bool:
	if not _active:
		return _refuse("battle_closed", "there is no battle to end")
	_active = false
	_instances.clear()
	return true


## Each read of the ConfigDB makes a copy, so a row is kept until the tables change.
func _row_of(effect_id: String) -> StatusEffectRow:
	if _rows_generation != _config.generation():
		_rows_generation = _config.generation()
		_rows.clear()
	var row: StatusEffectRow = _rows.get(effect_id)
	if row == null:
		row = _config.find(StatusEffectTable, effect_id)
		if row != null:
			_rows[effect_id] = row
	return row


func _oldest(effect_id: String) -> StatusInstance:
	for instance: StatusInstance in _instances:
		if instance.row.effect_id == effect_id:
			return instance
	return null


func _refuse(code: String, message: String) -> bool:
	_config.diagnose(code, message)
	return false


## These also hold when the row is no longer the one that the instance began with.
func _assert_invariants(granted: StatusInstance, row: StatusEffectRow) -> void:
	var remaining := granted.remaining_settlements
	var within_cap := granted.layers >= 1 and granted.layers <= row.max_stack
	var is_oldest := granted == _oldest(row.effect_id)
	assert(remaining >= 1 and remaining <= granted.row.duration_settlements)
	assert(row.stack_policy != StatusEffectRow.StackPolicy.STACK or within_cap)
	assert(row.stack_policy == StatusEffectRow.StackPolicy.INDEPENDENT or is_oldest)
