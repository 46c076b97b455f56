class_name SupportContent
extends RefCounted
## Holds one revision's rows by id. A run holds on to one of these, so later loads do not reach it.

var revision: int
var modes: Dictionary[String, SupportModeRow] = {}
var policies: Dictionary[String, SupportPolicyRow] = {}
var supports: Dictionary[String, SupportRow] = {}
var routines: Dictionary[String, SupportRoutineRow] = {}
var gambits: Dictionary[String, SupportGambitRow] = {}
var entities: Dictionary[String, SupportEntityRow] = {}
var actions: Dictionary[String, SupportActionRow] = {}

var _rows: Dictionary


func _init(rows: Dictionary) -> void:
	_rows = rows
	revision = rows[SupportRevisionTable][0].revision
	_index(modes, rows[SupportModeTable], &"mode_id")
	_index(policies, rows[SupportPolicyTable], &"policy_id")
	_index(supports, rows[SupportTable], &"support_id")
	_index(routines, rows[SupportRoutineTable], &"routine_id")
	_index(gambits, rows[SupportGambitTable], &"gambit_id")
	_index(entities, rows[SupportEntityTable], &"entity_id")
	_index(actions, rows[SupportActionTable], &"action_id")


## Returns the mode's policy, or null if the mode is unknown or has none.
func policy_of(mode_id: String) -> SupportPolicyRow:
	return policies.get(modes[mode_id].support_loadout_policy_id) if mode_id in modes else null


## Returns whether both have the same rows, in whatever order.
func equals(other: SupportContent) -> bool:
	return is_same(_rows, other._rows) or _values() == other._values()


static func _index(by_id: Dictionary, rows: Array, key: StringName) -> void:
	for row: Resource in rows:
		by_id[row.get(key)] = row


func _values() -> Dictionary[Array, Dictionary]:
	var values: Dictionary[Array, Dictionary] = {}
	for table: Script in _rows:
		var spec := TableSpec.new(table)
		for row: Resource in _rows[table]:
			values[[spec.name, TableSpec.key_of(row, spec.key)]] = PlainRows.to_plain(
				row, spec.columns
			)
	return values
