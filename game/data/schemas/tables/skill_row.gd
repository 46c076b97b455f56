class_name SkillRow
extends Resource
## Describes something that an enemy can do on its turn.

enum Kind { ATTACK, CHARGE, BUFF }

@export var skill_id: String = ""
@export var kind: Kind = Kind.ATTACK
@export_range(0, 99, 0.01) var multiplier: float = 0.0
@export_range(0, 99) var cooldown: int = 0
@export var effect_id: String = ""
@export_range(0, 99) var pity_threshold: int = 0
