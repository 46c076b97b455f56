class_name InnValueTable
extends DataTable

const FILE := "values.tres"
const KEY := ["value_id"]

@export var rows: Array[InnValueRow] = []


func check(table: TableAudit) -> void:
	for index: int in table.sound_rows(["minimum", "maximum", "start"]):
		var row: InnValueRow = table.rows[index]
		if row.start < row.minimum or row.start > row.maximum:
			var message := "must be in %d..%d, not %d" % [row.minimum, row.maximum, row.start]
			table.error("out_of_range", index, "start", message)
