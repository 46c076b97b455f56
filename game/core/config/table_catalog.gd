class_name TableCatalog
extends RefCounted
## Holds one game's closed list of tables. Each list is listed in data/schemas/NAME/catalog.gd.

const NAMES: Array[String] = ["tables", "inn", "duel", "supports"]

var name: String
var specs: Dictionary[String, TableSpec] = {}
## A load reads these tables. A limited load ignores every other file in the root.
var wanted: Array[TableSpec] = []
var is_limited: bool


## Returns null if the name is unknown, which ends the game.
static func find(catalog_name: String, only: PackedStringArray = []) -> TableCatalog:
	if catalog_name not in NAMES:
		Fatal.die("unknown_catalog", '"%s" is not one of %s' % [catalog_name, ", ".join(NAMES)])
		return null
	var catalog := TableCatalog.new()
	catalog.name = catalog_name
	catalog.is_limited = not only.is_empty()
	for table_class: Script in load("res://data/schemas/%s/catalog.gd" % catalog_name).tables():
		var declared := TableSpec.new(table_class)
		catalog.specs[declared.name] = declared
		if only.is_empty() or declared.name in only:
			catalog.wanted.append(declared)
	for table_name: String in only:
		if catalog.spec(table_name) == null:
			return null
	return catalog


## Returns null if the name is unknown, which ends the game.
func spec(table_name: String) -> TableSpec:
	if table_name not in specs:
		Fatal.die("unknown_table", 'the catalog "%s" has no table "%s"' % [name, table_name])
	return specs.get(table_name)
