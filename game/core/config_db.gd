class_name ConfigDatabase
extends Node
## Loads, validates and serves a catalog's tables. It is the one way to read a gameplay number.
##
## This is the autoload ConfigDB. Tests make their own with new(). A table is named by its class:
## `var hero: HeroRow = ConfigDB.single(HeroTable)`. Rows are shared, so never write to one.

## This is emitted once for each successful [method reload].
signal config_reloaded
signal lookup_rounded(warning: Diagnostic)

const SHIPPED_ROOTS := "res://data"

var _catalog_name: String
var _only: PackedStringArray
var _debug: bool
var _cache: Variant
var _committed: TableSet
# Reads see these, which are the committed tables with any overrides laid over them.
var _tables: TableSet
var _history: Array[Dictionary] = []
var _gated := false
var _diagnostics: Array[Diagnostic] = []
var _warned: Dictionary[Array, bool] = {}


## `only` limits loads to the tables it names. Instances that are given the same dictionary as
## `cache` read each root only once between them, except on [method reload].
func _init(
	catalog_name: String = "tables",
	only: PackedStringArray = [],
	debug: bool = OS.is_debug_build(),
	cache: Variant = null
) -> void:
	_catalog_name = catalog_name
	_only = only
	_debug = debug
	_cache = cache


func _ready() -> void:
	_catalog_name = option("catalog", _catalog_name)
	if _debug:
		_only = option("tables", ",".join(_only)).split(",", false)
	lookup_rounded.connect(func(warning: Diagnostic) -> void: push_warning(warning.describe()))
	boot(SHIPPED_ROOTS.path_join(_catalog_name), option("data-root", ""))


## Returns the last `--name=value` after `--` on the command line.
static func option(option_name: String, otherwise: String) -> String:
	var prefix := "--%s=" % option_name
	var value := otherwise
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with(prefix):
			value = argument.trim_prefix(prefix)
	return value


## Loads the shipped tables or dies. Only a debug build takes `data_root` in their place.
func boot(shipped_root: String, data_root: String = "") -> void:
	load_tables(data_root if _debug and data_root else shipped_root)


## Loads every table or none.
## An error keeps the old tables, and ends the game unless `collect_only` is set.
func load_tables(root: String, collect_only: bool = false) -> Array[Diagnostic]:
	var cache: Dictionary = {} if _cache == null else _cache
	var cache_key := [_catalog_name, _only, root]
	if cache_key not in cache:
		var from_catalog := catalog()
		if from_catalog == null:
			return []
		cache[cache_key] = TableSet.read(from_catalog, root)
	var tables: TableSet = cache[cache_key]
	if not _commit(tables) and not collect_only:
		for error: Diagnostic in tables.errors:
			Fatal.die(error.category, error.describe())
	return tables.errors.duplicate()


## Reads the current root again.
## Returns "not_debug", "gated", "invalid" (the old tables stay) or "ok".
func reload() -> String:
	if not _debug:
		return "not_debug"
	if _gated:
		return "gated"
	if not _loaded_or_die() or not _commit(TableSet.read(_tables.catalog, _tables.root)):
		return "invalid"
	config_reloaded.emit()
	return "ok"


## A battle closes the gate while it lasts. Refused reloads are not queued.
func set_reload_gate(gated: bool) -> void:
	_gated = gated


func catalog() -> TableCatalog:
	return _tables.catalog if _tables else TableCatalog.find(_catalog_name, _only)


## Returns the rows by table of each successful load, oldest first, for a system that pins old
## content.
func history() -> Array[Dictionary]:
	return _history.duplicate()


## Returns a read-only array of the table's rows.
func rows(table: Script) -> Array:
	return _tables.rows[table] if _loaded_or_die(table) else []


## Returns the row of a singleton table.
func single(table: Script) -> Resource:
	return _tables.rows[table][0] if _loaded_or_die(table) else null


## Returns the row with this key (an array, if the key has several columns), or null.
func find(table: Script, key: Variant) -> Resource:
	return _tables.index(table).get(key) if _loaded_or_die(table) else null


## Returns the first row of a progress table that is not below the request, or else its last.
func resolve(table: Script, level: int, depth: int, entity: String = "") -> ProgressRow:
	if not _loaded_or_die(table):
		return null
	var spec := _tables.spec_of(table)
	var found := ProgressLookup.resolve(spec, _tables.rows[table], level, depth, entity)
	if found == null:
		return null
	var row: ProgressRow = _tables.rows[table][found.index]
	if found.missing and [table, found.missing, found.index] not in _warned:
		_warned[[table, found.missing, found.index]] = true
		var places := [level, depth, row.level_index, row.node_depth]
		var message := "no row at (%d, %d), so using (%d, %d)" % places
		var warning := Diagnostic.new(
			"inexact_lookup", spec.name, found.index, found.missing, message
		)
		_diagnostics.append(warning)
		lookup_rounded.emit(warning)
	return row


## Returns the errors that the table would have with these plain dictionaries as its rows.
func validate_rows(table: Script, plain_rows: Array) -> Array[Diagnostic]:
	if not _loaded_or_die():
		return []
	var spec := _tables.spec_of(table)
	var errors := _tables.with_rows(spec, plain_rows).errors
	return errors.filter(func(error: Diagnostic) -> bool: return error.table == spec.name)


## Changes what one field of a singleton table reads as, until the next load. No file is written.
## Returns "not_debug", "not_singleton", "invalid" or "ok".
func set_override(table: Script, field: String, value: Variant) -> String:
	if not _debug:
		return "not_debug"
	if not _loaded_or_die(table):
		return "invalid"
	var spec := _tables.spec_of(table)
	if not spec.singleton:
		return "not_singleton"
	var plain := PlainRows.to_plain(single(table), spec.columns)
	plain[field] = value
	var changed := _tables.with_rows(spec, [plain])
	if changed.errors:
		_diagnostics.append_array(changed.errors)
		return "invalid"
	_tables = changed
	return "ok"


func clear_overrides() -> void:
	_tables = _committed


## Notes why a system refused a call. Only a debug build keeps the note.
func diagnose(code: String, message: String = "") -> void:
	if _debug:
		_diagnostics.append(Diagnostic.new(code, "", Diagnostic.WHOLE_TABLE, "", message))


## Returns the errors, warnings and notes since the last successful load or reset, oldest first.
func diagnostics() -> Array[Diagnostic]:
	return _diagnostics.duplicate()


func reset_diagnostics() -> void:
	_diagnostics.clear()
	_warned.clear()


func _commit(tables: TableSet) -> bool:
	if tables.errors:
		_diagnostics.append_array(tables.errors)
		return false
	_committed = tables
	_tables = tables
	_history.append(tables.rows)
	reset_diagnostics()
	return true


func _loaded_or_die(table: Script = null) -> bool:
	if _tables and (table == null or table in _tables.rows):
		return true
	# A boot that failed has given its reasons already.
	if not Fatal.dying:
		var subject := table.get_global_name() if table else &"the catalog"
		Fatal.die("not_loaded", "%s has not been loaded" % subject)
	return false
