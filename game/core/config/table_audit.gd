class_name TableAudit
extends RefCounted
## Holds a table's rows and its errors so far, and knows which fields can still be trusted.
##
## A field with an error is distrusted, and checks skip it, so one mistake gives one error.

const WHOLE_ROW := ""

var spec: TableSpec
## This is empty if the table could not be read or was not asked for.
## A row of the wrong type is null.
var rows: Array
var errors: Array[Diagnostic] = []

var _others: Dictionary[String, TableAudit]
var _distrusted_columns: Dictionary[Array, bool] = {}
var _distrusted_paths: Dictionary[Array, bool] = {}
var _reported: Dictionary[Array, bool] = {}


## If `others` holds this audit too, it must be cleared afterwards, or neither is ever freed.
func _init(
	table: TableSpec, table_rows: Array, others: Dictionary[String, TableAudit] = {}
) -> void:
	spec = table
	rows = table_rows
	_others = others


## Returns the audit of another table of the catalog. It has no rows if this one stands alone.
func other(table_name: String) -> TableAudit:
	if table_name in _others:
		return _others[table_name]
	return TableAudit.new(TableSpec.new(TableColumn.global_class(table_name)), [])


## Returns the numbers of the rows in which all these columns are free of errors.
func sound_rows(columns: Array[String]) -> Array[int]:
	# A misspelt name would never be distrusted, so the rule would run on replaced values.
	assert(columns.all(spec.has_column), "%s lacks a column of %s" % [spec.name, columns])
	var found: Array[int] = []
	for index: int in rows.size():
		if _distrusted_columns.is_empty() or not _is_distrusted(index, columns):
			found.append(index)
	return found


## Returns whether there are rows, and these columns are free of errors in every one.
func is_sound(columns: Array[String]) -> bool:
	return not rows.is_empty() and sound_rows(columns).size() == rows.size()


## Calls `check(self, index, path, value, column)` on every trusted field, nested ones included.
func visit_sound_fields(check: Callable) -> void:
	for index: int in rows.size():
		_visit_row(index, WHOLE_ROW, rows[index], spec.columns, check)


## Records an error, unless that very field has one already.
func error(category: String, index: int, field: String, message: String) -> void:
	if index != Diagnostic.WHOLE_TABLE:
		if [index, field] in _reported:
			return
		_reported[[index, field]] = true
		# A repeated key is still a key: references to the table can be checked.
		if category != "duplicate_key":
			distrust(index, field)
	errors.append(Diagnostic.new(category, spec.name, index, field, message))


## Makes later checks skip a field, the array that it is an item of, and the column that holds it.
func distrust(index: int, field: String) -> void:
	_distrusted_paths[[index, field]] = true
	if field.ends_with("]"):
		_distrusted_paths[[index, field.left(field.rfind("["))]] = true
	_distrusted_columns[[index, field.get_slice("[", 0).get_slice(".", 0)]] = true


func _visit_row(
	index: int, path: String, row: Resource, columns: Array[TableColumn], check: Callable
) -> void:
	if row == null:
		error("type_mismatch", index, path, "expected a row")
	if [index, path] in _distrusted_paths:
		return
	for column: TableColumn in columns:
		var field := path + "." + column.name if path else column.name
		var value: Variant = row.get(column.name)
		if _distrusted_paths.is_empty() or [index, field] not in _distrusted_paths:
			check.call(self, index, field, value, column)
		if column.row_class and column.is_array:
			for at: int in value.size():
				_visit_row(index, "%s[%d]" % [field, at], value[at], column.columns, check)
		elif column.row_class and value != null:
			_visit_row(index, field, value, column.columns, check)


func _is_distrusted(index: int, columns: Array[String]) -> bool:
	for column: String in columns:
		if [index, column] in _distrusted_columns:
			return true
	return [index, WHOLE_ROW] in _distrusted_columns
