class_name ShapeReader
extends RefCounted
## Gives a normalised copy of plain data of a declared shape, or a refusal with the path of what is
## wrong.
##
## A shape is a Scalar, the words allowed joined by "|", `[shape]` for a list, `{ANY_KEY: shape}`
## for a map, `{BY_TYPE: {type: record}}` for one of several records, or else a record:
## `{key: shape}`. A key that ends in "?" may be absent or null.

enum Scalar { ID, ID_OR_NULL, INTEGER, FLAG }

const ANY_KEY := "*"
const BY_TYPE := "@"
const EXPECTED: Dictionary[Scalar, String] = {
	Scalar.ID: "a string that is not empty",
	Scalar.ID_OR_NULL: "null or a string that is not empty",
	Scalar.INTEGER: "an integer",
	Scalar.FLAG: "true or false",
}

## This is the first thing found wrong. While it is set, what was read must not be used.
var refusal: Refusal

var _code: String


func _init(error_code: String) -> void:
	_code = error_code


## Returns the integer, or null if it is none.
## A whole float counts, since the JSON parser makes one of every number.
static func as_integer(value: Variant) -> Variant:
	# A float this large stands for more than one integer.
	if value is float and value == floorf(value) and absf(value) + 1 - absf(value) == 1:
		return int(value)
	return value if value is int else null


func read(value: Variant, shape: Variant, path: String) -> Variant:
	if value is StringName:
		value = String(value)
	if shape is int:
		return _read_scalar(value, shape, path)
	if shape is String:
		return _read_word(value, shape.split("|"), path)
	if shape is Array:
		return (
			_read_list(value, shape[0], path) if value is Array else _wrong(path, "must be a list")
		)
	if value is not Dictionary:
		return _wrong(path, "must be a dictionary")
	return _read_dictionary(value, shape, path)


func _read_scalar(value: Variant, scalar: Scalar, path: String) -> Variant:
	var fits: bool
	match scalar:
		Scalar.INTEGER:
			value = as_integer(value)
			fits = value != null
		Scalar.FLAG:
			fits = value is bool
		_:
			fits = (value is String and value) or (value == null and scalar == Scalar.ID_OR_NULL)
	return value if fits else _wrong(path, "must be " + EXPECTED[scalar])


func _read_word(value: Variant, words: PackedStringArray, path: String) -> Variant:
	if (value is String or value is StringName) and value in words:
		return value
	return _wrong(path, "must be one of " + ", ".join(words))


func _read_list(items: Array, shape: Variant, path: String) -> Array:
	var list := []
	for item: Variant in items:
		list.append(read(item, shape, "%s[%d]" % [path, list.size()]))
	return list


func _read_dictionary(given: Dictionary, shape: Dictionary, path: String) -> Variant:
	if ANY_KEY in shape:
		var map := {}
		for key: Variant in _read_list(given.keys(), Scalar.ID, "the keys of " + path):
			map[key] = read(given.get(key), shape[ANY_KEY], "%s.%s" % [path, key])
		return map
	if BY_TYPE in shape:
		var kind: Variant = _read_word(given.get("type"), shape[BY_TYPE].keys(), path + ".type")
		if kind == null:
			return null
		shape = {"type": Scalar.ID}.merged(shape[BY_TYPE][kind])
	return _read_record(given, shape, path)


func _read_record(given: Dictionary, shape: Dictionary, path: String) -> Dictionary:
	var record := {}
	var unread := given.duplicate()
	for declared: String in shape:
		var key := declared.trim_suffix("?")
		var is_optional := key != declared
		if not unread.erase(key) and not is_optional:
			_wrong(path + "." + key, "is missing")
		elif given.get(key) != null or not is_optional:
			record[key] = read(given[key], shape[declared], path + "." + key)
	if unread:
		_wrong("%s.%s" % [path, unread.keys()[0]], "is not a known key")
	return record


func _wrong(path: String, problem: String) -> Variant:
	if refusal == null:
		refusal = Refusal.new(_code, path + " " + problem)
	return null
