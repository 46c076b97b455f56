extends RefCounted


func create(object_name: String, _data_root: String) -> Object:
	return preload("res://wallet.gd").new() if object_name == "wallet" else null
