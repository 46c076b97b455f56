extends RefCounted
## Converts plain arguments to a method's declared types, losslessly only.
##
## Left alone, callv refuses a plain array for a typed one, and turns 2.7 into 2.

const INT64_LIMIT := 9223372036854775808.0
## The types that are written as arrays, each with the type of its parts.
const PART_TYPES := {
	TYPE_VECTOR2: TYPE_FLOAT,
	TYPE_VECTOR2I: TYPE_INT,
	TYPE_VECTOR3: TYPE_FLOAT,
	TYPE_VECTOR3I: TYPE_INT,
	TYPE_VECTOR4: TYPE_FLOAT,
	TYPE_VECTOR4I: TYPE_INT,
	TYPE_COLOR: TYPE_FLOAT,
	TYPE_PACKED_BYTE_ARRAY: TYPE_INT,
	TYPE_PACKED_INT32_ARRAY: TYPE_INT,
	TYPE_PACKED_INT64_ARRAY: TYPE_INT,
	TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_FLOAT64_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_STRING_ARRAY: TYPE_STRING,
}

var _types: Array[int] = []
## Per parameter: an Array's element type, a Dictionary's key and value types, or nothing.
var _inner_types: Array[Array] = []
var _required: int
var _open_ended: bool


func _init(method: Dictionary) -> void:
	for parameter: Dictionary in method["args"]:
		var inner: Array[int] = []
		if parameter["type"] in [TYPE_ARRAY, TYPE_DICTIONARY]:
			for type_name: String in str(parameter["hint_string"]).split(";", false):
				inner.append(_type_named(type_name))
		_types.append(parameter["type"])
		_inner_types.append(inner)
	_required = _types.size() - len(method["default_args"])
	_open_ended = method["flags"] & METHOD_FLAG_VARARG != 0


## Returns why the arguments do not fit, or "".
func convert_in_place(arguments: Array) -> String:
	var count := arguments.size()
	if count < _required or (count > _types.size() and not _open_ended):
		var fewest := "" if _required == _types.size() else "%d to " % _required
		return "takes %s%d arguments, not %d" % [fewest, _types.size(), count]
	for index: int in mini(count, _types.size()):
		var type := _types[index]
		if type == TYPE_OBJECT and arguments[index] == null:
			continue
		if (
			type == TYPE_NIL
			or (typeof(arguments[index]) == type and _inner_types[index].is_empty())
		):
			continue
		var converted: Variant = _convert(arguments[index], type, _inner_types[index])
		if typeof(converted) == TYPE_NIL:
			var given := JSON.stringify(arguments[index]).left(300)
			return "argument %d is %s, not %s" % [index + 1, given, _describe(index)]
		arguments[index] = converted
	return ""


## Returns null where something would be lost.
func _convert(value: Variant, type: int, inner: Array = []) -> Variant:
	if value is Array and type == TYPE_ARRAY and not inner.is_empty():
		return _to_typed_array(value, inner[0])
	if value is Dictionary and type == TYPE_DICTIONARY and not inner.is_empty():
		return _to_typed_dictionary(value, inner[0], inner[1])
	if value is Array and PART_TYPES.has(type):
		return _from_parts(value, type)
	return value if typeof(value) == type else _to_other_scalar(value, type)


func _to_other_scalar(value: Variant, type: int) -> Variant:
	if value is String and type in [TYPE_STRING_NAME, TYPE_NODE_PATH]:
		return type_convert(value, type)
	if value is float and type == TYPE_INT:
		var whole: bool = value == floorf(value) and value >= -INT64_LIMIT and value < INT64_LIMIT
		return int(value) if whole else null
	if value is int and type == TYPE_FLOAT:
		return float(value) if float(value) < INT64_LIMIT and int(float(value)) == value else null
	return null


func _to_typed_array(items: Array, type: int) -> Variant:
	if type == TYPE_NIL:
		return items
	var typed := Array([], type, &"", null)
	for item: Variant in items:
		var converted: Variant = _convert(item, type)
		if typeof(converted) == TYPE_NIL:
			return null
		typed.append(converted)
	return typed


func _to_typed_dictionary(entries: Dictionary, key_type: int, value_type: int) -> Variant:
	var keys: Variant = _to_typed_array(entries.keys(), key_type)
	var values: Variant = _to_typed_array(entries.values(), value_type)
	if typeof(keys) == TYPE_NIL or typeof(values) == TYPE_NIL:
		return null
	var typed := Dictionary({}, key_type, &"", null, value_type, &"", null)
	for index: int in entries.size():
		typed[keys[index]] = values[index]
	return typed


func _from_parts(items: Array, type: int) -> Variant:
	var parts: Variant = _to_typed_array(items, PART_TYPES[type])
	var whole: Variant = null if typeof(parts) == TYPE_NIL else _assemble(parts, type)
	if typeof(whole) == TYPE_NIL:
		return null
	for index: int in items.size():
		if not is_same(whole[index], parts[index]):
			return null
	return whole


func _assemble(parts: Array, type: int) -> Variant:
	var whole: Variant = type_convert(parts if type >= TYPE_PACKED_BYTE_ARRAY else null, type)
	if type < TYPE_PACKED_BYTE_ARRAY:
		if parts.size() != (2 if type <= TYPE_VECTOR2I else 3 if type <= TYPE_VECTOR3I else 4):
			return null
		for index: int in parts.size():
			whole[index] = parts[index]
	return whole


func _type_named(type_name: String) -> int:
	for type: int in TYPE_MAX:
		if type_string(type) == type_name:
			return type
	if type_name == "Variant":
		return TYPE_NIL
	var classes := ProjectSettings.get_global_class_list().map(
		func(entry: Dictionary) -> String: return entry["class"]
	)
	# What is neither a built-in type nor a class is an enum.
	return TYPE_OBJECT if ClassDB.class_exists(type_name) or type_name in classes else TYPE_INT


func _describe(index: int) -> String:
	var inner := ", ".join(_inner_types[index].map(type_string))
	return type_string(_types[index]) + ("[%s]" % inner if inner != "" else "")
