extends RefCounted
## Lists every table of the catalog `duel`.


static func tables() -> Array[Script]:
	return [DuelRulesTable, DuelCharacterTable, DuelSkillTable]
