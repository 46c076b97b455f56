extends SceneTree
## Has the engine write tables, so that they are what the editor would save. It validates nothing.
##
##     godot --headless --path game --script res://tools/save_tables.gd -- PATH...
##
## A .tres file is saved again in place, and so is every one under a folder. A .json file describes
## tables to write, by path: `{"roots/x/hero.tres": {"table": "HeroTable", "rows": [{"atk": 9}]}}`.
## Relative paths start at the folder that the command was given in.

var _failed := false


func _initialize() -> void:
	# The shipped tables may be the very ones that are missing or broken.
	root.get_node("ConfigDB").free()
	var paths := OS.get_cmdline_user_args()
	if paths.is_empty():
		_fail("save_tables", "name .tres files, folders or .json files after --")
	for path: String in paths:
		_save_path(_absolute(path))
	quit(1 if _failed else 0)


func _absolute(path: String) -> String:
	# The engine has moved into the project by now; the shell's folder survives only in PWD.
	return path if path.is_absolute_path() else OS.get_environment("PWD").path_join(path)


func _save_path(path: String) -> void:
	if DirAccess.dir_exists_absolute(path):
		for entry: String in ResourceLoader.list_directory(path):
			if entry.ends_with("/") or entry.ends_with(".tres"):
				_save_path(path.path_join(entry))
	elif not FileAccess.file_exists(path):
		_fail(path, "there is no such file or folder")
	elif path.ends_with(".json"):
		_save_described(path)
	else:
		var table := ResourceLoader.load(path) as DataTable
		if table:
			_save(table, path)
		else:
			_fail(path, "the engine cannot load this as a table")


func _save_described(path: String) -> void:
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(path)) != OK:
		_fail("%s:%d" % [path, json.get_error_line() + 1], json.get_error_message())
	elif json.data is not Dictionary:
		_fail(path, "expected an object with a .tres path for each key")
	else:
		for target: String in json.data:
			var table := _build(json.data[target], "%s: %s" % [path, target])
			if table:
				_save(table, _absolute(target))


func _build(described: Variant, place: String) -> DataTable:
	if described is not Dictionary or described.get("rows") is not Array:
		_fail(place, 'expected an object with "table" and an array "rows"')
		return null
	var table_class := TableColumn.global_class(str(described.get("table")))
	if table_class == null or table_class.get_base_script() != DataTable:
		_fail(place, "%s is no table class; is it imported yet?" % [described.get("table")])
		return null
	var spec := TableSpec.new(table_class)
	var audit := TableAudit.new(spec, [])
	PlainRows.fill(audit, described["rows"].map(_typed_row.bind(spec.columns)))
	for error: Diagnostic in audit.errors:
		_fail(place, error.describe())
	if audit.errors:
		return null
	var table: DataTable = table_class.new()
	table.schema_version = described.get("schema_version", DataTable.SCHEMA_VERSION)
	(table.get(&"rows") as Array).assign(audit.rows)
	# Numbered ids keep a table's diff small and tell which row a line belongs to.
	for index: int in audit.rows.size():
		(audit.rows[index] as Resource).resource_scene_unique_id = "Row_%d" % index
	return table


func _typed_row(row: Variant, columns: Array[TableColumn]) -> Variant:
	if row is Dictionary:
		for column: TableColumn in columns:
			if column.name in row:
				row[column.name] = _typed_value(row[column.name], column)
	return row


## JSON has only floats, and people would rather write an enum's name than its number.
func _typed_value(value: Variant, column: TableColumn) -> Variant:
	if value is Array:
		return value.map(_typed_value.bind(column))
	if value is float and column.type == TYPE_INT and value == int(value):
		return int(value)
	if value is String:
		return column.members.get(value, value)
	return _typed_row(value, column.columns)


func _save(table: DataTable, path: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var outcome := ResourceSaver.save(table, path)
	if outcome == OK:
		print("saved ", path)
	else:
		_fail(path, error_string(outcome))


func _fail(place: String, cause: String) -> void:
	printerr("%s: %s" % [place, cause])
	_failed = true
