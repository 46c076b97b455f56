extends SceneTree
## Answers a batch of cases from the harness. The protocol is described in calls/protocol.py.
##
## This script never calls quit(0), which would replace the exit code of a game that has just died.
## A project's warning settings and class names also reach scripts outside it. So the driver's
## scripts waive the warnings that work on Variants needs, and their types are named Gdsmoke*.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const GdsmokeCase := preload("driver/case.gd")
const GdsmokeLibrary := preload("driver/library.gd")

const _WIPE_RESULTS := 4
const _ANNOUNCE := 8
const _MAY_DIE := 16
const _CHECKPOINT := "\u001egdsmoke-call %d"

var _done := false
var _answers: FileAccess
var _library: GdsmokeLibrary


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 1
	Engine.max_fps = 0
	await _let_a_quit_happen()
	var path := OS.get_environment("GDSMOKE_BATCH")
	_library = GdsmokeLibrary.new(self, path + ".scripts")
	if _library.load_adapter(OS.get_environment("GDSMOKE_ADAPTER")):
		await _answer_batch(path)
	_library.leftovers.free_all([])
	_library = null
	_done = true


func _process(_delta: float) -> bool:
	return _done


func _answer_batch(path: String) -> void:
	var batch := FileAccess.open(path, FileAccess.READ)
	_answers = FileAccess.open(path + ".answers", FileAccess.WRITE)
	while batch.get_position() < batch.get_length():
		var request: Array = batch.get_var()
		await _answer_case(request[0], request[1])
	await _let_a_quit_happen()
	_announce()


## Frames pass only where a step asks for them, so that announcing the steps changes no answer.
func _answer_case(flags: int, steps: Array) -> void:
	var case: GdsmokeCase = null
	var left := steps.size()
	for step: Array in steps:
		left -= 1
		var is_last := left == 0
		if is_last and flags & _MAY_DIE:
			await _let_a_quit_happen()
			_announce()
		elif flags & _ANNOUNCE:
			_announce()
		if case == null:
			case = GdsmokeCase.new(_library, flags)
		case.start(step)
		# Awaiting the step would resume this loop inside whichever of the game's signals ended it.
		while case.is_busy:
			await process_frame
		var kind := case.kind
		var answer := case.answer()
		if not Engine.print_error_messages:
			Engine.print_error_messages = true
			push_error("Engine.print_error_messages was switched off, which hides errors")
		if flags & _WIPE_RESULTS and typeof(case.result) >= TYPE_DICTIONARY and case.result:
			_wipe(case.result)
		if is_last:
			await _end_case(case, flags)
		_answers.store_8(kind)
		_answers.store_32(answer.size())
		_answers.store_buffer(answer)
		_answers.flush()
		_library.step_number += 1


func _end_case(case: GdsmokeCase, flags: int) -> void:
	if flags & _MAY_DIE:
		await _let_a_quit_happen()
	case.end.call()
	while case.is_busy:
		await process_frame
	if flags & _ANNOUNCE:
		await _let_a_quit_happen()


## Each container is emptied as its items join the list, which ends the walk of one that holds
## itself. A read-only one gets a call of its own, so that the engine's stack limit ends that walk.
func _wipe(value: Variant) -> void:
	var items: Array = [value]
	for item: Variant in items:
		if item is Dictionary:
			var entries: Dictionary = item
			if entries.is_read_only():
				_wipe(entries.values())
			else:
				items.append_array(entries.values())
				entries.clear()
		elif item is Array:
			var array: Array = item
			if array.is_read_only():
				_wipe(array.duplicate())
			else:
				items.append_array(array)
				array.clear()


func _announce() -> void:
	print(_CHECKPOINT % _library.step_number)
	printerr(_CHECKPOINT % _library.step_number)


## A requested quit takes effect at the end of the frame. One await can still resume before it.
func _let_a_quit_happen() -> void:
	await process_frame
	await process_frame
