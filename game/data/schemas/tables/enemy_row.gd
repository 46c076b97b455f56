class_name EnemyRow
extends ProgressRow
## Describes one kind of enemy at one point of the adventure.

const DISTINCT := ["skill_pool"]

@export var enemy_id: String = ""
@export_range(1, 9999) var max_hp: int = 1
@export_range(0, 999) var atk: int = 0
@export_range(1, 3) var min_count: int = 1
@export_range(1, 3) var max_count: int = 1
@export var armor_class: HeroRow.ArmorClass = HeroRow.ArmorClass.NONE
@export var skill_pool: Array[String] = []
