extends "unseen.gd"
## Starts a row inside an export, which ignores --script. It is the first autoload.


func _init() -> void:
	var tree: SceneTree = Engine.get_main_loop() as SceneTree
	var overlay: String = _take_setting("gdsmoke/overlay")
	var path: String = _take_setting("gdsmoke/script")
	ProjectSettings.set_setting("application/run/main_scene", _take_setting("gdsmoke/main_scene"))
	ProjectSettings.set_setting("autoload/GdsmokeLoader", null)
	if overlay != "" and not ProjectSettings.load_resource_pack(overlay):
		push_error("the row's files could not be laid over the pack")
		tree.quit(1)
	elif path != "":
		_run(tree, path)


func _run(tree: SceneTree, path: String) -> void:
	var script: GDScript = load(path) as GDScript
	if script == null or not script.can_instantiate():
		push_error("the export cannot load %s" % path)
		tree.quit(1)
	elif not ClassDB.is_parent_class(&"SceneTree", script.get_instance_base_type()):
		push_error("%s does not extend SceneTree or MainLoop" % path)
		tree.quit(1)
	else:
		tree.set_script(script)


func _take_setting(setting: String) -> String:
	var value: String = ProjectSettings.get_setting(setting, "")
	ProjectSettings.set_setting(setting, null)
	return value
