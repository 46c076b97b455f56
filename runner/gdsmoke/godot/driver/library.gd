extends RefCounted
## Holds what the cases of one process share: the adapter's script, and what is known of each class.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const GdsmokeNames := preload("type_names.gd")
const GdsmokeOwnership := preload("ownership.gd")
const GdsmokeSignature := preload("signature.gd")
const GdsmokeType := preload("declared_type.gd")

const _HEADINGS := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
const _EDITABLE_RESOURCES: Array[String] = ["tscn", "scn", "tres", "res"]

var tree: SceneTree
var adapter_script: GDScript
var data_root := ""
var step_number := 0
## Format 1 leaves the adapter's objects alone between cases, so these are freed at the end.
var leftovers: GdsmokeOwnership

var _scripts_file: FileAccess
var _listed_scripts := {}
var _signatures := {}
var _properties := {}
var _held := {}


func _init(scene_tree: SceneTree, scripts_path: String) -> void:
	tree = scene_tree
	leftovers = GdsmokeOwnership.new(tree)
	_scripts_file = FileAccess.open(scripts_path, FileAccess.WRITE)
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--data-root="):
			data_root = argument.trim_prefix("--data-root=")


## Returns whether calls can be taken. A target need not have an adapter.
func load_adapter(path: String) -> bool:
	if path == "":
		return true
	adapter_script = load(path) as GDScript
	if adapter_script != null and adapter_script.can_instantiate():
		if not _method_info(adapter_script.get_script_method_list(), "create").is_empty():
			return true
	push_error("the adapter %s must compile and have create(object_name, data_root)" % path)
	return false


## Returns the resource, or null if there is no such file.
func load_resource(path: String) -> Resource:
	if not ResourceLoader.exists(path):
		return null
	var resource := load(path)
	_hold(resource.resource_path if resource != null else path)
	return resource


## Returns the signatures that were found so far for objects of this kind, by method.
func known_signatures(target: Object) -> Dictionary:
	var kind: Variant = target.get_instance_id() if target is Script else target.get_script()
	return _signatures.get_or_add(kind if kind != null else target.get_class(), {})


## Returns null unless the method is public. A script takes calls on its static functions.
func find_signature(target: Object, method: String) -> GdsmokeSignature:
	if method.begins_with("_"):
		return null
	var script: Script = target if target is Script else target.get_script()
	var info := _method_info(script.get_script_method_list(), method) if script != null else {}
	if info.is_empty() and target is not Script:
		info = _method_info(target.get_method_list(), method)
	if info.is_empty():
		return null
	# Those such as `set_script` and `unreference` would break the objects that the driver holds.
	if ClassDB.class_has_method("RefCounted", method) and not info["flags"] & METHOD_FLAG_CONST:
		return null
	return known_signatures(target).get_or_add(method, GdsmokeSignature.new(info))


func constructor_of(script: Script) -> GdsmokeSignature:
	if not _signatures.has([script]):
		var info := _method_info(script.get_script_method_list(), "_init")
		_signatures[[script]] = GdsmokeSignature.new(info)
	return _signatures[[script]]


func global_script(type_name: String) -> Script:
	if not _held.has(type_name):
		_held[type_name] = GdsmokeNames.script_named(type_name)
	return _held[type_name]


## The lists are asked first, because `in` runs a getter, which may have effects.
func has_property(target: Object, property: String) -> bool:
	return _declared_properties(target).has(property) or property in target


func type_of_property(target: Object, property: String) -> GdsmokeType:
	var declared := _declared_properties(target)
	if declared.get(property) is Dictionary:
		declared[property] = GdsmokeType.new(declared[property])
	return declared[property] if declared.has(property) else GdsmokeType.new({"type": TYPE_NIL})


## Tells the harness the owner's scripts, from its own to the one that it extends at last.
func list_scripts(owner: String, target: Object) -> void:
	var script: Script = target if target is Script else target.get_script()
	if _listed_scripts.get(owner) == script:
		return
	_listed_scripts[owner] = script
	var paths: Array[String] = []
	while script != null:
		paths.append(script.resource_path)
		script = script.get_base_script()
	_scripts_file.store_line(JSON.stringify([step_number, owner, paths]))
	_scripts_file.flush()


## Keeps scripts and assets loaded, for speed. What a case could edit is loaded anew by the next.
func _hold(path: String) -> void:
	if _held.has(path) or not ResourceLoader.exists(path):
		return
	if path.get_extension() not in _EDITABLE_RESOURCES:
		_held[path] = load(path)
		return
	_held[path] = null
	for dependency: String in ResourceLoader.get_dependencies(path):
		_hold(dependency.get_slice("::", 2 if dependency.begins_with("uid://") else 0))


## Maps each name to its entry of get_property_list(), or to its type once that was needed.
func _declared_properties(target: Object) -> Dictionary:
	var key: Array = [target if target is Script else target.get_script(), target.get_class()]
	if not _properties.has(key):
		_properties[key] = {}
		for info: Dictionary in target.get_property_list():
			if info["usage"] & _HEADINGS == 0:
				_properties[key][info["name"]] = info
	return _properties[key]


func _method_info(methods: Array[Dictionary], method: String) -> Dictionary:
	for info: Dictionary in methods:
		if info["name"] == method:
			return info
	return {}
