extends RefCounted


func create(object_name: String, _data_root: String) -> Object:
	if object_name == "statics":
		return preload("adapter.gd")
	return preload("toy.gd").new() if object_name == "toy" else null


static func twice(number: int) -> int:
	return 2 * number
