class_name InnStateTable
extends DataTable

const FILE := "states.tres"
const KEY := ["state_id"]

@export var rows: Array[InnStateRow] = []


func check(table: TableAudit) -> void:
	InnChecks.tags_are_marked(table)
	_priorities_differ(table)
	_one_tagless_state_comes_last(table)


func _priorities_differ(table: TableAudit) -> void:
	var first_rows: Dictionary[int, int] = {}
	for index: int in table.sound_rows(["priority"]):
		var priority := (table.rows[index] as InnStateRow).priority
		var first: int = first_rows.get_or_add(priority, index)
		if first != index:
			var message := "repeats %d of row %d" % [priority, first]
			table.error("duplicate_key", index, "priority", message)


## The state without tags is chosen when no tag matches, so a state below it could never be reached.
func _one_tagless_state_comes_last(table: TableAudit) -> void:
	if not table.is_sound(["priority", "tags"]):
		return
	var tagless := table.rows.filter(func(row: InnStateRow) -> bool: return row.tags.is_empty())
	var is_below := func(row: InnStateRow) -> bool: return row.priority < tagless[0].priority
	if tagless.size() != 1 or table.rows.any(is_below):
		var message := "exactly one state must have no tags, and it must have the lowest priority"
		table.error("out_of_range", Diagnostic.WHOLE_TABLE, "tags", message)
