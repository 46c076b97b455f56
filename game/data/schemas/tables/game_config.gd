class_name GameConfig
extends ConfigDatabase
## Gives the tables of the catalog `tables` properties that the compiler knows the types of.
##
## This is the autoload ConfigDB: `var points: int = ConfigDB.action_economy.ap_per_round`.

var action_economy: ActionEconomyRow:
	get:
		return single(ActionEconomyTable)
var board_gen: Array[BoardGenRow]:
	get:
		return rows(BoardGenTable)
var variations: Array[VariationRow]:
	get:
		return rows(VariationTable)
var enemies: Array[EnemyRow]:
	get:
		return rows(EnemyTable)
var skills: Array[SkillRow]:
	get:
		return rows(SkillTable)
var hero: HeroRow:
	get:
		return single(HeroTable)
var status_effects: Array[StatusEffectRow]:
	get:
		return rows(StatusEffectTable)
var rewards: Array[RewardRow]:
	get:
		return rows(RewardTable)
var settlement: SettlementRow:
	get:
		return single(SettlementTable)
var treasure_items: Array[TreasureItemRow]:
	get:
		return rows(TreasureItemTable)
var difficulty: Array[DifficultyRow]:
	get:
		return rows(DifficultyTable)
var levels: Array[LevelRow]:
	get:
		return rows(LevelTable)
var adventure: AdventureRow:
	get:
		return single(AdventureTable)
var meta: Array[MetaRow]:
	get:
		return rows(MetaTable)
