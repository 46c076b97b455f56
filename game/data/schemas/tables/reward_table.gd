class_name RewardTable
extends DataTable

const FILE := "rewards.tres"
const KEY := ["reward_id"]

@export var rows: Array[RewardRow] = []


## Nothing could be drawn from a category whose weights are all zero.
func check(table: TableAudit) -> void:
	if not table.is_sound(["category", "weight"]):
		return
	var first_rows: Dictionary[int, int] = {}
	var totals: Dictionary[int, int] = {}
	for index: int in table.rows.size():
		var row: RewardRow = table.rows[index]
		first_rows.get_or_add(row.category, index)
		totals[row.category] = totals.get(row.category, 0) + row.weight
	for category: int in totals:
		if totals[category] == 0:
			var label: String = RewardRow.Category.find_key(category)
			var message := "the weights of the category %s add up to 0" % label.to_lower()
			table.error("zero_weight_sum", first_rows[category], "weight", message)
