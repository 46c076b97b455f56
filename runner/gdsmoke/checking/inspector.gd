## Answers the questions of `gdsmoke check`, one after another, on stderr.
##
## The errors that the engine logs before an answer belong to its question. The questions come in
## two files, so that the engine can load the project while the second is still being written.
extends SceneTree

const MARK: String = "GDSMOKE_CHECK "
const MOST_KEPT_BYTES: int = 2 << 30
const NO_PROPERTY: int = PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP

var _autoloads: Dictionary = {}
## What has been loaded stays loaded, so that a file that many others use is read once.
var _kept: Array[Object] = []


## The engine makes the autoloads next. It gets stand-ins, which give the names without the code.
func _init() -> void:
	var own: Script = get_script()
	var stand_in: String = own.resource_path.get_base_dir().path_join("stand_in.gd")
	for setting: Dictionary in ProjectSettings.get_property_list():
		var key: String = setting["name"]
		if key.begins_with("autoload/"):
			var written: String = str(ProjectSettings.get_setting(key))
			var star: String = "*" if written.begins_with("*") else ""
			# The engine resolves an autoload's uid only as it starts, and the compiler needs the path.
			var path: String = _answer_uid(written.trim_prefix(star))
			_autoloads[key] = star + path if path else written
			ProjectSettings.set_setting(key, star + stand_in)


func _initialize() -> void:
	if not OS.has_environment("GDSMOKE_FIRST_QUESTIONS"):
		printerr("This script takes its questions from gdsmoke. Run: gdsmoke check")
		quit(2)
		return
	# The compiler takes an autoload's type from its setting.
	for key: String in _autoloads:
		ProjectSettings.set_setting(key, _autoloads[key])
	_say(null)
	for variable: String in ["GDSMOKE_FIRST_QUESTIONS", "GDSMOKE_LATER_QUESTIONS"]:
		var file: String = OS.get_environment(variable)
		while not FileAccess.file_exists(file):
			OS.delay_msec(5)
		for question: Array in JSON.parse_string(FileAccess.get_file_as_string(file)):
			_say(callv("_answer_" + str(question[0]), question.slice(1)))
	# An orderly end would run more of the project's code, and take longer.
	@warning_ignore("return_value_discarded")
	OS.kill(OS.get_process_id())


func _say(answer: Variant) -> void:
	Engine.print_error_messages = true
	printerr("\n", MARK, JSON.stringify(answer))


func _load(path: String) -> Resource:
	if OS.get_static_memory_usage() > MOST_KEPT_BYTES:
		_kept.clear()
	var resource: Resource = load(path)
	_kept.append(resource)
	return resource


func _answer_load(path: String) -> bool:
	var resource: Resource = _load(path)
	var script: Script = resource as Script
	return script.can_instantiate() if script else resource != null


## A shader is compiled when it is first used, and only a new one is sure to be unused.
func _answer_shader(path: String, code: String) -> bool:
	var shader: Shader = Shader.new()
	shader.take_over_path(path)
	shader.code = code
	return shader.get_rid().is_valid()


func _answer_script(path: String) -> Variant:
	return _describe(_load(path) as Script)


## A built-in script is compiled with its scene, unless that could not be loaded.
func _answer_builtin(path: String, source: String) -> Variant:
	if ResourceLoader.has_cached(path):
		return _answer_script(path)
	var script: GDScript = GDScript.new()
	script.resource_path = path
	script.source_code = source
	return _describe(script) if script.reload() == OK else null


## A script that failed halfway has some of its members, and must not be judged by them.
func _describe(script: Script) -> Variant:
	if script == null or not script.can_instantiate():
		return null
	var properties: Dictionary = {}
	# A static variable is a property of the script itself, and an instance takes values for it.
	for property: Dictionary in script.get_property_list() + script.get_script_property_list():
		var usage: int = property["usage"]
		if usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			properties[property["name"]] = _declaration(property)
	var lineage: Dictionary = {}
	var ancestor: Script = script
	while ancestor:
		lineage[ancestor.resource_path] = ancestor.get_global_name()
		ancestor = ancestor.get_base_script()
	return {
		"base": script.get_instance_base_type(),
		"lineage": lineage,
		"properties": properties,
		"methods": _names(script.get_script_method_list()),
		"signals": _names(script.get_script_signal_list()),
	}


## `written` has a type and a value for each property that is set, and `methods` those connected.
func _answer_class(type: String, written: Dictionary, methods: Array) -> Variant:
	var instance: Object = ClassDB.instantiate(type)
	if instance == null:
		return null
	_kept.append(instance)
	var listed: Dictionary = {}
	for property: Dictionary in instance.get_property_list():
		var usage: int = property["usage"]
		if not usage & NO_PROPERTY:
			listed[property["name"]] = property
	var properties: Dictionary = {}
	var accepted: Array[String] = []
	for key: String in written:
		var example: Array = written[key]
		if key in listed:
			var property: Dictionary = listed[key]
			# A few properties are declared with another type than their values have.
			if typeof(instance.get(key)) != TYPE_NIL and property["type"] != TYPE_NIL:
				property["type"] = typeof(instance.get(key))
			properties[key] = _declaration(property) + [_enum_values(instance, property)]
		elif not key.contains("/") and _accepts(instance, key, example):
			accepted.append(key)
	return {
		"name": instance.get_class(),
		"properties": properties,
		"accepted": accepted,
		"names": listed.keys(),
		"methods": methods.filter(instance.has_method),
		"signals": _names(instance.get_signal_list()),
	}


## An enum can have more members than the inspector offers. Its getter tells which enum it is.
func _enum_values(instance: Object, property: Dictionary) -> Array[int]:
	var values: Array[int] = []
	if property["hint"] != PROPERTY_HINT_ENUM:
		return values
	var getter: StringName = ClassDB.class_get_property_getter(
		instance.get_class(), str(property["name"])
	)
	var type: StringName = instance.get_class()
	while (
		ClassDB.class_has_method(type, getter) and not ClassDB.class_has_method(type, getter, true)
	):
		type = ClassDB.get_parent_class(type)
	for method: Dictionary in ClassDB.class_get_method_list(type, true):
		if method["name"] == getter:
			var named: PackedStringArray = str(method["return"]["class_name"]).split(".")
			if named.size() == 2 and ClassDB.class_exists(named[0]):
				for member: String in ClassDB.class_get_enum_constants(named[0], named[1]):
					values.append(ClassDB.class_get_integer_constant(named[0], member))
	return values


## A class lists none of its old property names, so the only way to find one is to set it.
func _accepts(instance: Object, key: String, written: Array) -> bool:
	var samples: Array = [true]
	for type: int in TYPE_MAX:
		if type_string(type) == written[0]:
			samples.push_front(type_convert(null, type))
	Engine.print_error_messages = false
	if samples.any(func(sample: Variant) -> bool: return _assign(instance, key, sample) == true):
		return true
	if written[1] == null:
		return false
	# A few classes act on an old name, and still say that they do not have it.
	var before: Array = _state(instance)
	instance.set(key, written[1])
	return _state(instance).hash() != before.hash()


func _state(instance: Object) -> Array:
	var values: Array = []
	for property: Dictionary in instance.get_property_list():
		var usage: int = property["usage"]
		if usage & PROPERTY_USAGE_STORAGE and property["type"] != TYPE_OBJECT:
			values.append(instance.get(str(property["name"])))
	return values


## An assignment that fails ends this function, which then gives null.
func _assign(instance: Object, key: String, value: Variant) -> Variant:
	instance[key] = value
	return true


## This lists the nodes of a scene that is no text, such as an imported model.
func _answer_nodes(path: String) -> Variant:
	var scene: PackedScene = _load(path) as PackedScene
	if scene == null:
		return null
	var state: SceneState = scene.get_state()
	var nodes: Array[Array] = []
	for node: int in state.get_node_count():
		var instance: PackedScene = state.get_node_instance(node)
		var inner: String = (
			instance.resource_path if instance else state.get_node_instance_placeholder(node)
		)
		nodes.append([str(state.get_node_path(node)), state.get_node_type(node), inner])
	return nodes


## This lists the files that a binary resource uses. Each comes as `PATH` or as `UID::TYPE::PATH`.
func _answer_references(path: String) -> Array[String]:
	var paths: Array[String] = []
	for dependency: String in ResourceLoader.get_dependencies(path):
		var parts: PackedStringArray = dependency.split("::")
		var found: String = _answer_uid(parts[0])
		paths.append(found if found else parts[-1])
	return paths


func _answer_uid(uid: String) -> String:
	var id: int = ResourceUID.text_to_id(uid)
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else ""


func _answer_engine(_subject: String) -> Dictionary:
	var parents: Dictionary = {}
	for type: String in ClassDB.get_class_list():
		parents[type] = ClassDB.get_parent_class(type)
	return {
		"parents": parents,
		"minor": Engine.get_version_info()["minor"],
		"extensions": GDExtensionManager.get_loaded_extensions(),
	}


func _declaration(property: Dictionary) -> Array:
	return [property["type"], property["class_name"], property["hint"], property["hint_string"]]


func _names(members: Array[Dictionary]) -> Array:
	return members.map(func(member: Dictionary) -> String: return member["name"])
