extends RefCounted
## Reads the engine's own properties of nodes, and of the resources that code gave them.
##
## There are too many to read after every step, so this is done once for each case.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const _SHOWN := PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_EDITOR
const _MOST_ITEMS := 100

## Each class has the default of each of its properties here.
var _defaults := {}


## Takes routes by instance id. Maps each route to [class, the values that are not the default].
func read(routes: Dictionary) -> Dictionary:
	var found := {}
	for id: int in routes:
		var node := instance_from_id(id) as Node
		if node != null:
			_add(found, routes[id], node)
	return found


func _add(found: Dictionary, route: String, object: Object) -> void:
	var defaults := _defaults_of(object)
	var values := {}
	for member: String in defaults:
		var value: Variant = object.get(member)
		var type := typeof(value)
		if type == typeof(defaults[member]) and value == defaults[member]:
			continue
		if type < TYPE_NODE_PATH:
			values[member] = value
		elif type > TYPE_ARRAY:
			values[member] = value if len(value) <= _MOST_ITEMS else hash(value)
		elif type == TYPE_OBJECT and object is Node and _is_made_by_code(value):
			_add(found, route + "\n." + member, value)
	found[route] = [object.get_class(), values]


func _is_made_by_code(value: Variant) -> bool:
	if not is_instance_valid(value) or value is not Resource or value is Script:
		return false
	var resource: Resource = value
	return resource.resource_path == ""


func _defaults_of(object: Object) -> Dictionary:
	var kind := object.get_class()
	if not _defaults.has(kind):
		var defaults := {}
		for info: Dictionary in object.get_property_list():
			var member: String = info["name"]
			var is_own: bool = info["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE == 0
			if info["usage"] & _SHOWN and is_own and not member.begins_with("_"):
				defaults[member] = ClassDB.class_get_property_default_value(kind, member)
		_defaults[kind] = defaults
	return _defaults[kind]
