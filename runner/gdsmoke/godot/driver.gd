extends SceneTree
## Answers a batch of calls from the harness, on the objects of the project's adapter.
##
## The protocol is described in calls/protocol.py. This script never calls quit(0), which would
## replace the exit code of a game that has just died.

enum Answer { RETURNED, NO_OBJECT, BAD_CALL }

const Signature := preload("signature.gd")

const NEW_CASE := 1
const WIPE_RESULT := 2
const WATCHED := 4
const CHECKPOINT := "\u001egdsmoke-call %d"

var _done := false
var _data_root := ""
var _answers: FileAccess
var _adapter_script: GDScript
var _adapter: Object
var _objects := {}
var _signatures := {}
var _script_paths := {}


func _initialize() -> void:
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--data-root="):
			_data_root = argument.trim_prefix("--data-root=")
	OS.low_processor_usage_mode_sleep_usec = 1
	Engine.max_fps = 0
	await _let_a_quit_happen()
	if _load_adapter(OS.get_environment("GDSMOKE_ADAPTER")):
		await _answer_batch(OS.get_environment("GDSMOKE_BATCH"))
	_objects.clear()
	_adapter = null
	_done = true


func _process(_delta: float) -> bool:
	return _done


func _load_adapter(path: String) -> bool:
	_adapter_script = load(path) as GDScript
	if _adapter_script != null and _adapter_script.can_instantiate():
		for method: Dictionary in _adapter_script.get_script_method_list():
			if method["name"] == "create":
				return true
	push_error("the adapter %s must compile and have create(object_name, data_root)" % path)
	return false


func _answer_batch(path: String) -> void:
	var batch := FileAccess.open(path, FileAccess.READ)
	var length := batch.get_length()
	_answers = FileAccess.open(path + ".answers", FileAccess.WRITE)
	var number := 0
	while batch.get_position() < length:
		var flags := batch.get_8()
		var request: Array = batch.get_var()
		if flags & WATCHED:
			await _checkpoint(number)
		if flags & NEW_CASE:
			_objects.clear()
			_adapter = _adapter_script.new()
		var answer: Array = await _call(request[0], request[1], request[2])
		if not Engine.print_error_messages:
			Engine.print_error_messages = true
			push_error("Engine.print_error_messages was switched off, which hides errors")
		if flags & WATCHED:
			await _let_a_quit_happen()
		_answers.store_32(number)
		_answers.store_8(answer[0])
		_answers.store_var(answer[1])
		_answers.flush()
		if flags & WIPE_RESULT:
			_wipe(answer[1])
		number += 1
	await _checkpoint(number)


## Returns the kind of answer and its value.
func _call(object_name: String, method: String, arguments: Array) -> Array:
	if not _objects.has(object_name):
		_objects[object_name] = await _adapter.call("create", object_name, _data_root)
		_list_script(object_name, _objects[object_name])
	var target: Variant = _objects[object_name]
	if typeof(target) == TYPE_NIL:
		return [Answer.NO_OBJECT, object_name]
	if not is_instance_valid(target):
		return [Answer.BAD_CALL, 'what the adapter gave for "%s" is no living object' % object_name]
	var signature := _signature_of(target as Object, method)
	if signature == null:
		return [Answer.BAD_CALL, 'there is no method "%s"' % method]
	var refusal := signature.convert_in_place(arguments)
	if refusal != "":
		return [Answer.BAD_CALL, refusal]
	return [Answer.RETURNED, await (target as Object).callv(method, arguments)]


func _list_script(object_name: String, target: Variant) -> void:
	if _script_paths.has(object_name) or not is_instance_valid(target):
		return
	var script: Script = (target as Object).get_script()
	_script_paths[object_name] = script.resource_path if script != null else ""
	var file := FileAccess.open(OS.get_environment("GDSMOKE_BATCH") + ".scripts", FileAccess.WRITE)
	file.store_string(JSON.stringify(_script_paths))


func _signature_of(target: Object, method: String) -> Signature:
	# A script that is handed out itself takes calls on its static functions.
	var is_script := target is Script
	var kind: Variant = target.get_instance_id() if is_script else target.get_script()
	if kind == null:
		kind = target.get_class()
	if not _signatures.has(kind):
		_signatures[kind] = {}
		var methods := (
			(target as Script).get_script_method_list() if is_script else target.get_method_list()
		)
		for info: Dictionary in methods:
			var name: String = info["name"]
			if not name.begins_with("_") and not ClassDB.class_has_method("RefCounted", name):
				_signatures[kind][name] = Signature.new(info)
	var known: Dictionary = _signatures[kind]
	return known.get(method)


func _wipe(value: Variant) -> void:
	if value is Array:
		var items: Array = value
		for item: Variant in items:
			if typeof(item) >= TYPE_DICTIONARY:
				_wipe(item)
		if not items.is_read_only():
			items.clear()
	elif value is Dictionary:
		var entries: Dictionary = value
		for item: Variant in entries.values():
			if typeof(item) >= TYPE_DICTIONARY:
				_wipe(item)
		if not entries.is_read_only():
			entries.clear()


func _checkpoint(number: int) -> void:
	await _let_a_quit_happen()
	print(CHECKPOINT % number)
	printerr(CHECKPOINT % number)


## A requested quit takes effect at the end of the frame. One await can still resume before it.
func _let_a_quit_happen() -> void:
	await process_frame
	await process_frame
