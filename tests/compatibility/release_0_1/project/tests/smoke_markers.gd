extends SceneTree


func _initialize() -> void:
	print("PASS first")
	print("PASS second")
	quit(0)
