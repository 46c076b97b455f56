class_name SupportTable
extends DataTable

const FILE := "supports.tres"
const KEY := ["support_id"]

@export var rows: Array[SupportRow] = []


func check(table: TableAudit) -> void:
	for index: int in table.sound_rows(["routine_ids", "default_routine_id"]):
		var row: SupportRow = table.rows[index]
		if row.default_routine_id not in row.routine_ids:
			var message := '"%s" is not among routine_ids' % row.default_routine_id
			table.error("out_of_range", index, "default_routine_id", message)
