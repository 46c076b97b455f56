extends "../godot/driver.gd"
## Takes the steps of generated cases, and says after each what has changed. See sides.py.
##
## Unlike the driver, it goes on after a step that it refuses, and gives up on a coroutine that
## takes too long. Each case ends in one more step, its clean-up. Each step gets five answers:
## its result, the changes, the containers that it was passed, the settings if it ends the case, and
## the hints. Those are operands, connections, private values, and whether chance was fixed.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const GdsmokeSettings := preload("settings.gd")
const GdsmokeState := preload("state.gd")

const _STILL_WAITING := 100
const _MOST_FRAMES := 400

var _state := GdsmokeState.new()
var _settings := GdsmokeSettings.new()
## Each entry is an autoload, one of its variables, and the value that this had before any case.
var _first_values: Array[Array] = []


## Ids and automatic names of nodes can be shifted, which shows the answers that depend on them.
func _init() -> void:
	seed(0)
	for count: int in OS.get_environment("GDSMOKE_SHIFT").to_int():
		var parent := Node.new()
		parent.add_child(Node.new())
		parent.free()


func _answer_case(flags: int, steps: Array) -> void:
	if _library.step_number == 0:
		Engine.print_error_messages = false
		_note_autoloads()
		Engine.print_error_messages = true
	var case := GdsmokeCase.new(_library, flags)
	_state.begin(case._objects)
	GdsmokeChance.restart(0)
	for step: Array in steps:
		_begin_step()
		if not case.is_busy:
			case.kind = GdsmokeCase.RETURNED
			_refuse_idle_button(case, step)
			case.start.call(step)
			if step[0] == GdsmokeCase.SEED:
				GdsmokeChance.restart(step[3][0])
			var last_frame := Engine.get_process_frames() + _MOST_FRAMES
			while case.is_busy and Engine.get_process_frames() < last_frame:
				await process_frame
		if case.is_busy:
			_end_step(_STILL_WAITING)
		else:
			_answer_step(case, step[0], is_same(step, steps[-1]))
	_begin_step()
	await _end_case(case, _ANNOUNCE)
	_reset()
	_end_step(GdsmokeCase.RETURNED)


func _answer_step(case: GdsmokeCase, action: int, is_last: bool) -> void:
	var result := case.answer()
	var is_idle := case.kind != GdsmokeCase.RETURNED or action == GdsmokeCase.WATCH
	var operands := GdsmokeOperands.listed()
	# A getter that fails is no fault of the step.
	Engine.print_error_messages = false
	var changes := {} if is_idle else _state.changes()
	var passed := [] if is_idle or action != GdsmokeCase.CALL else _state.containers_in(case.passed)
	var settings := _settings.read(_state.routes) if is_last else {}
	var heard := _state.connections() if is_last or action == GdsmokeCase.NEW else []
	var hints := [operands, heard, _state.private_values(), GdsmokeChance.is_used]
	Engine.print_error_messages = true
	_end_step(case.kind, result, [changes, passed, settings, hints])


## No player can press a button that is disabled or hidden.
func _refuse_idle_button(case: GdsmokeCase, step: Array) -> void:
	var path: String = step[1]
	if step[2] != "emit" or "." not in path or not case._by_name.has(path.get_slice(".", 0)):
		return
	var source: Variant = case._find(path.left(path.rfind(".")))
	if is_instance_valid(source) and source is BaseButton:
		var button: BaseButton = source
		if button.disabled or not button.is_visible_in_tree():
			case._refuse("the button cannot be pressed")


func _note_autoloads() -> void:
	for node: Node in root.get_children():
		for info: Dictionary in node.get_property_list():
			if info["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
				_first_values.append([node, info["name"], [node.get(info["name"])].duplicate(true)])


## Undoes most of what a case left behind, so that a difference also shows in a fresh process.
func _reset() -> void:
	paused = false
	Engine.time_scale = 1.0
	Engine.print_error_messages = false
	for entry: Array in _first_values:
		if is_instance_valid(entry[0]):
			var node: Node = entry[0]
			var first: Array = entry[2]
			if [node.get(entry[1])] != first:
				node.set(entry[1], first.duplicate(true)[0])
	Engine.print_error_messages = true


## Each step reports all the probes that it reaches, and not only the new ones.
func _begin_step() -> void:
	GdsmokeHits.SEEN.create(GdsmokeHits.SEEN.get_size())
	GdsmokeHits.mark(_library.step_number)
	GdsmokeOperands.pairs.clear()
	_announce()


func _end_step(kind: int, result := var_to_bytes(null), others: Array = [{}, [], {}, []]) -> void:
	for bytes: PackedByteArray in [result] + others.map(var_to_bytes):
		_answers.store_8(kind)
		_answers.store_32(bytes.size())
		_answers.store_buffer(bytes)
	_answers.flush()
	_library.step_number += 1
