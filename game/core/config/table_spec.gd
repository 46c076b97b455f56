class_name TableSpec
extends RefCounted
## Gathers what a table's class declares, once.

const COORDINATES: Array[String] = ["level_index", "node_depth"]

var table_class: Script
var name: String
var file: String
var row_class: Script
var columns: Array[TableColumn]
## These are the fields of the table itself, such as `schema_version` and `rows`.
var own_columns: Array[TableColumn]
## This is the declared key.
## In a progress table it names the entity, and the coordinates come on top.
var key: Array[String] = []
var unique_columns: Array[String] = []
var singleton: bool
var may_be_empty: bool
var is_progress: bool
var blank: DataTable


func _init(table_script: Script) -> void:
	table_class = table_script
	blank = table_script.new()
	name = table_script.get_global_name()
	file = blank.get(&"FILE")
	own_columns = TableColumn.of_row(table_script)
	for column: TableColumn in own_columns:
		if column.name == "rows":
			row_class = column.row_class
			columns = column.columns
	key.assign(TableColumn.declared(blank, &"KEY", []))
	singleton = TableColumn.declared(blank, &"SINGLETON", false)
	may_be_empty = TableColumn.declared(blank, &"MAY_BE_EMPTY", false)
	is_progress = row_class.new() is ProgressRow
	unique_columns.assign(key + COORDINATES if is_progress else key)
	for column: TableColumn in columns:
		if column.name in key and column.type == TYPE_STRING:
			column.required = true


## Returns whether this is a class that declares all that a table must.
static func is_table(candidate: Variant) -> bool:
	if (
		candidate is not GDScript
		or not candidate.can_instantiate()
		or not candidate.get_global_name()
	):
		return false
	var table: Object = candidate.new()
	if table is not DataTable or &"FILE" not in table or table.get(&"rows") is not Array:
		return false
	var declared: Script = (table.get(&"rows") as Array).get_typed_script()
	return declared != null and declared.get_global_name() != &""


func has_column(column_name: String) -> bool:
	return columns.any(func(column: TableColumn) -> bool: return column.name == column_name)


## Returns the value of a one-column key, or an array of the values of a longer one.
static func key_of(row: Resource, names: Array[String]) -> Variant:
	if names.size() == 1:
		return row.get(names[0])
	var values := []
	for column_name: String in names:
		values.append(row.get(column_name))
	return values
