class_name PlainRows
extends RefCounted
## Converts rows to and from plain dictionaries, in which enums are integers.
##
## It also makes rows of what a file spells out, and so finds each mistyped or misspelt field.


static func to_plain(row: Resource, columns: Array[TableColumn]) -> Dictionary:
	var plain := {}
	for column: TableColumn in columns:
		plain[column.name] = plain_value(row.get(column.name), column)
	return plain


static func plain_value(value: Variant, column: TableColumn) -> Variant:
	if value is Array:
		return value.map(plain_value.bind(column))
	if value is StringName:
		return String(value)
	return to_plain(value, column.columns) if column.row_class and value != null else value


## Returns a row that shares nothing with this one, since the engine cannot make one read-only.
static func copy(row: Resource) -> Resource:
	return row.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)


## Gives the audit these rows, each a dictionary, a WrittenResource or a row.
## What has the wrong type is an error, and keeps its default.
static func fill(table: TableAudit, given_rows: Array) -> void:
	var spec := table.spec
	table.rows = []
	for index: int in given_rows.size():
		table.rows.append(_build(table, index, "", given_rows[index], spec.row_class, spec.columns))


## Gives the audit the rows of a whole table's text, and checks the table's own fields.
static func fill_written(table: TableAudit, written: WrittenResource) -> void:
	var fields := written.properties.duplicate()
	var rows: Variant = fields.get("rows", [])
	if rows is Array:
		fields.erase("rows")
		fill(table, rows)
	_check_order(table, written)
	var spec := table.spec
	_set_fields(table, Diagnostic.WHOLE_TABLE, "", fields, spec.table_class.new(), spec.own_columns)


## Spells out a row with one field changed, for [method fill]. The row keeps its own class.
static func with_field(row: Resource, field: String, value: Variant) -> WrittenResource:
	var written := WrittenResource.new()
	written.has_script = true
	written.script_class = row.get_script()
	for column: TableColumn in TableColumn.of_row(written.script_class):
		written.properties[column.name] = row.get(column.name)
	written.properties[field] = value
	return written


static func _build(
	table: TableAudit,
	index: int,
	path: String,
	given: Variant,
	row_class: Script,
	columns: Array[TableColumn]
) -> Resource:
	if is_instance_of(given, row_class):
		return copy(given)
	var prefix := path + "." if path else ""
	if given is Dictionary:
		return _set_fields(table, index, prefix, given, row_class.new(), columns)
	if given is WrittenResource and given.has_script:
		var row: Object = (given.script_class if given.script_class else row_class).new()
		if is_instance_of(row, row_class):
			_check_order(table, given)
			var is_subclass: bool = row.get_script() != row_class
			var own_columns := TableColumn.of_row(row.get_script()) if is_subclass else columns
			_distrust_after_misspelling(table, index, prefix, given.properties, own_columns)
			return _set_fields(table, index, prefix, given.properties, row, own_columns)
	table.error("type_mismatch", index, path, "expected a " + row_class.get_global_name())
	return null


static func _check_order(table: TableAudit, written: WrittenResource) -> void:
	for field: String in written.above_script:
		var message := "%s: the engine drops a property above 'script ='" % field
		table.error("parse_error", Diagnostic.WHOLE_TABLE, "", message)


## An unknown name may have been meant for any field that is left out, so no check reads those.
static func _distrust_after_misspelling(
	table: TableAudit, index: int, prefix: String, fields: Dictionary, columns: Array[TableColumn]
) -> void:
	var omitted := columns.filter(func(it: TableColumn) -> bool: return it.name not in fields)
	if fields.size() + omitted.size() > columns.size():
		for column: TableColumn in omitted:
			table.distrust(index, prefix + column.name)


static func _set_fields(
	table: TableAudit,
	index: int,
	prefix: String,
	fields: Dictionary,
	row: Resource,
	columns: Array[TableColumn]
) -> Resource:
	var unknown := fields.duplicate()
	for column: TableColumn in columns:
		if unknown.erase(column.name):
			_assign(table, index, prefix + column.name, fields[column.name], row, column)
	for key: Variant in unknown:
		table.error("type_mismatch", index, prefix + str(key), "there is no such field")
	return row


static func _assign(
	table: TableAudit, index: int, field: String, value: Variant, row: Resource, column: TableColumn
) -> void:
	if column.is_array and value is not Array:
		table.error("type_mismatch", index, field, "expected Array")
		return
	if column.is_opaque() and (column.is_array or value is WrittenResource):
		return
	var items: Array = [] + value if column.is_array else [value]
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
