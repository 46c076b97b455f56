class_name DuelCharacterTable
extends DataTable

const FILE := "characters.tres"
const KEY := ["character_id"]

@export var rows: Array[DuelCharacterRow] = []


func check(table: TableAudit) -> void:
	var rules := table.other("DuelRulesTable")
	for index: int in rules.sound_rows(["revival_hp"]):
		_hp_covers_revival(table, rules.rows[index].revival_hp)
	_liberates_in_one_way(table)
	for index: int in rules.sound_rows(["max_energy"]):
		_threshold_can_be_paid(table, rules.rows[index].max_energy)
	_has_every_tier(table)


func _hp_covers_revival(table: TableAudit, revival_hp: int) -> void:
	for index: int in table.sound_rows(["max_hp"]):
		var row: DuelCharacterRow = table.rows[index]
		if row.max_hp < revival_hp:
			var message := "must be at least revival_hp, %d, not %d" % [revival_hp, row.max_hp]
			table.error("out_of_range", index, "max_hp", message)


func _liberates_in_one_way(table: TableAudit) -> void:
	for index: int in table.sound_rows(["manual_liberation", "intercepts_death"]):
		var row: DuelCharacterRow = table.rows[index]
		if row.manual_liberation == row.intercepts_death:
			var message := "exactly one of manual_liberation and intercepts_death must be on"
			table.error("out_of_range", index, "manual_liberation", message)


func _threshold_can_be_paid(table: TableAudit, max_energy: int) -> void:
	for index: int in table.sound_rows(["manual_liberation", "liberation_threshold"]):
		var row: DuelCharacterRow = table.rows[index]
		var threshold := row.liberation_threshold
		if row.manual_liberation and (threshold < 1 or threshold > max_energy):
			var message := "must be from 1 to max_energy, %d, not %d" % [max_energy, threshold]
			table.error("out_of_range", index, "liberation_threshold", message)


func _has_every_tier(table: TableAudit) -> void:
	var skills := table.other("DuelSkillTable")
	if not skills.is_sound(["character_id", "tier"]):
		return
	var tiers_of: Dictionary[String, Array] = {}
	for skill: DuelSkillRow in skills.rows:
		tiers_of.get_or_add(skill.character_id, []).append(skill.tier)
	for index: int in table.sound_rows(["character_id"]):
		var character_id: String = table.rows[index].character_id
		var tiers: Array = tiers_of.get(character_id, [])
		# With enough rows, a tier can only be missing because another repeats: that has its error.
		if tiers.size() < DuelSkillRow.TIER_NAMES.size():
			var missing := DuelSkillRow.TIER_NAMES.duplicate()
			for tier: DuelSkillRow.Tier in tiers:
				missing.erase(tier)
			var details := [" or ".join(missing.values()), character_id]
			var message := 'DuelSkillTable has no %s skill for "%s"' % details
			table.error("missing_anchor", index, "character_id", message)
