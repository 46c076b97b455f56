extends SmokeSuite
## Checks ConfigDB on another game's catalog, which is in smoke/shop/.

const SHOP := "res://smoke/shop"
const CATALOG := SHOP + "/catalog.gd"
const BUILT_IN_SCRIPT := """[sub_resource type="GDScript" id="own"]
script/source = "extends ShopPotionRow"

[sub_resource type="Resource" id="tonic"]
script = SubResource("own")"""

var _text := FileAccess.get_file_as_string(SHOP + "/potions.tres")
var _folder := DirAccess.create_temp("shop")


func checks() -> Dictionary[String, Callable]:
	return {
		"own.load": _the_tables_load_read_and_take_overrides,
		"own.faults": _only_table_classes_make_a_catalog,
		"own.text": _the_text_is_held_against_each_rows_own_script,
		"own.binary": _a_table_without_text_is_judged_by_its_values,
		"own.boot": _a_release_boots_once_on_the_catalog_that_it_ships,
	}


func _the_tables_load_read_and_take_overrides() -> void:
	var config := ConfigDatabase.new(CATALOG)
	config.send_warnings_to(Callable())
	config.load_tables(SHOP)
	equal(config.get(&"potions")[1].charges, 3, "the elixir's own field")
	equal(config.set_override(ShopPotionTable, "price", 80, "elixir"), "ok", "the override")
	var elixir := config.find(ShopPotionTable, "elixir")
	equal([elixir.get(&"price"), elixir.get(&"charges")], [80, 3], "the overridden elixir")
	equal(config.set_override(ShopPotionTable, "size", 2, &"tonic"), "invalid", "a third size")
	var tonic := PlainRows.to_plain(
		config.find(ShopPotionTable, "tonic"), TableColumn.of_row(ShopPotionRow)
	)
	equal(tonic.potion_id, "tonic", "a StringName as a plain value")
	var watcher := TableWatcher.new(config)
	equal(watcher.poll(), "unchanged", "a poll")
	equal(config.load_tables(SHOP + "/absent", true)[0].category, "file_missing", "an absent root")
	watcher.free()
	config.free()


func _only_table_classes_make_a_catalog() -> void:
	for listed: Script in [load(CATALOG), ShopPotionRow]:
		that(TableCatalog.new().declare([listed]) != "", listed.resource_path + " is refused")


func _the_text_is_held_against_each_rows_own_script() -> void:
	var row_script := 'path="res://smoke/shop/shop_potion_row.gd"'
	var uid := ResourceUID.id_to_text(ResourceLoader.get_resource_uid(SHOP + "/shop_potion_row.gd"))
	var tonic := '[sub_resource type="Resource" id="tonic"]\nscript = ExtResource("2")'
	var rows := '[SubResource("tonic"), ExtResource("3")]'
	equal(_blamed(row_script, 'uid="%s" path="res://moved.gd"' % uid), [], "a moved script")
	equal(_blamed(tonic, BUILT_IN_SCRIPT), [], "a script that is built in")
	equal(_blamed("price = -5", "charges = 3"), [[0, "charges"]], "a subclass's field")
	equal(_blamed("price = -5", 'price = ExtResource("3")'), [[0, "price"]], "a row for a number")
	equal(_blamed(rows, "5"), [[-1, "rows"]], "a number for the rows")


## An export holds a binary copy behind a .remap file, so any text beside that is not the table.
func _a_table_without_text_is_judged_by_its_values() -> void:
	var table: ShopPotionTable = load(SHOP + "/potions.tres").duplicate_deep()
	var binary := _folder.get_current_dir().path_join("exported.res")
	_write("potions.tres.remap", '[remap]\npath="%s"\n' % binary)
	ResourceSaver.save(table, binary)
	equal(_blamed("price", "prise"), [], "the errors of sound values")
	table.rows[0].price = 100
	ResourceSaver.save(table, binary)
	equal(_blamed("price", "prise"), [[0, "price"]], "the errors of a value out of range")


func _a_release_boots_once_on_the_catalog_that_it_ships() -> void:
	var root := (Engine.get_main_loop() as SceneTree).root
	var config := ConfigDatabase.new("tables", [], false)
	for entry: int in 2:
		root.add_child(config)
		root.remove_child(config)
	equal([config.catalog().name, config.history().size()], ["tables", 1], "the catalog and loads")
	equal(config.get(&"hero").atk, 12, "the hero's attack")
	config.free()


func _blamed(old: String, new_text: String) -> Array:
	that(old in _text, "the table has " + old)
	_write("potions.tres", _text.replace(old, new_text))
	var errors := TableSet.read(TableCatalog.find(CATALOG), _folder.get_current_dir()).errors
	return errors.map(func(it: Diagnostic) -> Array: return [it.row, it.field])


func _write(file: String, text: String) -> void:
	FileAccess.open(_folder.get_current_dir().path_join(file), FileAccess.WRITE).store_string(text)
