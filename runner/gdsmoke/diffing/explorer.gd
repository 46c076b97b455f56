extends "../godot/driver.gd"
## Takes the steps of generated cases, and says after each what has changed. See sides.py.
##
## Unlike the driver, it goes on after a step that it refuses, and gives up on a coroutine that
## takes too long. Each case ends in one more step, its clean-up. Each step gets four answers:
## its result, the changes, the containers that it was passed, and the hints. Those are operands,
## connections and private values.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const GdsmokeState := preload("state.gd")

const _STILL_WAITING := 100
const _MOST_FRAMES := 400

var _state := GdsmokeState.new()
## Each entry is an autoload, one of its variables, and the value that this had before any case.
var _first_values: Array[Array] = []


## Ids and automatic names of nodes can be shifted, which shows the answers that depend on them.
func _init() -> void:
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
	for step: Array in steps:
		_begin_step()
		if not case.is_busy:
			case.kind = GdsmokeCase.RETURNED
			_refuse_idle_button(case, step)
			case.start.call(step)
			var last_frame := Engine.get_process_frames() + _MOST_FRAMES
			while case.is_busy and Engine.get_process_frames() < last_frame:
				await process_frame
		if case.is_busy:
			_end_step(_STILL_WAITING, var_to_bytes(null))
		else:
			var answer := case.answer()
			var is_idle: bool = case.kind != GdsmokeCase.RETURNED or step[0] == GdsmokeCase.WATCH
			var changes := {} if is_idle else _quietly_read_state()
			var is_call: bool = step[0] == GdsmokeCase.CALL and not is_idle
			var passed := _state.containers_in(case.passed) if is_call else []
			var lists_connections: bool = step[0] == GdsmokeCase.NEW or is_same(step, steps[-1])
			var heard := _state.connections() if lists_connections else []
			_end_step(case.kind, answer, changes, passed, heard)
	_begin_step()
	await _end_case(case, _ANNOUNCE)
	_reset()
	_end_step(GdsmokeCase.RETURNED, var_to_bytes(null))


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


func _end_step(
	kind: int,
	answer: PackedByteArray,
	changes: Dictionary = {},
	passed: Array = [],
	heard: Array = []
) -> void:
	var operands: Array = []
	for comparison: int in GdsmokeOperands.pairs:
		for pair: Array in GdsmokeOperands.pairs[comparison]:
			operands.append([comparison] + pair)
	var hints := var_to_bytes([operands, heard, _state.private_values()])
	for bytes: PackedByteArray in [answer, var_to_bytes(changes), var_to_bytes(passed), hints]:
		_answers.store_8(kind)
		_answers.store_32(bytes.size())
		_answers.store_buffer(bytes)
	_answers.flush()
	_library.step_number += 1


## A getter that fails is no fault of the step.
func _quietly_read_state() -> Dictionary:
	Engine.print_error_messages = false
	var changes := _state.changes()
	Engine.print_error_messages = true
	return changes
