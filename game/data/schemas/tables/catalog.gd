extends RefCounted
## Lists every table of the catalog `tables`.

const ROOT := "res://data/tables"


static func tables() -> Array[Script]:
	return [
		ActionEconomyTable,
		BoardGenTable,
		VariationTable,
		EnemyTable,
		SkillTable,
		HeroTable,
		StatusEffectTable,
		RewardTable,
		SettlementTable,
		TreasureItemTable,
		DifficultyTable,
		LevelTable,
		AdventureTable,
		MetaTable,
	]
