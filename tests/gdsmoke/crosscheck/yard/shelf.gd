extends RefCounted

enum Mood { CALM, VERY_ANGRY = 5 }

const LIMIT := 3

@export var moods: Array[Mood] = []
@export var prices: Dictionary[Mood, Vector2] = {}

var mood := Mood.CALM
var count := 0
var spot := Vector2.ZERO
var things: Array[Node] = []
var notes := {"a": 1}
var _secret := 1


func _init(start: int = 0) -> void:
	count = start


static func twice(number: int) -> int:
	return 2 * number


func echo(value: Variant) -> Variant:
	return value


func stock(items: Array[int], item: int) -> void:
	items.append(item)


func spell(value: Variant) -> String:
	return var_to_str(value)


func shapes(box: Rect2i, place: Transform2D, path: PackedVector2Array, tints: Array[Color]) -> String:
	return "%s %s %s %s" % [box, place.origin, path, tints]


func enums(own: Mood, native: Node.ProcessMode, global: Key, many: Array[Mood]) -> Array:
	return [own, native, global, many]


func is_tenth(vector: Vector2) -> bool:
	return vector == Vector2(0.1, 1)


func take(nodes: Dictionary[Vector2i, Node]) -> Dictionary:
	return nodes


func apply(callable: Callable) -> Variant:
	return callable.call(1)


func gradient() -> Gradient:
	return load("res://gradient.tres")


func world_space(node: Node) -> RID:
	return node.get_viewport().world_2d.space


func endless() -> Array:
	var loop: Array = []
	loop.append_array([loop, loop])
	return loop
