extends RefCounted
## Lists every table of the catalog `duel`.

const ROOT := "res://data/duel"


static func tables() -> Array[Script]:
	return [DuelRulesTable, DuelCharacterTable, DuelSkillTable]
