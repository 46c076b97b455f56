class_name RewardRow
extends Resource
## Describes a reward, which is drawn by weight among those of its category.

enum Category { CELL, CLEAR }

const REFERENCES := {"effect_id": "StatusEffectTable"}

@export var reward_id: String = ""
@export var category: Category = Category.CELL
@export_range(0, 9999) var weight: int = 0
@export_range(1, 9) var tier: int = 1
## This is empty if the reward grants no effect.
@export var effect_id: String = ""
