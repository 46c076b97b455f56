extends SceneTree


func _initialize() -> void:
	if preload("res://wallet.gd").new().earn(2) != 2:
		print("WALLET_BROKEN")
		quit(1)
		return
	print("WALLET_OK")
	quit(0)
