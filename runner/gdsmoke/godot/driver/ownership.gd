extends RefCounted
## Puts a case's nodes in the tree, and afterwards frees all that nothing else would.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

var _tree: SceneTree
var _older_nodes: Array[Node]
var _owned: Array = []


func _init(tree: SceneTree) -> void:
	_tree = tree
	_older_nodes = tree.root.get_children()


## Takes on an object that a step or the adapter made.
func add(object: Object) -> void:
	# What has no script and is no node may be a singleton of the engine.
	var is_games_own: bool = object is Node or (object.get_script() != null and object != _tree)
	if is_games_own and object is not RefCounted:
		_owned.append(object)


func put_in_tree(object: Object) -> void:
	var node := object as Node
	if node == null or not _is_orphan(node):
		return
	if _tree.current_scene == null:
		# Games add their effects to the current scene, some as early as in _ready.
		node.tree_entered.connect(_tree.set_current_scene.bind(node), CONNECT_ONE_SHOT)
	_tree.root.add_child(node)


## Frees the nodes that the root has gained, what is owned, and any orphan among the seen objects.
func free_all(seen: Array) -> void:
	var children := _tree.root.get_children()
	children.reverse()
	for child: Variant in children:
		if is_instance_valid(child) and child not in _older_nodes:
			_free(child)
	for object: Variant in _owned:
		if is_instance_valid(object) and (object is not Node or _is_orphan(object)):
			_free(object)
	for object: Variant in seen:
		if is_instance_valid(object) and object is Node and _is_orphan(object):
			_free(object)
	if seen.has(Input):
		_release_controls(seen)


## What a case has pressed must not be held in the next.
func _release_controls(seen: Array) -> void:
	for object: Variant in seen:
		if is_instance_valid(object) and object is InputEvent and "pressed" in object:
			var event: InputEvent = object
			var release: InputEvent = event.duplicate()
			release.set(&"pressed", false)
			Input.parse_input_event(release)
	Input.flush_buffered_events()
	for action: StringName in InputMap.get_actions():
		Input.action_release(action)


func _is_orphan(node: Node) -> bool:
	return node.get_parent() == null and not node.is_inside_tree()


func _free(object: Object) -> void:
	object.free()
