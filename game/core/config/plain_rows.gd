class_name PlainRows
extends RefCounted
## Converts rows to and from plain dictionaries, in which enums are integers.


static func to_plain(row: Resource, columns: Array[TableColumn]) -> Dictionary:
	var plain := {}
	for column: TableColumn in columns:
		plain[column.name] = plain_value(row.get(column.name), column)
	return plain


static func plain_value(value: Variant, column: TableColumn) -> Variant:
	if value is Array:
		return value.map(plain_value.bind(column))
	return to_plain(value, column.columns) if value is Resource else value


## Gives the audit these rows. What has the wrong type is an error, and keeps its default.
static func fill(table: TableAudit, plain_rows: Array) -> void:
	var spec := table.spec
	table.rows = []
	for index: int in plain_rows.size():
		table.rows.append(_build(table, index, "", plain_rows[index], spec.row_class, spec.columns))


static func _build(
	table: TableAudit,
	index: int,
	path: String,
	plain: Variant,
	row_class: Script,
	columns: Array[TableColumn]
) -> Resource:
	if plain is not Dictionary:
		table.error("type_mismatch", index, path, "expected a row")
		return null
	var prefix := path + "." if path else ""
	var row: Resource = row_class.new()
	var unknown: Dictionary = plain.duplicate()
	for column: TableColumn in columns:
		if unknown.erase(column.name):
			_assign(table, index, prefix + column.name, plain[column.name], row, column)
	for key: Variant in unknown:
		table.error("type_mismatch", index, prefix + str(key), "there is no such field")
	return row


static func _assign(
	table: TableAudit, index: int, field: String, value: Variant, row: Resource, column: TableColumn
) -> void:
	if column.is_array and value is not Array:
		table.error("type_mismatch", index, field, "expected Array")
		return
	var items: Array = value.duplicate() if column.is_array else [value]
	if column.row_class:
		for at: int in items.size():
			if column.is_array or value != null:
				var path := "%s[%d]" % [field, at] if column.is_array else field
				items[at] = _build(table, index, path, items[at], column.row_class, column.columns)
	elif not items.all(column.accepts):
		TableChecks.check_value(table, index, field, value, column)
		return
	if column.is_array:
		(row.get(column.name) as Array).assign(items)
	else:
		row.set(column.name, items[0])
