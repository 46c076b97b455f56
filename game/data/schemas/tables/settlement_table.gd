class_name SettlementTable
extends DataTable

const FILE := "settlement.tres"
const SINGLETON := true

@export var rows: Array[SettlementRow] = []


## Effects must be granted before they pay out, and pay out before they decay.
func check(table: TableAudit) -> void:
	for index: int in table.sound_rows(["segments"]):
		var segments := (table.rows[index] as SettlementRow).segments
		var every_segment := SettlementRow.Segment.values()
		if (
			segments.size() != every_segment.size()
			or not every_segment.all(func(segment: int) -> bool: return segment in segments)
			or segments.front() != SettlementRow.Segment.GRANT
			or segments.back() != SettlementRow.Segment.DECAY
		):
			var message := "each segment must come once, with grant first and decay last"
			table.error("segment_order", index, "segments", message)
