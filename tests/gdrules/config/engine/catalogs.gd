extends SceneTree
## Reads the catalog that --catalog names, and then tries the faulty ones beside it.


func _process(_delta: float) -> bool:
	var path := ConfigDatabase.option("catalog", "")
	var own := ConfigDatabase.new(path)
	own.load_tables(path.get_base_dir())
	prints("HERO", root.get_node("ConfigDB").hero.atk, own.get(&"hero").atk)
	own.free()
	for faulty: String in ["twice.gd", "row.gd", "dangling.gd", "absent.gd"]:
		TableCatalog.find(path.get_base_dir().path_join(faulty))
	return true
