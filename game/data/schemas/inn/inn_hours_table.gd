class_name InnHoursTable
extends DataTable

const FILE := "hours.tres"
const SINGLETON := true

@export var rows: Array[InnHoursRow] = []


func check(table: TableAudit) -> void:
	for index: int in table.sound_rows(["opens_at", "closes_at", "day_minutes"]):
		var row: InnHoursRow = table.rows[index]
		if row.closes_at <= row.opens_at or row.closes_at > row.day_minutes:
			var message := "must be after the opening, and within the day"
			table.error("out_of_range", index, "closes_at", message)
