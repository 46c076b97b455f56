class_name TableCatalog
extends RefCounted
## Holds one game's closed list of tables, which a script gives from `static func tables()`.
##
## The script may name the folder of the shipped tables as `const ROOT`. Otherwise it is its own.

const NAMES: Array[String] = ["tables", "inn", "duel", "supports"]

var name: String
var shipped_root: String
var specs: Dictionary[String, TableSpec] = {}
## A load reads these tables. A limited load ignores every other file in the root.
var wanted: Array[TableSpec] = []
var is_limited: bool


## Takes one of NAMES, or a script's path. Returns null if there is no such catalog, which ends the
## game.
static func find(catalog_name: String, only: PackedStringArray = []) -> TableCatalog:
	var listing := _load_listing(catalog_name)
	if listing == null:
		return null
	var catalog := TableCatalog.new()
	catalog.name = catalog_name
	catalog.shipped_root = listing.get_script_constant_map().get(
		&"ROOT", catalog_name.get_base_dir()
	)
	catalog.is_limited = not only.is_empty()
	var fault := catalog.declare(listing.call(&"tables"))
	if fault:
		Fatal.die("bad_catalog", 'the catalog "%s" %s' % [catalog_name, fault])
		return null
	for table_name: String in only:
		if catalog.spec(table_name) == null:
			return null
	for declared: TableSpec in catalog.specs.values():
		if only.is_empty() or declared.name in only:
			catalog.wanted.append(declared)
	return catalog


## Returns null if the name is unknown, which ends the game.
func spec(table_name: String) -> TableSpec:
	if table_name not in specs:
		Fatal.die("unknown_table", 'the catalog "%s" has no table "%s"' % [name, table_name])
	return specs.get(table_name)


## Adds these tables. Returns a mistake that would leave some data unchecked, or "" without one.
func declare(table_classes: Array) -> String:
	if table_classes.is_empty() or not table_classes.all(TableSpec.is_table):
		return "must list DataTable classes, each with a class_name, a FILE and typed rows"
	var taken := []
	for table_class: Script in table_classes:
		var declared := TableSpec.new(table_class)
		if declared.name in taken or declared.file in taken:
			return "lists %s or %s twice" % [declared.name, declared.file]
		if not declared.key.all(declared.has_column):
			return (
				"gives %s the key %s, which is not among its columns"
				% [declared.name, declared.key]
			)
		taken.append_array([declared.name, declared.file])
		specs[declared.name] = declared
	return _reference_fault()


static func _load_listing(catalog_name: String) -> Script:
	var path := (
		"res://data/schemas/%s/catalog.gd" % catalog_name if catalog_name in NAMES else catalog_name
	)
	var listing := (
		load(path) as Script if path.get_extension() and ResourceLoader.exists(path) else null
	)
	if listing and listing.has_method(&"tables"):
		return listing
	var message := '"%s" is not one of %s, nor a script with a static func tables()'
	Fatal.die("unknown_catalog", message % [catalog_name, ", ".join(NAMES)])
	return null


func _reference_fault() -> String:
	for declared: TableSpec in specs.values():
		var columns := declared.columns.duplicate()
		while columns:
			var column: TableColumn = columns.pop_back()
			columns.append_array(column.columns)
			if (
				column.references
				and not (column.references in specs and specs[column.references].key)
			):
				var names := [column.references, declared.name, column.name]
				return "has no table %s with a key, for %s.%s" % names
	return ""
