class_name TableChecks
extends RefCounted
## Makes the checks that follow from the declarations, and runs all checks in their order.


## Returns every error in these tables, sorted.
## Only the `fresh` ones can be wrong within themselves: the rest have passed before.
static func run(audits: Array[TableAudit], fresh: Array[TableAudit]) -> Array[Diagnostic]:
	for table: TableAudit in fresh:
		table.visit_sound_fields(check_value)
		table.visit_sound_fields(_check_completeness)
		_check_row_count(table)
		_check_keys(table)
	var known_keys := {}
	for table: TableAudit in audits:
		if table.spec.key and table.is_sound([table.spec.key[0]]):
			known_keys[table.spec.name] = _first_keys(table)
	for table: TableAudit in audits:
		table.visit_sound_fields(_check_reference.bind(known_keys))
		_check_anchors(table)
	var errors: Array[Diagnostic] = []
	for table: TableAudit in audits:
		table.spec.blank.check(table)
	for table: TableAudit in audits:
		errors.append_array(table.errors)
	errors.sort_custom(Diagnostic.precedes)
	return errors


## Reports the first thing wrong with the type or range of a value, or of an array's items.
static func check_value(
	table: TableAudit, index: int, field: String, value: Variant, column: TableColumn
) -> void:
	if column.row_class:
		return
	var items: Array = value if column.is_array else [value]
	for at: int in items.size():
		var item: Variant = items[at]
		var fits := column.accepts(item)
		var fault := column.range_fault(item) if fits else column.type_fault(item)
		if fault:
			var path := "%s[%d]" % [field, at] if column.is_array else field
			table.error("out_of_range" if fits else "type_mismatch", index, path, fault)
			return


static func check_not_empty(table: TableAudit) -> void:
	if not (table.rows or table.errors or table.spec.may_be_empty):
		table.error("empty_table", Diagnostic.WHOLE_TABLE, "", "the table has no rows")


static func _check_completeness(
	table: TableAudit, index: int, field: String, value: Variant, column: TableColumn
) -> void:
	if column.required and not value:
		table.error("out_of_range", index, field, "must be filled in")
	elif column.distinct:
		for at: int in value.size():
			if value.find(value[at]) < at:
				var message := "repeats %s" % JSON.stringify(value[at])
				table.error("duplicate_key", index, "%s[%d]" % [field, at], message)


static func _check_row_count(table: TableAudit) -> void:
	if table.spec.singleton:
		for index: int in range(1, table.rows.size()):
			table.error("out_of_range", index, TableAudit.WHOLE_ROW, "the table takes one row only")


static func _check_keys(table: TableAudit) -> void:
	var columns := table.spec.unique_columns
	if columns.is_empty():
		return
	var first_rows := {}
	for index: int in table.sound_rows(columns):
		var key: Variant = TableSpec.key_of(table.rows[index], columns)
		var first: int = first_rows.get_or_add(key, index)
		if first != index:
			var message := "repeats %s of row %d" % [JSON.stringify(key), first]
			table.error("duplicate_key", index, columns[0], message)


static func _first_keys(table: TableAudit) -> Dictionary:
	var keys := {}
	for row: Resource in table.rows:
		keys[row.get(table.spec.key[0])] = true
	return keys


static func _check_reference(
	table: TableAudit,
	index: int,
	field: String,
	value: Variant,
	column: TableColumn,
	known_keys: Dictionary
) -> void:
	if column.references not in known_keys:
		return
	var items: Array = value if column.is_array else [value]
	for at: int in items.size():
		var item: Variant = items[at]
		var is_unset: bool = not column.is_array and str(item).is_empty()
		if not is_unset and item not in known_keys[column.references]:
			var path := "%s[%d]" % [field, at] if column.is_array else field
			var message := "%s has no %s" % [column.references, JSON.stringify(item)]
			table.error("dangling_ref", index, path, message)


## Without a row at its entry, a level would start at the difficulty of a deeper node.
static func _check_anchors(table: TableAudit) -> void:
	if not table.spec.is_progress or not table.is_sound(table.spec.unique_columns):
		return
	var first_rows := {}
	var anchored := {}
	for index: int in table.rows.size():
		var row: ProgressRow = table.rows[index]
		var level := [TableSpec.key_of(row, table.spec.key), row.level_index]
		first_rows.get_or_add(level, index)
		if row.node_depth == ProgressRow.ENTRY_DEPTH:
			anchored[level] = true
	for level: Array in first_rows:
		if level not in anchored:
			var message := "level %d has no row at depth %d" % [level[1], ProgressRow.ENTRY_DEPTH]
			table.error("missing_anchor", first_rows[level], "node_depth", message)
