extends RefCounted
## Converts arguments to a method's declared types.
##
## Left alone, callv refuses a plain array for a typed one, and turns 2.7 into 2.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const GdsmokeType := preload("declared_type.gd")

var _types: Array[GdsmokeType] = []
var _ready_kinds := PackedInt32Array()
var _required: int
var _open_ended: bool


## Takes an entry of get_method_list(). An empty one stands for a method without parameters.
func _init(method: Dictionary) -> void:
	for parameter: Dictionary in method.get("args", []):
		_types.append(GdsmokeType.new(parameter))
		_ready_kinds.append(_types[-1].ready_kind)
	_required = _types.size() - len(method.get("default_args", []))
	_open_ended = method.get("flags", 0) & METHOD_FLAG_VARARG != 0


## Returns why the arguments do not fit, or "".
func convert_in_place(arguments: Array) -> String:
	var count := arguments.size()
	if count < _required or (count > _types.size() and not _open_ended):
		var fewest := "" if _required == _types.size() else "%d to " % _required
		return "takes %s%d arguments, not %d" % [fewest, _types.size(), count]
	for index: int in mini(count, _types.size()):
		if typeof(arguments[index]) == _ready_kinds[index]:
			continue
		var type := _types[index]
		var converted: Variant = type.convert(arguments[index])
		if is_same(converted, GdsmokeType.MISFIT):
			return "argument %d %s" % [index + 1, type.explain_misfit(arguments[index])]
		arguments[index] = converted
	return ""
