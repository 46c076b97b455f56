class_name StatusSource
extends RefCounted
## Records where a grant came from, so that a player can trace each effect to a move.

const SOURCE_CLASSES: Array[String] = ["safe_cell", "flag_hit", "mine_hit", "clear_reward"]
const FIELDS: Array[String] = ["source_class", "origin_cell", "round_index"]

var source_class: String
var origin_cell: Array[int] = []
var round_index: int


## Returns the source, or null unless it has exactly the three fields.
## The cell is a Vector2i or two integers.
## The fields need not suit the effect.
static func parse(given: Dictionary) -> StatusSource:
	if given.size() != FIELDS.size() or not given.has_all(FIELDS):
		return null
	var kind: Variant = given["source_class"]
	var cell: Variant = given["origin_cell"]
	if cell is Vector2i:
		cell = [cell.x, cell.y]
	if not (_is_source_class(kind) and _is_cell(cell) and given["round_index"] is int):
		return null
	var source := StatusSource.new()
	source.source_class = kind
	source.origin_cell.assign(cell.duplicate())
	source.round_index = given["round_index"]
	return source


static func _is_source_class(kind: Variant) -> bool:
	return (kind is String or kind is StringName) and kind in SOURCE_CLASSES


static func _is_cell(cell: Variant) -> bool:
	return cell is Array and cell.size() == 2 and cell[0] is int and cell[1] is int
