class_name Diagnostic
extends RefCounted
## Describes something wrong in a table, or a warning about how the tables are used.

const WHOLE_TABLE := -1

var category: String
var table: String
var row: int
## This is a column, or a path into one, such as `effect_pools[2].effect_id`.
var field: String
var message: String


func _init(kind: String, table_name: String, index: int, path: String, text: String) -> void:
	category = kind
	table = table_name
	row = index
	field = path
	message = text


## Orders every error list by table, row, field and category.
static func precedes(first: Diagnostic, second: Diagnostic) -> bool:
	return first._rank() < second._rank()


func describe() -> String:
	var place := table
	if row != WHOLE_TABLE:
		place += " row %d" % row
	if field:
		place += " " + field
	return "%s: %s" % [place, message] if place else message


func _rank() -> Array:
	return [table, row, field, category]
