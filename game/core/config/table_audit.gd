class_name TableAudit
extends RefCounted
## One table under validation: its rows, its errors so far, and which fields can still be trusted.
##
## A field with an error is spoiled, and checks skip it, so one mistake gives one error.

const WHOLE_ROW := ""

var spec: TableSpec
## Empty if the table could not be read or was not asked for. A row that is no row is null.
var rows: Array
var errors: Array[Diagnostic] = []

var _others: Dictionary[String, TableAudit]
var _spoiled_columns: Dictionary[Array, bool] = {}
var _spoiled_paths: Dictionary[Array, bool] = {}
var _blamed: Dictionary[Array, bool] = {}


## Joins `others`, which must be cleared afterwards: the audits refer to each other through it.
func _init(table: TableSpec, table_rows: Array, others: Dictionary[String, TableAudit]) -> void:
	spec = table
	rows = table_rows
	_others = others
	others[table.name] = self


## Another table of the same catalog.
func other(table_name: String) -> TableAudit:
	return _others[table_name]


## The numbers of the rows in which all these columns are free of errors.
func sound_rows(columns: Array[String]) -> Array[int]:
	# A misspelt name would never be spoiled, and the rule would run on stand-in values.
	assert(columns.all(spec.has_column), "%s lacks a column of %s" % [spec.name, columns])
	var found: Array[int] = []
	for index: int in rows.size():
		if _spoiled_columns.is_empty() or not _is_spoiled(index, columns):
			found.append(index)
	return found


## Whether there are rows, and these columns are free of errors in every one.
func is_sound(columns: Array[String]) -> bool:
	return not rows.is_empty() and sound_rows(columns).size() == rows.size()


## Calls `check(self, index, path, value, column)` on every unspoiled field, nested ones included.
func visit_sound_fields(check: Callable) -> void:
	for index: int in rows.size():
		_visit_row(index, WHOLE_ROW, rows[index], spec.columns, check)


## Records an error, unless that very field has one already.
func error(category: String, index: int, field: String, message: String) -> void:
	if index != Diagnostic.WHOLE_TABLE:
		if [index, field] in _blamed:
			return
		_blamed[[index, field]] = true
		# A repeated key is still a key: references to the table can be checked.
		if category != "duplicate_key":
			_distrust(index, field)
	errors.append(Diagnostic.new(category, spec.name, index, field, message))


## Spoils a field, the array that it is an item of, and the column that holds it.
func _distrust(index: int, field: String) -> void:
	_spoiled_paths[[index, field]] = true
	if field.ends_with("]"):
		_spoiled_paths[[index, field.left(field.rfind("["))]] = true
	_spoiled_columns[[index, field.get_slice("[", 0).get_slice(".", 0)]] = true


func _visit_row(
	index: int, path: String, row: Resource, columns: Array[TableColumn], check: Callable
) -> void:
	if row == null:
		error("type_mismatch", index, path, "expected a row")
	if [index, path] in _spoiled_paths:
		return
	for column: TableColumn in columns:
		var field := path + "." + column.name if path else column.name
		var value: Variant = row.get(column.name)
		if _spoiled_paths.is_empty() or [index, field] not in _spoiled_paths:
			check.call(self, index, field, value, column)
		if column.row_class and column.is_array:
			for at: int in value.size():
				_visit_row(index, "%s[%d]" % [field, at], value[at], column.columns, check)
		elif column.row_class and value != null:
			_visit_row(index, field, value, column.columns, check)


func _is_spoiled(index: int, columns: Array[String]) -> bool:
	for column: String in columns:
		if [index, column] in _spoiled_columns:
			return true
	return [index, WHOLE_ROW] in _spoiled_columns
