extends SceneTree

const Wallet := preload("res://wallet.gd")


func _initialize() -> void:
	var wallet := Wallet.new()
	print("PASS" if wallet.spend(3) else "FAIL", " spending")
	print("PASS" if not wallet.spend(99) else "FAIL", " no debt")
	quit()
