class_name EnemyTable
extends DataTable

const FILE := "enemies.tres"
const KEY := ["enemy_id"]

@export var rows: Array[EnemyRow] = []


func check(table: TableAudit) -> void:
	for index: int in table.sound_rows(["min_count", "max_count"]):
		var row: EnemyRow = table.rows[index]
		if row.max_count < row.min_count:
			var message := "%d is below min_count, %d" % [row.max_count, row.min_count]
			table.error("out_of_range", index, "max_count", message)
