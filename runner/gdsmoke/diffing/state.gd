extends RefCounted
## Reads the public properties of a case's objects, and of the objects and nodes that they hold.
##
## Each object is known by a route from a name, which routes.py turns into steps.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const GdsmokeDigest := preload("digest.gd")
const GdsmokeObjects := preload("../godot/driver/objects.gd")

const _MOST_OBJECTS := 120
const _MOST_ITEMS := 600
const _KEYS_OF_A_SUMMARY := 15
const _OF_NODES := (
	"position rotation scale visible modulate self_modulate velocity linear_velocity z_index text"
	+ " value max_value disabled button_pressed color texture animation flip_h wait_time"
	+ " process_mode collision_layer collision_mask"
)


## What was read of one object. It holds while its digest matches, and nothing in it gets a name.
class Reading:
	var digest: GdsmokeDigest
	## The members at these indices are known only by their size and hash.
	var large: Array[int] = []
	var entry: Array
	var held: Array = []
	var further: Array = []


## Each object that was last read has its route here, by its instance id.
var routes := {}

var _objects: GdsmokeObjects
var _reported := {}
var _readings := {}
## These are the public properties of each script and class.
var _members := {}
## A container that holds no object is described again only when it has changed. Each entry is
## [digest, description, whether it is large].
var _containers := {}
var _held: Array = []
var _items_left := 0


func begin(objects: GdsmokeObjects) -> void:
	_objects = objects
	routes = {}
	_reported = {}
	_readings = {}
	_containers = {}


## Maps the route of each object that has changed to [class, is_new, properties], or to null.
func changes() -> Dictionary:
	var present := {}
	routes = {}
	var waiting: Array = []
	for object_name: String in _objects.by_name:
		var object: Variant = _objects.by_name[object_name]
		if is_instance_valid(object):
			waiting.append([object_name, object])
		elif typeof(object) == TYPE_OBJECT:
			present[object_name] = ["", {"": GdsmokeObjects.form("freed", true)}]
	var index := 0
	while index < waiting.size() and routes.size() < _MOST_OBJECTS:
		var route: String = waiting[index][0]
		var object: Variant = waiting[index][1]
		index += 1
		if is_instance_valid(object) and not routes.has(_id_of(object)):
			routes[_id_of(object)] = route
			var reading := _current_reading(route, object)
			present[route] = reading.entry
			waiting.append_array(reading.further)
	var changed := _difference_to(present)
	_reported = present
	return changed


## Describes each container among a call's arguments, with null in the place of any other value.
func containers_in(arguments: Array) -> Array:
	var described: Array = []
	for argument: Variant in arguments:
		_held = []
		_items_left = _MOST_ITEMS
		described.append(_describe(argument) if typeof(argument) >= TYPE_DICTIONARY else null)
	return described


## Lists the signals that the case's objects listen to, as [route, signal, arguments, handler].
func connections() -> Array:
	var found: Array = []
	for named: Variant in _objects.by_name.values():
		if not is_instance_valid(named):
			continue
		var listener: Object = named
		for each: Dictionary in listener.get_incoming_connections():
			var heard: Signal = each["signal"]
			var handler: Callable = each["callable"]
			var route: String = routes.get(heard.get_object_id(), "")
			if route and listener.get_script() != null:
				var count := handler.get_argument_count()
				found.append([route, heard.get_name(), count, handler.get_method()])
	return found


## Lists the private variables of the case's objects as [path, value], with a container's size.
func private_values() -> Array:
	var found: Array = []
	for object_name: String in _objects.by_name:
		var named: Variant = _objects.by_name[object_name]
		for member: String in _private_members(named) if is_instance_valid(named) else []:
			var value: Variant = named[member]
			if typeof(value) < TYPE_RID or typeof(value) >= TYPE_DICTIONARY:
				var shown: Variant = value if typeof(value) < TYPE_RID else len(value)
				found.append([object_name + member, shown])
	return found


func _private_members(object: Object) -> Array:
	var key: Array = [object.get_script()]
	if not _members.has(key):
		_members[key] = []
		for info: Dictionary in object.get_property_list() if key[0] != null else []:
			var member: String = info["name"]
			if info["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE and member.begins_with("_"):
				_members[key] += [member]
	return _members[key]


func _id_of(object: Object) -> int:
	return object.get_instance_id()


func _difference_to(present: Dictionary) -> Dictionary:
	var changed := {}
	for route: String in _reported:
		if not present.has(route):
			changed[route] = null
	for route: String in present:
		var now: Array = present[route]
		var before: Array = _reported.get(route, [null, {}])
		if is_same(before, now):
			continue
		var earlier: Dictionary = before[1]
		var later: Dictionary = now[1]
		if before[0] != now[0] or earlier.keys() != later.keys():
			changed[route] = [now[0], true, later]
		elif before != now:
			var edited := {}
			for member: String in later:
				if [earlier[member]] != [later[member]]:
					edited[member] = later[member]
			changed[route] = [now[0], false, edited]
	return changed


func _class_of(object: Object) -> String:
	var script: Script = object if object is Script else object.get_script()
	if script == null:
		return object.get_class()
	return script.resource_path if script.resource_path else "an inner class"


func _current_reading(route: String, object: Object) -> Reading:
	var members := _list(object)
	var raw := members.map(object.get)
	var children: Array = object.call(&"get_children") if object is Node else []
	var everything := raw + [object, children]
	var reading: Reading = _readings.get(route)
	if reading != null and reading.digest.matches(everything) and _is_as_it_was(reading):
		return reading
	reading = Reading.new()
	reading.entry = [_class_of(object), _read(route, members, raw, reading)]
	reading.digest = GdsmokeDigest.new(everything, reading.large)
	if object is Node:
		reading.entry[1]["get_child_count()"] = children.size()
	for child: Node in children:
		var step := "@%d" % child.get_index() if child.name.begins_with("@") else "/" + child.name
		reading.further.append([route + "\n" + step, child])
	_readings[route] = reading
	return reading


## An object shows differently once it is named.
func _is_as_it_was(reading: Reading) -> bool:
	for held: Array in reading.held:
		if _objects._forms.has(held[0]) != held[1]:
			return false
	return true


func _read(route: String, members: Array, raw: Array, reading: Reading) -> Dictionary:
	var values := {"": null}
	for index: int in members.size():
		var member: String = members[index]
		var value: Variant = raw[index]
		if typeof(value) < TYPE_RID:
			values[member] = value
			continue
		var place := route + "\n." + member
		var known: Array = _containers.get(place, [null])
		var digest: GdsmokeDigest = known[0]
		if digest == null or not digest.matches([value]):
			known = _read_anew(place, value)
			_follow(place, typeof(value) == TYPE_OBJECT, reading)
		values[member] = known[1]
		if known[2]:
			reading.large.append(index)
	return values


func _read_anew(place: String, value: Variant) -> Array:
	_held = []
	_items_left = _MOST_ITEMS
	var described: Variant = _describe(value)
	var large: Array[int] = []
	if _items_left < 0:
		described = _summarize(value, 0 if _held else hash(value))
		large.append(0)
	if _held:
		return [null, described, false]
	_containers[place] = [GdsmokeDigest.new([value], large), described, _items_left < 0]
	return _containers[place]


## A large container is known by its size and hash. A table's first keys serve as arguments.
func _summarize(value: Variant, digest: int) -> Variant:
	if value is not Dictionary:
		return [len(value), digest]
	var table: Dictionary = value
	var summary := {}
	for key: Variant in table.keys().slice(0, _KEYS_OF_A_SUMMARY):
		if key is String or key is StringName:
			summary[key] = null
	summary[""] = [table.size(), digest]
	return summary


## The objects in a container are counted as a step that reads it would name them.
func _follow(place: String, is_direct: bool, reading: Reading) -> void:
	var count := 0
	for held: Variant in _held:
		if not is_instance_valid(held):
			continue
		var object: Object = held
		var is_named := _objects._forms.has(object.get_instance_id())
		reading.held.append([object.get_instance_id(), is_named])
		if not is_named:
			if object is Node or object.get_script() != null:
				reading.further.append([place if is_direct else "%s\n#%d" % [place, count], object])
			count += 1


func _describe(value: Variant) -> Variant:
	_items_left -= 1
	var kind := typeof(value)
	var described: Variant = null
	if kind < TYPE_RID:
		described = value
	elif kind == TYPE_OBJECT:
		described = _describe_object(value)
	elif kind == TYPE_DICTIONARY:
		var entries := {}
		for key: Variant in value:
			if _items_left < 0:
				break
			entries[_describe(key)] = _describe(value[key])
		described = entries
	elif kind >= TYPE_ARRAY:
		var items: Array = []
		for item: Variant in value:
			if _items_left < 0:
				break
			items.append(_describe(item))
		described = items
	return described


func _describe_object(value: Variant) -> Variant:
	if not _held.any(is_same.bind(value)):
		_held.append(value)
	if not is_instance_valid(value):
		return _objects.snapshot(value)
	var object: Object = value
	var resource := object as Resource
	var file := resource.resource_path if resource != null and resource is not Script else ""
	var unnamed := GdsmokeObjects.form("load", "" if "::" in file else file)
	return _objects._forms.get(object.get_instance_id(), unnamed)


func _list(object: Object) -> Array:
	var key: Array = [object if object is Script else object.get_script(), object.get_class()]
	if not _members.has(key):
		var names: Array = []
		for info: Dictionary in object.get_property_list():
			if info["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
				names.append(info["name"])
		if object is Script:
			var script: Script = object
			names.append_array(script.get_script_constant_map().keys().map(str))
		for member: String in _OF_NODES.split(" "):
			if object is Node and member not in names and member in object:
				names.append(member)
		_members[key] = names.filter(func(each: String) -> bool: return not each.begins_with("_"))
	return _members[key]
