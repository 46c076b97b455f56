# gdlint: disable=max-public-methods
class_name ConfigDatabase
extends Node
## Loads, validates and serves a catalog's tables. It is the one way to read a gameplay number.
##
## The autoload ConfigDB is one, and tests make their own with new(). A table is named by its class:
## `var hero: HeroRow = ConfigDB.single(HeroTable)`. Each is also a property named after its file.
## Every read gives copies, so writing to a row changes nothing for anybody else.

## This is emitted once for each successful [method reload].
signal config_reloaded
signal lookup_rounded(warning: Diagnostic)

const SHIPPED_ROOTS := "res://data"

var _catalog_name: String
var _catalog: TableCatalog
var _only: PackedStringArray
var _debug: bool
var _cache: Variant
var _committed: TableSet
# Reads see these, which are the committed tables with any overrides laid over them.
var _tables: TableSet
var _history: Array[TableSet] = []
var _generation := 0
var _gated := false
var _log := DiagnosticLog.new()
var _warned: Dictionary[Array, bool] = {}


## The catalog is one of TableCatalog.NAMES, or the path of a script that lists a game's own tables.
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


## Loading this early lets every later node read the tables, and lets bad ones stop those nodes.
func _enter_tree() -> void:
	if is_node_ready():
		return
	_catalog = null
	_catalog_name = catalog_option(_catalog_name, _debug)
	if _debug:
		_only = option("tables", ",".join(_only)).split(",", false)
	var from_catalog := catalog()
	if from_catalog:
		boot(from_catalog.shipped_root, option("data-root", ""))
	var root := get_tree().root
	if Fatal.dying and get_parent() == root and not root.is_node_ready():
		Fatal.stop_scripts(self)


func _ready() -> void:
	if _debug and _tables and "--watch-tables" in OS.get_cmdline_user_args():
		add_child(TableWatcher.new(self))


func _get(property: StringName) -> Variant:
	if _tables:
		for spec: TableSpec in _tables.catalog.specs.values():
			if spec.file == property + ".tres":
				return single(spec.table_class) if spec.singleton else rows(spec.table_class)
	return null


## Returns the last `--name=value` after `--` on the command line.
static func option(option_name: String, otherwise: String) -> String:
	var prefix := "--%s=" % option_name
	var value := otherwise
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with(prefix):
			value = argument.trim_prefix(prefix)
	return value


## Returns `--catalog`. A release build ignores a script's path, which could lead to any tables.
static func catalog_option(otherwise: String, debug: bool) -> String:
	var asked := option("catalog", otherwise)
	return asked if debug or not asked.get_extension() else otherwise


## Loads the shipped tables or dies. Only a debug build takes `other_root` in their place.
func boot(shipped_root: String, other_root: String = "") -> void:
	load_tables(other_root if _debug and other_root else shipped_root)


## Loads every table or none.
## An error keeps the old tables, and ends the game unless `collect_only` is set.
## That is the test channel, which a release build lacks: there it loads nothing, and errors still
## kill.
func load_tables(root: String, collect_only: bool = false) -> Array[Diagnostic]:
	var tables := _read(root)
	if tables == null:
		return []
	if collect_only and not _debug:
		_die_of_errors(tables)
		var message := "only a debug build loads through the test channel"
		return [Diagnostic.new("not_debug", "", Diagnostic.WHOLE_TABLE, "", message)]
	if not _commit(tables) and not collect_only:
		_die_of_errors(tables)
	return tables.errors.duplicate()


## Reads the current root again.
## Returns "not_debug", "gated", "invalid" (the old tables stay) or "ok".
func reload() -> String:
	if not _debug:
		return "not_debug"
	if _gated:
		return "gated"
	if not _loaded_or_die():
		return "invalid"
	var tables := TableSet.read(_tables.catalog, _tables.root)
	if not _commit(tables):
		_log.show(tables.errors)
		return "invalid"
	config_reloaded.emit()
	return "ok"


## A battle closes the gate while it lasts. Refused reloads are not queued.
func set_reload_gate(gated: bool) -> void:
	_gated = gated


func catalog() -> TableCatalog:
	if _catalog == null:
		_catalog = _tables.catalog if _tables else TableCatalog.find(_catalog_name, _only)
	return _catalog


## Returns the folder that the current tables came from.
func data_root() -> String:
	return _tables.root if _loaded_or_die() else ""


## Returns a number that changes whenever reads may, so that a system can tell its rows are stale.
func generation() -> int:
	return _generation


## Returns the rows by table of each successful load but the first `since`, for a system that pins
## content.
func history(since: int = 0) -> Array[Dictionary]:
	var loads: Array[Dictionary] = []
	for tables: TableSet in _history.slice(since):
		loads.append(_copy_all(tables))
	return loads


## Returns the rows by table in a subfolder of the current root, without serving them.
## The result is empty if there is no such folder, or if it has errors, which join the diagnostics.
func archived(folder: String) -> Dictionary:
	var root := data_root().path_join(folder)
	if not DirAccess.dir_exists_absolute(root):
		return {}
	var tables := _read(root)
	_log.add(tables.errors)
	_log.show(tables.errors)
	return {} if tables.errors else _copy_all(tables)


## Returns a read-only array of the table's rows.
func rows(table: Script) -> Array:
	return _tables.copy_rows(table) if _loaded_or_die(table) else []


## Returns the row of a singleton table.
func single(table: Script) -> Resource:
	return PlainRows.copy(_tables.rows[table][0]) if _loaded_or_die(table) else null


## Returns the row with this key (an array, if the key has several columns), or null.
func find(table: Script, key: Variant) -> Resource:
	var number := _tables.row_number(table, key) if _loaded_or_die(table) else -1
	return PlainRows.copy(_tables.rows[table][number]) if number >= 0 else null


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
		_log.add([warning])
		_log.show([warning])
		lookup_rounded.emit(warning)
	return PlainRows.copy(row)


## Returns the errors that the table would have with these plain dictionaries as its rows.
func validate_rows(table: Script, plain_rows: Array) -> Array[Diagnostic]:
	if not _loaded_or_die():
		return []
	var spec := _tables.spec_of(table)
	var errors := _tables.with_rows(spec, plain_rows).errors
	return errors.filter(func(error: Diagnostic) -> bool: return error.table == spec.name)


## Changes what one field of the row with that key reads as, until the next load.
## A singleton needs no key. No file is written.
## Returns "not_debug", "not_singleton", "unknown_row", "invalid" or "ok".
func set_override(table: Script, field: String, value: Variant, key: Variant = null) -> String:
	if not _debug or not _loaded_or_die(table):
		return "invalid" if _debug else "not_debug"
	var spec := _tables.spec_of(table)
	if key == null and not spec.singleton:
		return "not_singleton"
	var number := 0 if key == null else _tables.row_number(table, key)
	if number < 0:
		return "unknown_row"
	var edited := [] + _tables.rows[table]
	edited[number] = PlainRows.with_field(edited[number], field, value)
	var changed := _tables.with_rows(spec, edited)
	if changed.errors:
		_log.add(changed.errors)
		_log.show(changed.errors)
		return "invalid"
	_serve(changed)
	return "ok"


func clear_overrides() -> void:
	_serve(_committed)


## Notes why a system refused a call, and warns of it once. Only a debug build does either.
func diagnose(code: String, message: String = "") -> void:
	if _debug:
		var note := Diagnostic.new(code, "", Diagnostic.WHOLE_TABLE, "", message)
		_log.add([note])
		_log.show_once(note)


## Replaces push_warning as the way in which warnings are shown. `Callable()` shows them nowhere.
func send_warnings_to(warn: Callable) -> void:
	_log.warn = warn


## Returns the latest errors, warnings and notes since a successful load or reset, oldest first.
func diagnostics() -> Array[Diagnostic]:
	return _log.entries.duplicate()


func reset_diagnostics() -> void:
	_log.clear()
	_warned.clear()


## Returns null if the catalog is unusable. Finding it is slow, so the cache is asked first.
func _read(root: String) -> TableSet:
	var cache: Dictionary = {} if _cache == null else _cache
	var cache_key := [_catalog_name, _only, root]
	if cache_key not in cache and catalog() != null:
		cache[cache_key] = TableSet.read(catalog(), root)
	return cache.get(cache_key)


func _copy_all(tables: TableSet) -> Dictionary:
	var copies := {}
	for table: Script in tables.rows:
		copies[table] = tables.copy_rows(table)
	return copies


func _commit(tables: TableSet) -> bool:
	if tables.errors:
		_log.add(tables.errors)
		return false
	_committed = tables
	_serve(tables)
	_history.append(tables)
	reset_diagnostics()
	return true


func _serve(tables: TableSet) -> void:
	_tables = tables
	_generation += 1


func _die_of_errors(tables: TableSet) -> void:
	for error: Diagnostic in tables.errors:
		Fatal.die(error.category, error.describe())


func _loaded_or_die(table: Script = null) -> bool:
	if _tables and (table == null or table in _tables.rows):
		return true
	# A boot that failed has given its reasons already.
	if not Fatal.dying:
		var subject := table.get_global_name() if table else &"the catalog"
		Fatal.die("not_loaded", "%s has not been loaded" % subject)
	return false
