class_name StatusInstance
extends RefCounted
## Holds one active effect.
##
## Its row and source are those of the first grant: neither a merge nor a new table changes them.

const UNIT_NAMES: Dictionary[StatusEffectRow.Unit, String] = {
	StatusEffectRow.Unit.PERCENT: "percent",
	StatusEffectRow.Unit.FLAT: "flat",
}

var row: StatusEffectRow
var source: StatusSource
var remaining_settlements: int
var layers := 1


## Holding the row is a snapshot, as ConfigDB gives each reader a copy of its own.
func _init(granted: StatusEffectRow, origin: StatusSource) -> void:
	row = granted
	source = origin
	remaining_settlements = granted.duration_settlements


## Layers add up and nothing clamps them: the settlement applies any floor.
func effective_value() -> int:
	return layers * row.magnitude


func view() -> Dictionary:
	return {
		"effect_id": row.effect_id,
		"layers": layers,
		"remaining_settlements": remaining_settlements,
		"source_class": source.source_class,
		"origin_cell": source.origin_cell.duplicate(),
		"round_index": source.round_index,
		"display_name": row.display_name,
		"magnitude": row.magnitude,
		"unit": UNIT_NAMES[row.unit],
		"effective_value": effective_value(),
	}
