class_name StatusEffectTable
extends DataTable

const FILE := "status_effects.tres"
const KEY := ["effect_id"]
const MAX_PERCENT := 100

@export var rows: Array[StatusEffectRow] = []


func check(table: TableAudit) -> void:
	for index: int in table.sound_rows(["magnitude", "unit"]):
		var row: StatusEffectRow = table.rows[index]
		if row.unit == StatusEffectRow.Unit.FLAT:
			if row.magnitude < 1:
				var message := "a flat amount must be at least 1, not %d" % row.magnitude
				table.error("out_of_range", index, "magnitude", message)
		elif row.magnitude == 0 or row.magnitude < -MAX_PERCENT or row.magnitude > MAX_PERCENT:
			var message := "a percentage must be within ±%d and not 0, but is %d"
			table.error("out_of_range", index, "magnitude", message % [MAX_PERCENT, row.magnitude])
