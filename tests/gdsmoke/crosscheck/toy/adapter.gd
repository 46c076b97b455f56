extends RefCounted


func create(object_name: String, _data_root: String) -> Object:
	return preload("toy.gd").new() if object_name == "toy" else null
