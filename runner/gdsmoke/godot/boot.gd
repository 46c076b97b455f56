extends SceneTree
## Starts a scene as the engine would, for a boot check whose frames are counted.


func _initialize() -> void:
	var path := OS.get_environment("GDSMOKE_SCENE")
	var scene := load(path) as PackedScene
	if scene == null:
		push_error("the scene %s could not be loaded" % path)
		quit(1)
		return
	var node := scene.instantiate()
	root.add_child(node)
	current_scene = node
