extends RefCounted
## The twin of toy.py. FAULT in the environment makes `add` misbehave once the total is 20 or more.

static var calls_in_process := 0

var _total := 0
var _history: Array[int] = []
var _fault := OS.get_environment("FAULT")


func add(amount: int, _note: String = "") -> int:
	_total += amount
	_history.append(amount)
	calls_in_process += 1
	if _fault == "leak":
		return _total + int(calls_in_process > 40)
	if _total >= 20 and _fault != "":
		return _misbehave(_fault)
	return _total


func history() -> Array[int]:
	return _history if _fault == "alias" else _history.duplicate()


func echo(value: Variant) -> Variant:
	return value


func describe(value: Variant) -> Variant:
	if value is float:
		return PackedFloat64Array([value]).to_byte_array().hex_encode()
	return value.to_utf32_buffer().to_int32_array() if value is String else str(value)


func typed(cell: Vector2i, ids: Array[StringName], weights: Dictionary[String, float]) -> Array:
	return [cell, ids, weights, PackedStringArray(ids), PackedByteArray([1]), Vector2(0.5, 1)]


func rare(node: Node, codes: Array[Error], tint: Color, path: NodePath, ...rest: Array) -> Array:
	return [node, codes, tint, str(path), rest]


func later() -> int:
	await (Engine.get_main_loop() as SceneTree).process_frame
	return 7


func unplain() -> Variant:
	return self


func die(reason: String) -> void:
	printerr("FATAL %s: on purpose" % reason)
	(Engine.get_main_loop() as SceneTree).quit(1)


func misbehave(how: String) -> int:
	return _misbehave(how)


func _misbehave(how: String) -> int:
	match how:
		"wrong":
			return _total + 1
		"random":
			return RandomNumberGenerator.new().randi()
		"error":
			var nothing: Variant = null
			nothing.boom()
		"crash":
			OS.kill(OS.get_process_id())
		"quit":
			(Engine.get_main_loop() as SceneTree).quit(0)
		"die":
			die("surprise")
		"mute":
			Engine.print_error_messages = false
		"skip":
			print("SKIP inner: not built")
		"hang":
			OS.delay_msec(300_000)
	return _total
