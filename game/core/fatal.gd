class_name Fatal
extends RefCounted
## Ends the game when going on would mean running on bad data.
##
## The engine cannot stop in mid-function, so the caller returns after [method die].

## This is true once the process has been told to exit.
static var dying := false


## Prints `FATAL code: message` and exits 1, whatever a later `quit` asks for.
static func die(code: String, message: String) -> void:
	printerr("FATAL %s: %s" % [code, message.replace("\r", "\\r").replace("\n", "\\n")])
	var tree := Engine.get_main_loop() as SceneTree
	tree.quit(1)
	if not dying:
		dying = true
		# The engine would finish this frame, and during start-up it would run a first one.
		tree.root.propagate_call(&"set_process", [false])
		tree.root.propagate_call(&"set_physics_process", [false])
		# The last quit wins, and the tree drops its timers after every script has run.
		tree.create_timer(INF).set_meta(&"last_word", Fatal.new())


## Takes the script off every node but `caller`, so that no callback of theirs runs.
## Call it only while the engine starts up, when no other script can be in mid-function.
static func stop_scripts(caller: Node) -> void:
	for node: Node in caller.get_tree().root.find_children("*", "", true, false):
		if node != caller:
			# A scene's own signals and timers would call methods that are gone.
			node.set_block_signals(true)
			node.process_mode = Node.PROCESS_MODE_DISABLED
			node.set_script(null)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		(Engine.get_main_loop() as SceneTree).quit(1)
