class_name TableSet
extends RefCounted
## Holds the tables of one root, with every error found in them.
## It never changes, so it can be shared: ConfigDB hands out only copies of its rows.

var catalog: TableCatalog
var root: String
var rows: Dictionary[Script, Array] = {}
var errors: Array[Diagnostic] = []

var _row_numbers: Dictionary[Script, Dictionary] = {}


static func read(from_catalog: TableCatalog, folder: String) -> TableSet:
	var tables := TableSet.new()
	tables.catalog = from_catalog
	tables.root = folder
	var audits := tables._open_audits()
	for spec: TableSpec in from_catalog.wanted:
		_read_file(audits[spec.name], folder.path_join(spec.file))
	tables._validate(audits, audits.values())
	if not from_catalog.is_limited:
		tables._check_closed_list()
	return tables


## Returns the same tables with other rows in one of them, validated anew.
func with_rows(spec: TableSpec, plain_rows: Array) -> TableSet:
	var changed := TableSet.new()
	changed.catalog = catalog
	changed.root = root
	changed.rows = rows.duplicate()
	var audits := changed._open_audits()
	PlainRows.fill(audits[spec.name], plain_rows)
	TableChecks.check_not_empty(audits[spec.name])
	changed.rows[spec.table_class] = []
	changed._validate(audits, [audits[spec.name]])
	return changed


func spec_of(table: Script) -> TableSpec:
	return catalog.specs[table.get_global_name()]


## Returns the number of the row with this key, or -1. In a table without a key, that is the key.
func row_number(table: Script, key: Variant) -> int:
	if table not in _row_numbers:
		var columns := spec_of(table).unique_columns
		_row_numbers[table] = {}
		for number: int in rows[table].size():
			var row: Resource = rows[table][number]
			_row_numbers[table][TableSpec.key_of(row, columns) if columns else number] = number
	return _row_numbers[table].get(key, -1)


## Returns copies of a table's rows, in a read-only array that is typed for them.
func copy_rows(table: Script) -> Array:
	var copies := Array(
		rows[table].map(PlainRows.copy), TYPE_OBJECT, &"Resource", spec_of(table).row_class
	)
	copies.make_read_only()
	return copies


static func _read_file(table: TableAudit, path: String) -> void:
	var whole := Diagnostic.WHOLE_TABLE
	if not ResourceLoader.exists(path):
		table.error("file_missing", whole, "", "there is no " + path)
		return
	# Any other mode serves stale rows after an edit.
	var loaded := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE_DEEP)
	if loaded == null:
		table.error("parse_error", whole, "", "the engine cannot load " + path)
		return
	if not is_instance_of(loaded, table.spec.table_class):
		table.error("type_mismatch", whole, "", "%s holds another kind of resource" % path)
		return
	var written := WrittenResource.read(path)
	if written:
		PlainRows.fill_written(table, written)
	_check_version(table, (loaded as DataTable).schema_version)
	# The game gets the engine's own rows, so that it reads the same with and without the text.
	if written == null or table.errors.is_empty():
		table.rows = loaded.get(&"rows")
	TableChecks.check_not_empty(table)


static func _check_version(table: TableAudit, version: int) -> void:
	# After a mistake in the table's own fields, the version may not be the one that was meant.
	if table.errors.any(func(it: Diagnostic) -> bool: return it.row == Diagnostic.WHOLE_TABLE):
		return
	if version < 1 or version > DataTable.SCHEMA_VERSION:
		var message := "%d is outside 1..%d" % [version, DataTable.SCHEMA_VERSION]
		table.error("schema_version", Diagnostic.WHOLE_TABLE, "schema_version", message)


func _open_audits() -> Dictionary[String, TableAudit]:
	var audits: Dictionary[String, TableAudit] = {}
	for spec: TableSpec in catalog.specs.values():
		audits[spec.name] = TableAudit.new(spec, rows.get(spec.table_class, []), audits)
	return audits


func _validate(audits: Dictionary[String, TableAudit], fresh: Array[TableAudit]) -> void:
	errors = TableChecks.run(audits.values(), fresh)
	for table: TableAudit in audits.values():
		if table.spec in catalog.wanted or table.spec.table_class in rows:
			table.rows.make_read_only()
			rows[table.spec.table_class] = table.rows
	audits.clear()


func _check_closed_list() -> void:
	if not DirAccess.dir_exists_absolute(root):
		return
	var listed := catalog.wanted.map(func(spec: TableSpec) -> String: return spec.file)
	for file: String in ResourceLoader.list_directory(root):
		if file.ends_with(".tres") and file not in listed:
			var message := 'the catalog "%s" has no such table' % catalog.name
			errors.append(
				Diagnostic.new("unlisted_file", file, Diagnostic.WHOLE_TABLE, "", message)
			)
	errors.sort_custom(Diagnostic.precedes)
