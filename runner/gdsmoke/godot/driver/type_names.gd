extends RefCounted
## Finds the classes, enums and element types that the engine's lists of members only name.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")


## Returns the script that has this class_name, or null.
static func script_named(type_name: String) -> Script:
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		if entry["class"] == type_name:
			return load(entry["path"])
	return null


static func class_of(object: Object) -> String:
	var script: Script = object.get_script()
	if script != null and script.get_global_name() != &"":
		return script.get_global_name()
	return object.get_class()


## Returns the types of a typed container's elements, in the shape of get_property_list() entries.
static func inner_types_of(info: Dictionary) -> Array[Dictionary]:
	var types: Array[Dictionary] = []
	var hint: int = info.get("hint", PROPERTY_HINT_NONE)
	for text: String in str(info.get("hint_string", "")).split(";", false):
		if hint == PROPERTY_HINT_TYPE_STRING:
			types.append(_exported_type(text))
		elif hint == PROPERTY_HINT_ARRAY_TYPE or hint == PROPERTY_HINT_DICTIONARY_TYPE:
			types.append(_type_named(text))
	return types


## Returns the values of an enum by name. It is empty for a plain integer and for a global enum.
static func constants_of(info: Dictionary) -> Dictionary:
	var enum_name: String = info.get("class_name", "")
	if "." in enum_name:
		return _enum_named(enum_name)
	var constants := {}
	if info.get("hint") == PROPERTY_HINT_ENUM:
		var next := 0
		for entry: String in str(info["hint_string"]).split(",", false):
			next = int(entry.get_slice(":", 1)) if ":" in entry else next
			constants[entry.get_slice(":", 0)] = next
			next += 1
	return constants


static func constant_named(
	constant: String, constants: Dictionary, enum_name: String, otherwise: Variant
) -> Variant:
	if constants or enum_name == "" or not constant.is_valid_ascii_identifier():
		# An exported property lists its names as the inspector shows them.
		return constants.get(constant, constants.get(constant.capitalize(), otherwise))
	# Nothing lists the global enums, such as Key, so only the compiler can look their names up.
	var lookup := GDScript.new()
	var qualified := enum_name + "." + constant if "." in enum_name else constant
	lookup.source_code = "static func value() -> int:\n\treturn %s\n" % qualified
	return lookup.call("value") if lookup.reload() == OK else otherwise


## Reads "type/hint:hint_string", in which an exported container describes its elements.
static func _exported_type(text: String) -> Dictionary:
	var head := text.get_slice(":", 0)
	var rest := text.substr(head.length() + 1)
	var type := int(head.get_slice("/", 0))
	if type == TYPE_OBJECT:
		return {"type": type, "class_name": rest}
	var is_enum := head.ends_with("/%d" % PROPERTY_HINT_ENUM)
	return (
		{"type": type, "hint": PROPERTY_HINT_ENUM, "hint_string": rest}
		if is_enum
		else {"type": type}
	)


static func _type_named(type_name: String) -> Dictionary:
	if type_name == "Variant":
		return {"type": TYPE_NIL}
	if ClassDB.class_exists(type_name) or script_named(type_name) != null:
		return {"type": TYPE_OBJECT, "class_name": type_name}
	for type: int in TYPE_MAX:
		if type_string(type) == type_name:
			return {"type": type}
	return {"type": TYPE_INT, "class_name": type_name}


## Takes a name such as "Charm.Stat", "res://charm.gd.Inner.Stat" or "Node.ProcessMode".
static func _enum_named(enum_name: String) -> Dictionary:
	var end := (
		enum_name.rfind(".gd.") + ".gd".length() if ".gd." in enum_name else enum_name.find(".")
	)
	var holder := enum_name.left(end)
	var members := enum_name.substr(end + 1)
	var constants := {}
	if ClassDB.class_exists(holder):
		for constant: String in ClassDB.class_get_enum_constants(holder, members):
			constants[constant] = ClassDB.class_get_integer_constant(holder, constant)
		return constants
	var found: Variant = load(holder) if holder.ends_with(".gd") else script_named(holder)
	for member: String in members.split("."):
		var script: Script = found if found is Script else null
		found = script.get_script_constant_map().get(member) if script != null else null
	return found if found is Dictionary else constants
