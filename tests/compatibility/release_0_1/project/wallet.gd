extends RefCounted
## The reference's twin. `spend` has a bug, so that a generator has something to find.

var _coins := 0


func earn(amount: int) -> int:
	_coins += amount
	return _coins


func spend(price: int) -> bool:
	if price >= _coins:
		return false
	_coins -= price
	return true


func echo(value: Variant) -> Variant:
	return value


func place(cell: Vector2i) -> Vector2i:
	return cell


func go_bankrupt() -> void:
	printerr("FATAL bankrupt: the wallet is empty")
	(Engine.get_main_loop() as SceneTree).quit(1)
