extends RefCounted


func create(object_name: String, _data_root: String) -> Object:
	var paths: Dictionary = {"door": "res://door.gd", "Ledger": "res://shelf.gd"}
	return load(paths[object_name]).new() if object_name in paths else null


func teardown() -> void:
	Engine.get_main_loop().root.get_node("Ledger").teardowns += 1
