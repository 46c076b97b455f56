extends Node
## Leaves the tree as soon as it has joined it, so that a row sees the tree that the editor shows.


func _notification(what: int) -> void:
	if what == NOTIFICATION_PARENTED:
		# A node cannot be removed while it is being added, and this signal comes right after.
		@warning_ignore("return_value_discarded")
		get_parent().child_order_changed.connect(_leave, CONNECT_ONE_SHOT)


func _leave() -> void:
	var tree: SceneTree = Engine.get_main_loop() as SceneTree
	if tree.current_scene == self:
		tree.current_scene = null
	get_parent().remove_child(self)
	queue_free()
