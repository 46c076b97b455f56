class_name ShopPotionTable
extends DataTable

const FILE := "potions.tres"
const KEY := ["potion_id"]

@export var rows: Array[ShopPotionRow] = []


## This rule reads a table that the shop's catalog leaves out, so it never has anything to say.
func check(table: TableAudit) -> void:
	if table.other("HeroTable").is_sound(["max_hp"]):
		table.error("out_of_range", Diagnostic.WHOLE_TABLE, "", "the shop has no hero")
