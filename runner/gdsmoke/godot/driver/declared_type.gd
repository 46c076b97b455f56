extends RefCounted
## Converts a value to the declared type of a parameter or a property.
##
## Nothing may be lost, except that a number rounds to a 32-bit float as a literal would.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const GdsmokeType := preload("declared_type.gd")
const GdsmokeNames := preload("type_names.gd")

## convert() returns this for a value that does not fit.
const MISFIT := &"\u001egdsmoke-misfit"

const _INT64_LIMIT := 9223372036854775808.0
## These types may be written as arrays, of so many parts of such a type.
const _COMPOUNDS := {
	TYPE_VECTOR2: [2, TYPE_FLOAT],
	TYPE_VECTOR2I: [2, TYPE_INT],
	TYPE_RECT2: [4, TYPE_FLOAT],
	TYPE_RECT2I: [4, TYPE_INT],
	TYPE_VECTOR3: [3, TYPE_FLOAT],
	TYPE_VECTOR3I: [3, TYPE_INT],
	TYPE_TRANSFORM2D: [6, TYPE_FLOAT],
	TYPE_VECTOR4: [4, TYPE_FLOAT],
	TYPE_VECTOR4I: [4, TYPE_INT],
	TYPE_PLANE: [4, TYPE_FLOAT],
	TYPE_QUATERNION: [4, TYPE_FLOAT],
	TYPE_AABB: [6, TYPE_FLOAT],
	TYPE_BASIS: [9, TYPE_FLOAT],
	TYPE_TRANSFORM3D: [12, TYPE_FLOAT],
	TYPE_PROJECTION: [16, TYPE_FLOAT],
	TYPE_COLOR: [4, TYPE_FLOAT],
}
const _PACKED_ITEMS := {
	TYPE_PACKED_BYTE_ARRAY: TYPE_INT,
	TYPE_PACKED_INT32_ARRAY: TYPE_INT,
	TYPE_PACKED_INT64_ARRAY: TYPE_INT,
	TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_FLOAT64_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_STRING_ARRAY: TYPE_STRING,
	TYPE_PACKED_VECTOR2_ARRAY: TYPE_VECTOR2,
	TYPE_PACKED_VECTOR3_ARRAY: TYPE_VECTOR3,
	TYPE_PACKED_COLOR_ARRAY: TYPE_COLOR,
	TYPE_PACKED_VECTOR4_ARRAY: TYPE_VECTOR4,
}

## A value of this Variant type needs no conversion. It is TYPE_MAX if every value needs a look.
var ready_kind: int = TYPE_MAX

var _kind: int
var _class: String
var _script: Script
var _constants := {}
## These are the types of an array's or a compound's items, or of a dictionary's keys and values.
var _inner: Array[GdsmokeType] = []


## Takes an entry of get_property_list(), of which only "type" is required.
func _init(info: Dictionary) -> void:
	_kind = info["type"]
	_class = info.get("class_name", "")
	if _kind == TYPE_OBJECT:
		_script = GdsmokeNames.script_named(_class)
	elif _kind == TYPE_INT:
		_constants = GdsmokeNames.constants_of(info)
	elif _kind == TYPE_ARRAY or _kind == TYPE_DICTIONARY:
		for inner: Dictionary in GdsmokeNames.inner_types_of(info):
			_inner.append(GdsmokeType.new(inner))
	if _kind != TYPE_OBJECT and _inner.is_empty():
		ready_kind = _kind
	if _COMPOUNDS.has(_kind):
		_inner.append(GdsmokeType.new({"type": _COMPOUNDS[_kind][1]}))
	elif _PACKED_ITEMS.has(_kind):
		_inner.append(GdsmokeType.new({"type": _PACKED_ITEMS[_kind]}))


func convert(value: Variant) -> Variant:
	if _kind == TYPE_NIL or typeof(value) == ready_kind:
		return value
	if _kind == TYPE_OBJECT:
		return value if typeof(value) == TYPE_NIL or _is_instance(value) else MISFIT
	if _kind == TYPE_DICTIONARY:
		return _to_dictionary(value) if value is Dictionary else MISFIT
	if not _inner.is_empty():
		return _from_items(value) if value is Array else MISFIT
	return _to_other_scalar(value)


func explain_misfit(value: Variant) -> String:
	var given := JSON.stringify(value).left(300)
	if value is Object:
		given = "an object of the class " + GdsmokeNames.class_of(value)
	var names := " (%s)" % ", ".join(_constants.keys()).left(300) if _constants else ""
	return "is %s, not %s%s" % [given, self, names]


func _to_string() -> String:
	if _kind == TYPE_ARRAY or _kind == TYPE_DICTIONARY:
		var inner := "[%s]" % ", ".join(_inner.map(str)) if _inner else ""
		return type_string(_kind) + inner
	return _class if _class != "" else "Variant" if _kind == TYPE_NIL else type_string(_kind)


func _is_instance(value: Variant) -> bool:
	if value is not Object:
		return false
	var object: Object = value
	if _script != null:
		return is_instance_of(object, _script)
	return not ClassDB.class_exists(_class) or object.is_class(_class)


func _to_other_scalar(value: Variant) -> Variant:
	if value is String and _kind == TYPE_INT:
		return GdsmokeNames.constant_named(value, _constants, _class, MISFIT)
	if (
		(value is String or value is StringName)
		and _kind in [TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH]
	):
		return type_convert(str(value), _kind)
	if value is float and _kind == TYPE_INT:
		if value == floorf(value) and value >= -_INT64_LIMIT and value < _INT64_LIMIT:
			return int(value)
	elif value is int and _kind == TYPE_FLOAT:
		if float(value) < _INT64_LIMIT and int(float(value)) == value:
			return float(value)
	return MISFIT


func _from_items(given: Array) -> Variant:
	var item := _inner[0]
	var items: Array = given.map(item.convert)
	if items.any(is_same.bind(MISFIT)):
		return MISFIT
	if _kind == TYPE_ARRAY:
		return Array(items, item._kind, item._native_class(), item._script)
	var whole: Variant = _assemble(items) if _COMPOUNDS.has(_kind) else type_convert(items, _kind)
	if _PACKED_ITEMS.get(_kind) == TYPE_INT and Array(whole) != items:
		return MISFIT
	return whole


## Decodes the numbers as the type, which saves a constructor for each of the sixteen.
func _assemble(parts: Array) -> Variant:
	var of_integers: bool = _COMPOUNDS[_kind][1] == TYPE_INT
	if parts.size() != _COMPOUNDS[_kind][0]:
		return MISFIT
	if of_integers and Array(PackedInt32Array(parts)) != parts:
		return MISFIT
	var bytes := PackedInt32Array([_kind]).to_byte_array()
	if of_integers:
		return bytes_to_var(bytes + PackedInt32Array(parts).to_byte_array())
	return bytes_to_var(bytes + PackedFloat32Array(parts).to_byte_array())


func _to_dictionary(entries: Dictionary) -> Variant:
	var key := _inner[0]
	var item := _inner[1]
	var typed := Dictionary(
		{},
		key._kind,
		key._native_class(),
		key._script,
		item._kind,
		item._native_class(),
		item._script
	)
	for given: Variant in entries:
		var pair: Array = [key.convert(given), item.convert(entries[given])]
		if pair.any(is_same.bind(MISFIT)) or typed.has(pair[0]):
			return MISFIT
		typed[pair[0]] = pair[1]
	return typed


func _native_class() -> StringName:
	if _kind != TYPE_OBJECT:
		return &""
	return _script.get_instance_base_type() if _script != null else StringName(_class)
