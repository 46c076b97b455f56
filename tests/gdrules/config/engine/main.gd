extends Node
## Prints which of a main scene's callbacks run.


func _init() -> void:
	print("RAN _init")


func _enter_tree() -> void:
	print("RAN _enter_tree ", ConfigDB.hero.atk)


func _ready() -> void:
	print("RAN _ready")
	if "--die-in-ready" in OS.get_cmdline_user_args():
		ConfigDB.resolve(BoardGenTable, 0, 0)


func _process(_delta: float) -> void:
	print("RAN _process")
	get_tree().quit()


func _on_ready() -> void:
	print("RAN signal")
