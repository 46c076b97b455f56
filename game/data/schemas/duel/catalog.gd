extends RefCounted
## The closed list of the catalog `duel`.


static func tables() -> Array[Script]:
	return [DuelRulesTable, DuelCharacterTable, DuelSkillTable]
