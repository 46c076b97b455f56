class_name DuelRulesTable
extends DataTable

const FILE := "rules.tres"
const SINGLETON := true
const CEILINGS: Dictionary[String, String] = {
	"start_energy": "max_energy",
	"safe_slots": "hand_slots",
	"enhanced_points": "max_points",
}

@export var rows: Array[DuelRulesRow] = []


func check(table: TableAudit) -> void:
	for field: String in CEILINGS:
		var ceiling := CEILINGS[field]
		for index: int in table.sound_rows([field, ceiling]):
			var value: int = table.rows[index].get(field)
			var most: int = table.rows[index].get(ceiling)
			if value > most:
				var message := "must be at most %s, %d, not %d" % [ceiling, most, value]
				table.error("out_of_range", index, field, message)
