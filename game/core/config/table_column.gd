class_name TableColumn
extends RefCounted
## Describes one exported field of a row, with all that its declaration says about it.

const HARMLESS_CONVERSIONS := {TYPE_INT: TYPE_FLOAT, TYPE_STRING_NAME: TYPE_STRING}

var name: String
var default: Variant
var is_array: bool
## This is the type of the value, or of each item of an array. A StringName counts as a String.
var type: Variant.Type
var low := -INF
var high := INF
## This maps an enum's lower-case names to its values.
var members: Dictionary[String, int] = {}
var references := ""
var required := false
var distinct := false
## Only a nested row has a class and columns.
var row_class: Script
var columns: Array[TableColumn] = []


static func of_row(row_script: Script) -> Array[TableColumn]:
	var blank: Resource = row_script.new()
	var found: Array[TableColumn] = []
	for property: Dictionary in blank.get_property_list():
		var usage: int = property["usage"]
		if usage & PROPERTY_USAGE_SCRIPT_VARIABLE and usage & PROPERTY_USAGE_STORAGE:
			var column := TableColumn.new()
			column._declare(blank, property)
			found.append(column)
	return found


## Reads a constant that a table or a row may leave out.
static func declared(holder: Object, constant: StringName, otherwise: Variant) -> Variant:
	return holder.get(constant) if constant in holder else otherwise


static func global_class(global_name: String) -> Script:
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		if entry["class"] == global_name:
			return load(entry["path"])
	return null


## Returns whether nothing is known about the column's values: they are untyped, or engine objects.
func is_opaque() -> bool:
	return type == TYPE_NIL or (type == TYPE_OBJECT and row_class == null)


## Returns whether a plain value can stand for the column's value, or for an item of its array.
func accepts(item: Variant) -> bool:
	return is_opaque() or typeof(item) == type or HARMLESS_CONVERSIONS.get(typeof(item)) == type


func type_fault(item: Variant) -> String:
	var found := "a resource" if item is Object else var_to_str(item).left(40)
	return "expected %s, found %s" % [type_string(type), found]


## Returns why a value of the right type is out of range, or "" if it is not.
func range_fault(item: Variant) -> String:
	if members and members.find_key(item) == null:
		return "%d is none of %s" % [item, members]
	if (is_finite(low) or is_finite(high)) and not (low <= item and item <= high):
		return (
			"%s is outside %s..%s" % [item, str(low).trim_suffix(".0"), str(high).trim_suffix(".0")]
		)
	return ""


func _declare(blank: Resource, property: Dictionary) -> void:
	name = property["name"]
	default = blank.get(name)
	references = declared(blank, &"REFERENCES", {}).get(name, "")
	required = name in declared(blank, &"REQUIRED", [])
	distinct = name in declared(blank, &"DISTINCT", [])
	type = property["type"]
	is_array = type == TYPE_ARRAY
	var hint: int = property["hint"]
	var hint_text: String = property["hint_string"]
	if is_array:
		# An array's hint describes its items, as "type/hint:text" or "type:".
		var item := hint_text.split(":", true, 1)
		type = int(item[0].get_slice("/", 0)) as Variant.Type
		hint = int(item[0].get_slice("/", 1)) if "/" in item[0] else PROPERTY_HINT_NONE
		hint_text = item[-1]
	type = TYPE_STRING if type == TYPE_STRING_NAME else type
	_read_hint(hint, hint_text)


func _read_hint(hint: int, text: String) -> void:
	var parts := text.split(",")
	match hint:
		PROPERTY_HINT_RANGE:
			low = -INF if "or_less" in parts else float(parts[0])
			high = INF if "or_greater" in parts else float(parts[1])
		PROPERTY_HINT_ENUM when type == TYPE_INT:
			var number := -1
			for member: String in parts:
				number = int(member.get_slice(":", 1)) if ":" in member else number + 1
				members[member.get_slice(":", 0).to_snake_case()] = number
		PROPERTY_HINT_RESOURCE_TYPE:
			row_class = global_class(text)
			if row_class:
				columns = of_row(row_class)
