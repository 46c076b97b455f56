class_name SupportContent
extends RefCounted
## Holds one revision's rows by id. A run holds on to one of these, so later loads do not reach it.

var revision: int
var pins_content: bool
var modes: Dictionary[String, SupportModeRow] = {}
var policies: Dictionary[String, SupportPolicyRow] = {}
var supports: Dictionary[String, SupportRow] = {}
var routines: Dictionary[String, SupportRoutineRow] = {}
var gambits: Dictionary[String, SupportGambitRow] = {}
var entities: Dictionary[String, SupportEntityRow] = {}
var actions: Dictionary[String, SupportActionRow] = {}

var _rows: Dictionary
var _sha256 := ""


func _init(rows: Dictionary) -> void:
	_rows = rows
	revision = rows[SupportRevisionTable][0].revision
	pins_content = rows[SupportRevisionTable][0].pins_content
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
	return other == self or other.sha256() == sha256()


## Stands for every figure and id, whatever the order of the rows.
## Fields at their defaults are left out, so that a column added later locks no save out.
func sha256() -> String:
	if _sha256.is_empty():
		var written := {}
		for table: Script in _rows:
			var spec := TableSpec.new(table)
			for row: Resource in _rows[table]:
				var id: String = row.get(spec.key[0]) if spec.key else ""
				written[spec.name + "/" + id] = _written_fields(row, spec.columns)
		_sha256 = SupportChecksum.digest(written)
	return _sha256


static func _index(by_id: Dictionary, rows: Array, key: StringName) -> void:
	for row: Resource in rows:
		by_id[row.get(key)] = row


static func _written_fields(row: Resource, columns: Array[TableColumn]) -> Dictionary:
	var fields := {}
	for column: TableColumn in columns:
		if row.get(column.name) != column.default:
			fields[column.name] = PlainRows.plain_value(row.get(column.name), column)
	return fields
