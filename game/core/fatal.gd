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
		# The last quit wins, and the tree drops its timers after every script has run.
		tree.create_timer(INF).set_meta(&"last_word", Fatal.new())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		(Engine.get_main_loop() as SceneTree).quit(1)
