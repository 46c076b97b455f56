class_name GdsmokeWitness
extends RefCounted
## Writes down each exit code that the process asks for, and each time that its log is found muted.
##
## An instance stands in for a scene tree whose `quit` is about to be called. The project's warning
## settings apply here too, so this compiles with every warning as an error.

static var _file: String = OS.get_environment("GDSMOKE_WITNESS")
static var _written: Dictionary = {}
static var _mutex: Mutex = Mutex.new()
static var _last_call: String = ""
static var _named_at: Dictionary = {}
static var _last_switch: Dictionary = {"place": "", "muted_by": ""}
# The property is read by its name, because older engines do not have it.
static var _prints_at_start: bool = Engine.get(&"print_to_stdout") == true

var _tree: SceneTree


static func _static_init() -> void:
	# Another engine that this process starts may well be meant to fail.
	OS.unset_environment("GDSMOKE_WITNESS")
	_write({"started": true})


static func before_call(place: String) -> void:
	_last_call = place


## Notes a place that takes `quit` as a value, or by its name, to be called at some later time.
static func before_naming(place: String) -> void:
	_mutex.lock()
	_named_at[place] = true
	_mutex.unlock()


static func before_switch(place: String, statement: String) -> void:
	_last_switch = {"place": place, "muted_by": statement}


## Returns the receiver of a call of `quit`, or a stand-in if it is a scene tree.
static func on(receiver: Variant) -> Variant:
	if not (is_instance_valid(receiver) and receiver is SceneTree):
		return receiver
	var stand_in: GdsmokeWitness = GdsmokeWitness.new()
	stand_in._tree = receiver
	return stand_in


## Returns the argument of a call of `quit`.
static func argument(receiver: Object, code: Variant) -> Variant:
	if receiver is SceneTree and typeof(code) in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
		_write({"code": type_convert(code, TYPE_INT), "place": _last_call})
	return code


## Serves a `quit` that is called by its name, as by a signal, a Callable or `call_deferred`.
static func quit_by_name(main_loop: Object, code: int) -> void:
	# A deferred call has no caller, so its place is known only if just one could have made it.
	var place: String = _named_at.keys()[0] if _named_at.size() == 1 else ""
	for caller: Dictionary in get_stack().slice(2, 3):
		# The lines of a built-in script are not those of its file.
		if str(caller["source"]).ends_with(".gd"):
			place = "{source}:{line}".format(caller)
	_write({"code": code, "place": place})
	(main_loop as SceneTree).quit(code)


static func check_log() -> void:
	if not Engine.print_error_messages or (_prints_at_start and not Engine.get(&"print_to_stdout")):
		_write(_last_switch, "muted")


static func _write(fact: Dictionary, key: Variant = fact) -> void:
	_mutex.lock()
	if _file and not _written.has(key):
		_written[key] = true
		var file: FileAccess = FileAccess.open(_file, FileAccess.READ_WRITE)
		file.seek_end()
		file.call(&"store_line", JSON.stringify(fact))
	_mutex.unlock()


func quit(code: int = 0) -> void:
	_write({"code": code, "place": _last_call})
	_tree.quit(code)


## The main loop holds one of these, so that the log is checked after the last script has run.
class LastCheck:
	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			GdsmokeWitness.check_log()
