class_name DuelSkillTable
extends DataTable

const FILE := "skills.tres"
const KEY := ["character_id", "tier"]

@export var rows: Array[DuelSkillRow] = []


func check(table: TableAudit) -> void:
	var rules := table.other("DuelRulesTable")
	for index: int in rules.sound_rows(["max_energy"]):
		_cost_can_be_paid(table, rules.rows[index].max_energy)
	_liberation_has_no_cost(table)


func _cost_can_be_paid(table: TableAudit, max_energy: int) -> void:
	for index: int in table.sound_rows(["energy_cost"]):
		var row: DuelSkillRow = table.rows[index]
		if row.energy_cost > max_energy:
			var message := "must be at most max_energy, %d, not %d" % [max_energy, row.energy_cost]
			table.error("out_of_range", index, "energy_cost", message)


func _liberation_has_no_cost(table: TableAudit) -> void:
	for index: int in table.sound_rows(["tier", "energy_cost"]):
		var row: DuelSkillRow = table.rows[index]
		if row.tier == DuelSkillRow.Tier.LIBERATION and row.energy_cost != 0:
			var message := "must be 0: a liberation costs its character's liberation_threshold"
			table.error("out_of_range", index, "energy_cost", message)
