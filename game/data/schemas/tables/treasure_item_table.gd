class_name TreasureItemTable
extends DataTable

const FILE := "treasure_items.tres"
const KEY := ["item_id"]

@export var rows: Array[TreasureItemRow] = []
