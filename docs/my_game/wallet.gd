extends RefCounted

var coins := 10


func spend(price: int) -> bool:
	if price > coins:
		return false
	coins -= price
	return true
