extends "fixture.gd"

signal opened
signal creaked(notes: Array)

var processed := 0
var ticks := 0
var seconds := 0.0
var reads := 0
var watched: int:
	get:
		reads += 1
		return reads
var child: Node


func _process(_delta: float) -> void:
	processed += 1


func _physics_process(delta: float) -> void:
	ticks += 1
	seconds += delta


func open() -> bool:
	get_tree().process_frame.connect(opened.emit, CONNECT_ONE_SHOT)
	await opened
	return true


func creak() -> void:
	var notes: Array = [1]
	creaked.emit(notes)
	notes.append(2)


func in_tree() -> bool:
	return is_inside_tree()


func root_size() -> int:
	return get_tree().root.get_child_count()


func litter() -> Node:
	get_tree().root.add_child(Node.new())
	get_tree().current_scene.add_child(Node.new())
	return Node.new()


func lose_child() -> Array:
	child = Node.new()
	child.free()
	return [child, get_node_or_null("nothing")]


func roll() -> int:
	return randi()


func fail() -> void:
	push_error("the hinge broke")
