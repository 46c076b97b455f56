# gdlint: disable=max-public-methods
extends RefCounted
## Provides the object `config`, a ConfigDB that takes table names and answers in plain values.

var _db: ConfigDatabase
# This object frees only what renew() has made.
var _own_db: ConfigDatabase
var _notifications := 0
var _copy: DirAccess
var _watcher: TableWatcher
var _warnings: Array[String] = []


func _init(db: ConfigDatabase) -> void:
	_use(db)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for made: Node in [_own_db, _watcher]:
			if made:
				made.free()


static func create(services: SmokeServices) -> Object:
	return new(services.config())


## Goes on with a ConfigDB of its own that has loaded nothing.
func renew(debug: bool) -> void:
	if _own_db:
		_own_db.free()
	_own_db = SmokeServices.new_config(debug)
	_use(_own_db)


func boot(shipped_root: String, data_root: String) -> void:
	_db.boot(shipped_root, data_root)


func load_tables(root: String, collect_only: bool = false) -> Array:
	return _db.load_tables(root, collect_only).map(_plain_diagnostic)


## Makes this case's private copy of a root equal to `root`, less some files, as an edit would.
func write_copy(root: String, without: Array[String] = []) -> void:
	if _copy == null:
		_copy = DirAccess.create_temp("config_root")
	for file: String in _copy.get_files():
		_copy.remove(file)
	for file: String in DirAccess.get_files_at(root):
		if file not in without:
			DirAccess.copy_absolute(root.path_join(file), _copy.get_current_dir().path_join(file))


## Loads the private copy through the test channel.
func load_copy() -> Array:
	var root := _copy.get_current_dir()
	var errors := load_tables(root, true)
	SmokeServices.table_cache.erase([SmokeServices.catalog, SmokeServices.only, root])
	return errors


## Returns the errors of a table whose file holds this text. No table is replaced.
func validate_text(table: String, text: String) -> Array:
	var alone := TableCatalog.find(SmokeServices.catalog, [table])
	if alone == null:
		return []
	var folder := DirAccess.create_temp("config_text")
	var path := folder.get_current_dir().path_join(alone.spec(table).file)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return TableSet.read(alone, folder.get_current_dir()).errors.map(_plain_diagnostic)


## Starts to watch the files of the current root.
func watch() -> void:
	if _watcher:
		_watcher.free()
	_watcher = TableWatcher.new(_db)


func poll() -> String:
	return _watcher.poll() if _watcher else "not_watching"


func generation() -> int:
	return _db.generation()


## Returns the category of each warning that has been shown.
func warnings() -> Array:
	return _warnings.map(func(text: String) -> String: return text.get_slice(":", 0))


func reload() -> String:
	return _db.reload()


func set_reload_gate(gated: bool) -> void:
	_db.set_reload_gate(gated)


func notifications() -> int:
	return _notifications


func rows(table: String) -> Array:
	var spec := _db.catalog().spec(table)
	return _db.rows(spec.table_class).map(_plain_row.bind(spec)) if spec else []


func single(table: String) -> Variant:
	var spec := _db.catalog().spec(table)
	return _plain_row(_db.single(spec.table_class), spec) if spec else null


func find(table: String, key: Variant) -> Variant:
	var spec := _db.catalog().spec(table)
	return _plain_row(_db.find(spec.table_class, key), spec) if spec else null


func resolve(table: String, level: int, depth: int, entity: String = "") -> Variant:
	var spec := _db.catalog().spec(table)
	return _plain_row(_db.resolve(spec.table_class, level, depth, entity), spec) if spec else null


## Reads a table through the property that is named after its file.
func property(property_name: String) -> Variant:
	var read: Variant = _db.get(property_name)
	var row_class: Script = read.get_typed_script() if read is Array else read.get_script()
	var columns := TableColumn.of_row(row_class)
	return (
		read.map(PlainRows.to_plain.bind(columns))
		if read is Array
		else PlainRows.to_plain(read, columns)
	)


## Writes all over the rows that each way of reading gives, as a careless caller might.
func write_to_rows(table: String) -> void:
	var spec := _db.catalog().spec(table)
	var read: Array = [] + _db.rows(spec.table_class)
	for number: int in read.size():
		var row: Resource = read[number]
		var key: Variant = (
			TableSpec.key_of(row, spec.unique_columns) if spec.unique_columns else number
		)
		read.append(_db.find(spec.table_class, key))
		if spec.is_progress:
			var entity: String = row.get(spec.key[0]) if spec.key else ""
			read.append(_db.resolve(spec.table_class, row.level_index, row.node_depth, entity))
	if spec.singleton:
		read.append(_db.single(spec.table_class))
	read.append_array(_db.history()[-1][spec.table_class])
	for row: Resource in read:
		_wipe(row, spec.columns)


## Returns what a new table's own validate() says of these rows, whose fields must have their types.
func validate_alone(table: String, plain_rows: Array) -> Array:
	var audit := TableAudit.new(_db.catalog().spec(table), [])
	PlainRows.fill(audit, plain_rows)
	var made: DataTable = audit.spec.table_class.new()
	(made.get(&"rows") as Array).assign(audit.rows)
	return made.validate().map(_plain_diagnostic)


func validate_rows(table: String, plain_rows: Array) -> Array:
	var spec := _db.catalog().spec(table)
	return _db.validate_rows(spec.table_class, plain_rows).map(_plain_diagnostic) if spec else []


func set_override(table: String, field: String, value: Variant, key: Variant = null) -> String:
	var spec := _db.catalog().spec(table)
	return _db.set_override(spec.table_class, field, value, key) if spec else ""


func clear_overrides() -> void:
	_db.clear_overrides()


func diagnose(code: String, message: String = "") -> void:
	_db.diagnose(code, message)


## Notes this many different refusals, and returns the codes of the first and last that are kept.
func flood(count: int) -> Array:
	for number: int in count:
		_db.diagnose(str(number))
	var kept := _db.diagnostics()
	return [kept[0].category, kept[-1].category]


func diagnostics() -> Array:
	return _db.diagnostics().map(_plain_diagnostic)


func reset_diagnostics() -> void:
	_db.reset_diagnostics()


func schema_version() -> int:
	return DataTable.SCHEMA_VERSION


func tables() -> Array:
	return _db.catalog().specs.keys()


## Returns whether these tables would make a catalog by themselves.
func make_a_catalog(names: Array) -> bool:
	var classes := names.map(
		func(table: String) -> Script: return _db.catalog().spec(table).table_class
	)
	return TableCatalog.new().declare(classes).is_empty()


func schema(table: String) -> Dictionary:
	var spec := _db.catalog().spec(table)
	if spec == null:
		return {}
	return {
		"file": spec.file,
		"key": spec.unique_columns.duplicate(),
		"singleton": spec.singleton,
		"may_be_empty": spec.may_be_empty,
		"default_version": spec.blank.schema_version,
		"columns": _describe_columns(spec.columns),
	}


func _use(db: ConfigDatabase) -> void:
	_db = db
	_db.config_reloaded.connect(_count_notification)
	_db.send_warnings_to(_keep_warning)


func _keep_warning(text: String) -> void:
	_warnings.append(text)


func _count_notification() -> void:
	_notifications += 1


static func _wipe(row: Resource, columns: Array[TableColumn]) -> void:
	for column: TableColumn in columns:
		var value: Variant = row.get(column.name)
		for inner: Variant in value if column.is_array else [value]:
			if inner is Resource:
				_wipe(inner, column.columns)
		if column.is_array:
			value.clear()
		else:
			row.set(column.name, column.default)


static func _plain_row(row: Resource, spec: TableSpec) -> Variant:
	if row == null:
		return null
	return PlainRows.to_plain(row, spec.columns)


static func _plain_diagnostic(entry: Diagnostic) -> Dictionary:
	return {
		"category": entry.category, "table": entry.table, "row": entry.row, "field": entry.field
	}


static func _finite_or_null(bound: float) -> Variant:
	if is_finite(bound):
		return bound
	return null


static func _describe_columns(columns: Array[TableColumn]) -> Dictionary:
	var described := {}
	for column: TableColumn in columns:
		# The engine respells an enum's names for the inspector, which loses their underscores.
		var members := {}
		for member: String in column.members:
			members[member.replace("_", "")] = column.members[member]
		described[column.name] = {
			"type": type_string(column.type),
			"array": column.is_array,
			"default": PlainRows.plain_value(column.default, column),
			"range": [column.low, column.high].map(_finite_or_null),
			"enum": members,
			"references": column.references,
			"required": column.required,
			"distinct": column.distinct,
			"columns": _describe_columns(column.columns),
		}
	return described
