extends RefCounted
## Takes the steps of one case, and frees what they made. script/driver.py is its Python twin.
##
## A game's value is never passed through await, which would wait for a signal and fail on a freed
## object.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

enum { RETURNED, NO_OBJECT, BAD_CALL }
enum { CALL, GET, SET, NEW, NEW_OUTSIDE_TREE, LOAD, WATCH, SEED, FRAMES, PHYSICS_FRAMES, ARGUMENT }

const GdsmokeLibrary := preload("library.gd")
const GdsmokeListener := preload("listener.gd")
const GdsmokeObjects := preload("objects.gd")
const GdsmokeOwnership := preload("ownership.gd")
const GdsmokeSignature := preload("signature.gd")
const GdsmokeType := preload("declared_type.gd")

const _FORMAT_2 := 1
const _OBJECTS := 2
const _FIRST_SEED := 0
const _BARRED := " to call: it is private, or Object's own and may change the object"

var is_busy := false
var kind: int = RETURNED
var result: Variant
## These are the last call's, which it may have changed.
var passed: Array = []

var _library: GdsmokeLibrary
var _is_format_2: bool
var _has_objects: bool
var _adapter: Object
var _objects := GdsmokeObjects.new()
var _by_name := _objects.by_name
var _ownership: GdsmokeOwnership
var _listeners := {}
var _emissions: Array = []
var _names: Variant
var _refusal := ""
var _waits := 0
var _last_called: Variant
var _signatures: Dictionary


func _init(library: GdsmokeLibrary, flags: int) -> void:
	_library = library
	_is_format_2 = flags & _FORMAT_2 != 0
	_has_objects = flags & _OBJECTS != 0
	_ownership = GdsmokeOwnership.new(library.tree) if _is_format_2 else library.leftovers
	if _is_format_2:
		seed(_FIRST_SEED)
	if library.adapter_script != null:
		_adapter = library.adapter_script.new()
		_ownership.add(_adapter)


## Starts a step. It is over when is_busy is false, even if a script error has cut it short.
## Once a step is refused, the rest get the same answer.
func start(step: Array) -> void:
	if kind != RETURNED:
		return
	result = null
	var target: Variant = null if _has_objects else _by_name.get(step[1])
	if is_instance_valid(target):
		# Long fuzz runs take this way, which has nothing to look up or to wait for.
		_call(target, step[2], step[3])
	else:
		_start_slowly.call(step)


## Returns the encoded answer to the step that is over.
func answer() -> PackedByteArray:
	if kind != RETURNED:
		return var_to_bytes(_refusal)
	if not _has_objects:
		return var_to_bytes(result)
	if _names is String:
		_objects.add(_names, result)
	var names: Array = _names if _names is Array else []
	var both: Array = _objects.describe_answer([result, _emissions], names)
	_emissions.clear()
	return var_to_bytes(GdsmokeObjects.form("emitted", both) if both[1] else both[0])


func end() -> void:
	is_busy = true
	_listeners.clear()
	if is_instance_valid(_adapter) and _adapter.has_method("teardown"):
		await _adapter.call("teardown")
	if _is_format_2:
		_ownership.free_all(_by_name.values())
	is_busy = false


func _start_slowly(step: Array) -> void:
	_count_waits(1)
	if _has_objects:
		await _take(step[0], step[1], step[2], step[3], step[4], step[5])
	else:
		if not _by_name.has(step[1]):
			await _provide(step[1])
		_call_named(step[1], _by_name.get(step[1]), step[2], step[3])
	_count_waits(-1)


func _count_waits(change: int) -> void:
	_waits += change
	is_busy = _waits > 0


func _take(
	action: int, owner: String, member: String, given: Array, names: Variant, used: Array
) -> void:
	_names = names
	for object_name: String in used:
		if not _by_name.has(object_name):
			await _provide(object_name)
	var arguments: Array = _resolve(given)
	var path := owner + "." + member if owner != "" else member
	if kind != RETURNED:
		return
	match action:
		CALL:
			passed = arguments
			_call_named(owner, _find(owner), member, arguments)
		GET:
			result = _find(path)
		ARGUMENT:
			var number: int = arguments[0]
			result = (
				passed[number - 1]
				if number <= passed.size()
				else _refuse("there is no such argument")
			)
		SET:
			_write(owner, member, arguments[0])
		NEW, NEW_OUTSIDE_TREE:
			_name_made(_instantiate(member, arguments), action == NEW)
		LOAD:
			_name_made(_load(member), false)
		WATCH:
			_watch(path)
		SEED:
			seed(arguments[0])
		FRAMES, PHYSICS_FRAMES:
			await _wait(action, arguments[0])


func _refuse(message: String, refusal_kind: int = BAD_CALL) -> Variant:
	if kind == RETURNED:
		kind = refusal_kind
		_refusal = message
	return null


## Gets the object of a name that no step has given, which is an autoload or the adapter's.
func _provide(object_name: String) -> void:
	var is_autoload := _is_format_2 and ProjectSettings.has_setting("autoload/" + object_name)
	var provided: Variant = null
	if object_name.begins_with("#") and _has_objects:
		_refuse('no earlier line has shown the object "%s"' % object_name)
	elif _adapter != null and not (is_autoload and _has_objects):
		provided = await _adapter.call("create", object_name, _library.data_root)
	if typeof(provided) == TYPE_NIL and is_autoload:
		provided = _library.tree.root.get_node_or_null(object_name)
	if typeof(provided) == TYPE_NIL and _has_objects and object_name == "Input":
		provided = Input
	if is_instance_valid(provided):
		_objects.add(object_name, provided)
		_library.list_scripts(object_name, provided)
		_ownership.add(provided)
		if _is_format_2:
			_ownership.put_in_tree(provided)
	elif typeof(provided) != TYPE_NIL:
		_refuse('what the adapter gave for "%s" is no living object' % object_name)
	elif _adapter != null:
		_refuse(object_name, NO_OBJECT)
	else:
		_refuse('"%s" is no autoload, no line names it, and there is no adapter' % object_name)


## Returns what a name or a dotted path stands for, which may be a freed object or no object.
func _find(path: String) -> Variant:
	var dot := path.rfind(".")
	if dot >= 0:
		return _read(_find(path.left(dot)), path.left(dot), path.substr(dot + 1))
	if typeof(_by_name.get(path)) == TYPE_NIL:
		return _refuse('the line that names "%s" gave no object' % path)
	return _by_name[path]


func _refuse_dead(path: String, value: Variant) -> Variant:
	return _refuse('"%s" is no living object: it is %s' % [path, value])


func _call_named(owner: String, target: Variant, method: String, arguments: Array) -> void:
	if is_instance_valid(target):
		_library.list_scripts(owner, target)
		_call(target, method, arguments)
	elif typeof(target) == TYPE_SIGNAL and method == "emit":
		var emitted: Signal = target
		emitted.get_object().callv(&"emit_signal", [emitted.get_name()] + arguments)
	else:
		_refuse_dead(owner, target)


func _call(target: Object, method: String, arguments: Array) -> void:
	if not is_same(target, _last_called):
		_last_called = target
		_signatures = _library.known_signatures(target)
	var signature: GdsmokeSignature = _signatures.get(method)
	if signature == null:
		signature = _library.find_signature(target, method)
	if signature == null:
		_refuse(
			'there is no method "%s"%s' % [method, _BARRED if target.has_method(method) else ""]
		)
		return
	var refusal := signature.convert_in_place(arguments)
	if refusal:
		_refuse(refusal)
		return
	result = target.callv(method, arguments)
	if typeof(result) == TYPE_OBJECT or typeof(result) == TYPE_SIGNAL:
		_await_if_unfinished.call()


func _await_if_unfinished() -> void:
	# Format 1 has no form for a signal, and waits for one that is returned.
	var is_unfinished := typeof(result) == TYPE_SIGNAL and not _has_objects
	if is_instance_valid(result):
		var object: Object = result
		is_unfinished = object.get_class() == "GDScriptFunctionState"
	if is_unfinished:
		var unfinished: Variant = result
		result = null
		_count_waits(1)
		result = await unfinished
		_count_waits(-1)


## Reads a property of an object, an entry of a dictionary, or a part of a vector and its kin.
func _read(holder: Variant, owner: String, member: String) -> Variant:
	return holder[member] if _has_member(holder, owner, member) else null


func _has_member(holder: Variant, owner: String, member: String) -> bool:
	var type := typeof(holder)
	if type < TYPE_VECTOR2 or (type == TYPE_OBJECT and not is_instance_valid(holder)):
		_refuse_dead(owner, holder)
	elif type == TYPE_OBJECT:
		_library.list_scripts(owner, holder)
		if member.begins_with("_") or not _library.has_property(holder, member):
			_refuse('there is no property "%s"' % member)
	elif type > TYPE_COLOR and not (type == TYPE_DICTIONARY and member in holder):
		_refuse('there is no property "%s"' % member)
	return kind == RETURNED


func _write(owner: String, member: String, given: Variant) -> void:
	var holder: Variant = _find(owner)
	if not _has_member(holder, owner, member):
		return
	var type: GdsmokeType
	if holder is Object:
		type = _library.type_of_property(holder, member)
	else:
		type = GdsmokeType.new(
			{"type": TYPE_NIL if holder is Dictionary else typeof(holder[member])}
		)
	var value: Variant = type.convert(given)
	if is_same(value, GdsmokeType.MISFIT):
		_refuse("the value " + type.explain_misfit(given))
		return
	# Unlike Object.set, this logs an error if the property does not take the value.
	holder[member] = value
	if typeof(holder) <= TYPE_COLOR:
		# A vector is a copy, which has to be written back.
		_write(owner.left(owner.rfind(".")), owner.substr(owner.rfind(".") + 1), holder)


func _load(path: String) -> Resource:
	var resource := _library.load_resource(path)
	return resource if resource != null else _refuse('"%s" cannot be loaded' % path)


func _instantiate(path: String, arguments: Array) -> Variant:
	var is_native := ClassDB.class_exists(path) and ClassDB.can_instantiate(path)
	var source: Resource = null if "." in path else _library.global_script(path)
	if source == null and not is_native:
		source = _load(path)
	var script := source as Script
	var scene := source as PackedScene
	if script != null and script.can_instantiate():
		var refusal := _library.constructor_of(script).convert_in_place(arguments)
		return script.callv("new", arguments) if refusal == "" else _refuse(refusal)
	if scene == null and not is_native:
		return _refuse('"%s" is no scene, and no script that can be instantiated' % path)
	if arguments:
		return _refuse('"%s" takes no arguments' % path)
	return ClassDB.instantiate(path) if is_native else scene.instantiate()


## A step that makes an object answers with nothing, so the object is named here.
func _name_made(object: Variant, joins_tree: bool) -> void:
	if not is_instance_valid(object):
		_refuse("no object was made")
		return
	if _names is String:
		_objects.add(_names, object)
		_names = []
	_objects.name_if_new(object, _names)
	_ownership.add(object)
	if joins_tree:
		_ownership.put_in_tree(object)


func _watch(path: String) -> void:
	var found: Variant = _find(path)
	var sources := {}
	if typeof(found) == TYPE_SIGNAL:
		sources[path] = found
	elif is_instance_valid(found):
		var object: Object = found
		var script: Script = object.get_script()
		if script != null:
			for info: Dictionary in script.get_script_signal_list():
				sources["%s.%s" % [path, info["name"]]] = Signal(object, info["name"])
	if sources.is_empty():
		_refuse('"%s" is no signal, and no living object whose script declares one' % path)
	for label: String in sources:
		var source: Signal = sources[label]
		if not _listeners.has(source):
			_listeners[source] = GdsmokeListener.new(source, label, _objects, _emissions)


## Steps run between a frame's physics and its _process, so each wait gives every node one of both.
func _wait(action: int, count: int) -> void:
	var counter := Engine.get_process_frames if action == FRAMES else Engine.get_physics_frames
	var goal: int = counter.call() + count
	while counter.call() < goal:
		await _library.tree.process_frame


## Replaces the forms in a value with what they stand for.
func _resolve(value: Variant) -> Variant:
	if value is Array:
		var items: Array = value
		return items.map(_resolve)
	if value is not Dictionary:
		return value
	var entries := {}
	for key: Variant in value:
		if key is String and str(key).begins_with(GdsmokeObjects.FORM_MARK):
			return _resolve_form(str(key).trim_prefix(GdsmokeObjects.FORM_MARK), value[key])
		entries[_resolve(key)] = _resolve(value[key])
	return entries


func _resolve_form(tag: String, data: Variant) -> Variant:
	var value: Variant = null
	match tag:
		"ref":
			value = _find(data)
			if not is_instance_valid(value):
				value = _refuse_dead(data, value)
		"load":
			value = _load(data)
			_objects.add(data, value, "load")
		"NodePath":
			value = NodePath(data)
		"Signal":
			value = Signal(_resolve(data[0]), data[1])
		"Callable":
			var parts: Array = _resolve(data)
			var callable := Callable(parts[0], parts[1])
			value = callable.bindv(parts.slice(2)) if parts.size() > 2 else callable
		"RID" when data < _objects.rids.size():
			value = _objects.rids[data]
		_:
			_refuse('{"$%s": %s} cannot be passed' % [tag, data])
	return value
