class_name MiskeyedTable
extends DataTable
## Declares a key that its rows lack, and is also a catalog that lists only itself.

const FILE := "potions.tres"
const KEY := ["potion"]

@export var rows: Array[ShopPotionRow] = []


static func tables() -> Array[Script]:
	return [MiskeyedTable]
