extends RefCounted
## Knows the objects of one case by name, and writes the forms that stand for them in answers.
##
## script/objects.py names objects by the same rules.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const FORM_MARK := "\u001egdsmoke$"
const MAX_DEPTH := 100

## An object may have several names, and a name stands for null if its step returned no object.
var by_name := {}
var rids: Array[RID] = [RID()]

## An answer shows each object as the form of its first name. These are the forms, by instance id.
var _forms := {}
var _unused_names: Array = []
var _unnamed_count := 0
var _is_too_deep := false


static func form(tag: String, data: Variant) -> Dictionary:
	return {FORM_MARK + tag: data}


func add(object_name: String, value: Variant, tag: String = "ref") -> void:
	by_name[object_name] = value if typeof(value) == TYPE_OBJECT else null
	if is_instance_valid(value):
		var object: Object = value
		_forms.get_or_add(object.get_instance_id(), form(tag, object_name))


## Gives the names to the objects that the value shows for the first time, and describes it.
func describe_answer(value: Variant, names: Array) -> Variant:
	_unused_names = names
	var described: Variant = _describe(value, true, 0)
	for object_name: String in _unused_names:
		add(object_name, null)
	return described


## Takes the object's name from the front of the names.
func name_if_new(object: Object, names: Array) -> void:
	if _forms.has(object.get_instance_id()):
		return
	var resource := object as Resource
	if names:
		add(names.pop_front(), object)
	elif resource != null and resource.resource_path != "" and "::" not in resource.resource_path:
		add(resource.resource_path, object, "load")
	else:
		_unnamed_count += 1
		add("#%d" % _unnamed_count, object)


## Copies a value before it can change. Its new objects are named later, with the step's result.
func snapshot(value: Variant) -> Variant:
	return _describe(value, false, 0)


func _describe(value: Variant, name_new: bool, depth: int) -> Variant:
	var kind := typeof(value)
	if kind < TYPE_RID or kind > TYPE_ARRAY:
		return value
	# A container that holds itself twice would take for ever, so the first excess ends the walk.
	_is_too_deep = depth > MAX_DEPTH + 2 or (_is_too_deep and depth > 0)
	if _is_too_deep:
		push_error("a value is nested deeper than %d" % MAX_DEPTH)
		return null
	if kind == TYPE_OBJECT:
		return _describe_object(value, name_new)
	if kind == TYPE_ARRAY:
		var items: Array = []
		for item: Variant in value:
			items.append(_describe(item, name_new, depth + 1))
		return items
	if kind == TYPE_DICTIONARY:
		var entries := {}
		for key: Variant in value:
			var described_key: Variant = _describe(key, name_new, depth + 1)
			entries[described_key] = _describe(value[key], name_new, depth + 1)
		return entries
	return _describe_handle(value, name_new, depth)


func _describe_handle(value: Variant, name_new: bool, depth: int) -> Dictionary:
	if value is Signal:
		var event: Signal = value
		return form("Signal", _describe([event.get_object(), event.get_name()], name_new, depth))
	if value is Callable:
		var callable: Callable = value
		var parts: Array = [null, ""]
		if not callable.is_null():
			parts = [callable.get_object(), callable.get_method()]
		return form("Callable", _describe(parts + callable.get_bound_arguments(), name_new, depth))
	# The engine's own numbers differ from run to run, so these count from the start of the case.
	if value not in rids:
		rids.append(value)
	return form("RID", rids.find(value))


func _describe_object(value: Variant, name_new: bool) -> Variant:
	if not is_instance_valid(value):
		# Only its text tells a freed object from the null that a native method returns.
		if str(value) == "<Freed Object>":
			return form("freed", true)
		return null
	var object: Object = value
	if name_new:
		name_if_new(object, _unused_names)
	return _forms.get(object.get_instance_id(), object)
