class_name TableSet
extends RefCounted
## Holds the tables of one root, with every error found in them.
## It never changes, so it can be shared.

var catalog: TableCatalog
var root: String
var rows: Dictionary[Script, Array] = {}
var errors: Array[Diagnostic] = []

var _indexes: Dictionary[Script, Dictionary] = {}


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
	_check_not_empty(audits[spec.name])
	changed.rows[spec.table_class] = []
	changed._validate(audits, [audits[spec.name]])
	return changed


func spec_of(table: Script) -> TableSpec:
	return catalog.specs[table.get_global_name()]


## Returns the table's rows by key.
func index(table: Script) -> Dictionary:
	if table not in _indexes:
		var columns := spec_of(table).unique_columns
		_indexes[table] = {}
		for row: Resource in rows[table]:
			_indexes[table][TableSpec.key_of(row, columns)] = row
	return _indexes[table]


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
	var version := (loaded as DataTable).schema_version
	if version < 1 or version > DataTable.SCHEMA_VERSION:
		var message := "%d is outside 1..%d" % [version, DataTable.SCHEMA_VERSION]
		table.error("schema_version", whole, "schema_version", message)
	table.rows = loaded.get(&"rows")
	_check_not_empty(table)


static func _check_not_empty(table: TableAudit) -> void:
	if not (table.rows or table.errors or table.spec.may_be_empty):
		table.error("empty_table", Diagnostic.WHOLE_TABLE, "", "the table has no rows")


func _open_audits() -> Dictionary[String, TableAudit]:
	var audits: Dictionary[String, TableAudit] = {}
	for spec: TableSpec in catalog.specs.values():
		TableAudit.new(spec, rows.get(spec.table_class, []), audits)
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
